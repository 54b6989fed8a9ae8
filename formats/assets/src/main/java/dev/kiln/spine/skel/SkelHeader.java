package dev.kiln.spine.skel;

import dev.kiln.Internal;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.regex.Pattern;

/** The hash and version with which a binary skeleton starts. There is no signature, so they have to serve as one. */
@Internal
public record SkelHeader(String version, int versionOffset, int end) {
    private static final int NUMERIC_HASH_BYTES = 8;
    private static final int LONGEST_VERSION = 40;
    private static final Pattern AFTER_NUMERIC_HASH = Pattern.compile("[4-9]\\.\\d[ -~]*");
    private static final Pattern AFTER_TEXT_HASH = Pattern.compile("([1-39]\\.\\d|99\\.|Dev)[ -~]*");

    public static Optional<SkelHeader> find(byte[] bytes) {
        return at(bytes, NUMERIC_HASH_BYTES, AFTER_NUMERIC_HASH)
                .or(() -> bytes.length == 0 ? Optional.empty() : at(bytes, Math.max(1, bytes[0]), AFTER_TEXT_HASH));
    }

    /** A string is its length plus one, and then its bytes. */
    private static Optional<SkelHeader> at(byte[] bytes, int offset, Pattern version) {
        int length = offset < bytes.length ? bytes[offset] - 1 : 0;
        if (length < 3 || length > LONGEST_VERSION || offset + 1 + length > bytes.length) {
            return Optional.empty();
        }
        String text = new String(bytes, offset + 1, length, StandardCharsets.ISO_8859_1);
        // In a text, a tab or a line break would pass for a length; what follows a real header is never all text.
        return version.matcher(text).matches() && !isText(bytes)
                ? Optional.of(new SkelHeader(text, offset, offset + 1 + length))
                : Optional.empty();
    }

    private static boolean isText(byte[] bytes) {
        for (byte value : bytes) {
            if (value >= 0 && value < '\t') {
                return false;
            }
        }
        return true;
    }
}
