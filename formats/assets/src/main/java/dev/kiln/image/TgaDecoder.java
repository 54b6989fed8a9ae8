package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Source;
import java.nio.ByteOrder;

/** Decodes TGA: with a palette, in colour or in grey, plain or run-length encoded, and from any corner. */
final class TgaDecoder implements ImageDecoder {
    private static final int INDEXED = 1;
    private static final int GREY = 3;
    private static final int RUN_LENGTH = 8;
    private static final int LONGEST_RUN = 128;

    /** By bits 4 and 5 of the descriptor: the first pixel is on the right, and at the top. */
    private static final Orientation[] CORNERS = {
        Orientation.FLIP, Orientation.HALF_TURN, Orientation.UPRIGHT, Orientation.MIRROR
    };

    private final Source source;
    private final ByteReader in;
    private final int type;
    private final int firstIndex;
    private final ImageSize size;
    private final int depth;
    private final int descriptor;
    private final int[] palette;

    /** Reads the header and the palette. Throws {@link AssetException}. */
    TgaDecoder(Source source) {
        this.source = source;
        in = new ByteReader(source, ByteOrder.LITTLE_ENDIAN, Rule.MALFORMED_FILE);
        int idLength = in.u8();
        boolean hasPalette = in.u8() != 0;
        type = in.u8();
        firstIndex = in.u16();
        int entries = in.u16();
        int entryDepth = in.u8();
        in.skip(4);
        size = Images.declaredSize(in.u16(), in.u16(), source.location());
        depth = in.u8();
        descriptor = in.u8();
        in.skip(idLength);
        palette = new int[hasPalette ? entries : 0];
        for (int i = 0; i < palette.length; i++) {
            palette[i] = color(entryDepth);
        }
    }

    @Override
    public ImageSize size() {
        return size;
    }

    @Override
    public Pixels decode() {
        Images.checkSize(size.width(), size.height(), source.location());
        int count = size.width() * size.height();
        boolean packed = (type & RUN_LENGTH) != 0;
        if (count / (packed ? LONGEST_RUN : 1) > in.remaining()) {
            throw Images.damaged(in.location(), "the TGA is too short for its " + size + " pixels");
        }
        Pixels pixels = new Pixels(size.width(), size.height(), AlphaMode.STRAIGHT);
        int seen = 0;
        for (int at = 0; at < count; ) {
            int packet = packed ? in.u8() : 0;
            int end = packed ? Math.min(count, at + 1 + packet % LONGEST_RUN) : count;
            int color = 0;
            for (int first = at; at < end; at++) {
                color = at == first || packet < LONGEST_RUN ? pixel() : color;
                seen |= color;
                pixels.set(at % size.width(), at / size.width(), color);
            }
        }
        // Many writers declare no alpha bits and still store alpha. The spare bits of the others are all zero.
        boolean spareBits = alphaBits() == 0 || depth <= 16 && (type & ~RUN_LENGTH) != GREY;
        if ((seen & 0xff) == 0 && spareBits) {
            for (int at = 3; at < pixels.rgba().length; at += 4) {
                pixels.rgba()[at] = -1;
            }
        }
        return CORNERS[descriptor >> 4 & 3].apply(pixels);
    }

    private int alphaBits() {
        return descriptor & 0xf;
    }

    private int pixel() {
        int kind = type & ~RUN_LENGTH;
        if (kind != INDEXED && kind != GREY) {
            return color(depth);
        }
        if (depth != 8 && depth != 16) {
            throw unknownDepth(depth);
        }
        if (kind == GREY) {
            return in.u8() * 0x01010100 | (depth == 8 ? 0xff : in.u8());
        }
        int index = (depth == 8 ? in.u8() : in.u16()) - firstIndex;
        if (index < 0 || index >= palette.length) {
            throw Images.damaged(in.location(), "a pixel of the TGA names a colour that its palette lacks");
        }
        return palette[index];
    }

    /** As 0xRRGGBBAA. */
    private int color(int bits) {
        return switch (bits) {
            case 15, 16 -> {
                int packed = in.u16();
                boolean clear = bits == 16 && alphaBits() > 0 && packed < 0x8000;
                yield widen(packed >> 10) << 24 | widen(packed >> 5) << 16 | widen(packed) << 8 | (clear ? 0 : 0xff);
            }
            case 24 -> in.u16() << 8 | in.u8() << 24 | 0xff;
            case 32 -> Integer.rotateLeft(in.i32(), 8);
            default -> throw unknownDepth(bits);
        };
    }

    private static int widen(int fiveBits) {
        return (fiveBits & 31) * 255 / 31;
    }

    private AssetException unknownDepth(int bits) {
        return Images.damaged(source.location(), "TGA has no image type " + type + " of depth " + bits);
    }
}
