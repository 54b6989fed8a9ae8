package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;

/**
 * A PNG's IHDR chunk.
 *
 * @param depth bits in a sample or palette index
 */
record PngHeader(int width, int height, int depth, int colorType, boolean interlaced) {
    static final int GREY = 0;
    static final int RGB = 2;
    static final int INDEXED = 3;
    static final int GREY_ALPHA = 4;
    static final int RGBA = 6;

    /** Signature 8, length 4, type 4, then width 4, height 4, depth, colour type, compression, filter, interlace. */
    private static final int END = 29;

    static PngHeader read(Source source) {
        ByteBuffer bytes = ByteBuffer.wrap(source.bytes());
        Location where = Location.atByte(source.file(), 8);
        if (source.hasSignature(12, "CgBI")) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    where,
                    "this is Apple's private variant of PNG, from an iOS app bundle",
                    "Use the image as it was before Xcode processed it.");
        }
        if (bytes.limit() < END || !source.hasSignature(8, "\0\0\0\rIHDR")) {
            throw Images.damaged(where, "the PNG does not start with a whole header");
        }
        PngHeader header = new PngHeader(
                bytes.getInt(16), bytes.getInt(20), bytes.get(24) & 0xff, bytes.get(25) & 0xff, bytes.get(28) == 1);
        Images.declaredSize(header.width, header.height, where);
        if (!header.hasLegalDepth()) {
            throw Images.damaged(where, "PNG has no colour type " + header.colorType + " of depth " + header.depth);
        }
        if (bytes.get(26) != 0 || bytes.get(27) != 0 || (bytes.get(28) & ~1) != 0) {
            throw Images.damaged(where, "the PNG names an unknown compression, filter or interlace method");
        }
        return header;
    }

    private boolean hasLegalDepth() {
        return switch (colorType) {
            case GREY -> Integer.bitCount(depth) == 1 && depth <= 16;
            case INDEXED -> Integer.bitCount(depth) == 1 && depth <= 8;
            case RGB, GREY_ALPHA, RGBA -> depth == 8 || depth == 16;
            default -> false;
        };
    }

    ImageSize size() {
        return new ImageSize(width, height);
    }

    /** Whether it has a byte for each sample, and its rows in order. */
    boolean isPlain() {
        return depth == 8 && !interlaced;
    }

    int channels() {
        return switch (colorType) {
            case RGB -> 3;
            case GREY_ALPHA -> 2;
            case RGBA -> 4;
            default -> 1;
        };
    }

    /** How far back a filter looks for the pixel on the left, in bytes. */
    int filterStride() {
        return Math.max(1, channels() * depth / 8);
    }

    /** Without the filter byte. */
    int rowBytes(int pixels) {
        return (pixels * channels() * depth + 7) / 8;
    }
}
