package dev.kiln.compact;

import dev.kiln.Internal;

/**
 * An entry of a {@code .kiln}'s chunk table.
 *
 * @param tag four characters
 * @param required whether a reader that does not know the tag must refuse the file
 * @param offset with {@code size}, where its data lies in the file, in bytes
 * @param checksum the CRC-32 of its data
 */
@Internal
public record Chunk(String tag, boolean required, int offset, int size, int checksum) {
    static final String CONTENTS = "LIST";
    static final String RIG = "RIGD";
    static final String ATLAS = "ATLS";
    static final String PAGE = "PAGE";

    boolean isKnown() {
        return tag.equals(CONTENTS) || tag.equals(RIG) || tag.equals(ATLAS) || tag.equals(PAGE);
    }

    int end() {
        return offset + size;
    }
}
