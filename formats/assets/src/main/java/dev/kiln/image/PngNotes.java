package dev.kiln.image;

import dev.kiln.diagnostic.Words;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * What the optional chunks before a PNG's pixels say.
 *
 * @param alpha as {@link Png#alphaChunk} wrote it
 * @param complete false if the bytes end before the pixels begin
 */
record PngNotes(Orientation orientation, @Nullable AlphaMode alpha, boolean complete) {
    /** Length, type and checksum. */
    static final int CHUNK_OVERHEAD = 12;

    /** The content of a text chunk. */
    static String alphaNote(AlphaMode mode) {
        return "Alpha\0" + Words.id(mode);
    }

    static PngNotes read(Source source) {
        ByteBuffer bytes = ByteBuffer.wrap(source.bytes());
        Orientation orientation = Orientation.UPRIGHT;
        AlphaMode alpha = null;
        int at = Png.SIGNATURE.length();
        while (at <= bytes.limit() - CHUNK_OVERHEAD && !source.hasSignature(at + 4, "IDAT")) {
            int length = bytes.getInt(at);
            if (length < 0 || length > bytes.limit() - at - CHUNK_OVERHEAD) {
                break;
            }
            if (source.hasSignature(at + 4, "eXIf")) {
                orientation = Orientation.inExif(source.bytes(), at + 8, length);
            } else if (source.hasSignature(at + 4, "tEXt")) {
                for (AlphaMode mode : AlphaMode.values()) {
                    alpha = source.hasSignature(at + 8, alphaNote(mode)) ? mode : alpha;
                }
            }
            at += length + CHUNK_OVERHEAD;
        }
        return new PngNotes(orientation, alpha, source.hasSignature(at + 4, "IDAT"));
    }
}
