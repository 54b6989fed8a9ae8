package dev.kiln.image;

import dev.kiln.Internal;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Whether an image file's encoding can have changed its pixels. */
@Internal
public enum Compression {
    LOSSLESS,
    /** Exact only if the picture had no more colours than the palette has. */
    PALETTE,
    LOSSY;

    private static final int PNG_COLOR_TYPE_OFFSET = 25;
    private static final int FIRST_WEBP_CHUNK = 12;

    public static Compression of(Source file) {
        if (file.hasSignature(1, "PNG")) {
            return file.hasSignature(PNG_COLOR_TYPE_OFFSET, "\3") ? PALETTE : LOSSLESS;
        }
        if (file.hasSignature(8, "WEBP")) {
            return hasLossyWebpChunk(file) ? LOSSY : LOSSLESS;
        }
        if (file.hasSignature(0, "\377\330\377") || file.hasSignature(1, "KTX")) {
            return LOSSY;
        }
        return file.hasSignature(0, "GIF") ? PALETTE : LOSSLESS;
    }

    private static boolean hasLossyWebpChunk(Source file) {
        ByteBuffer bytes = ByteBuffer.wrap(file.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        long at = FIRST_WEBP_CHUNK;
        while (at + 8 <= bytes.limit() && !file.hasSignature((int) at, "VP8 ")) {
            long size = Integer.toUnsignedLong(bytes.getInt((int) at + 4));
            at += 8 + size + size % 2;
        }
        return at + 8 <= bytes.limit();
    }
}
