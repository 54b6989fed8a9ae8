package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.math.Half;

/** The engine's formats of texels and vertex elements, as far as Kiln knows their sizes. */
@Internal
public final class PixelFormat {
    static final int FLOAT_4 = 2;
    static final int FLOAT_3 = 6;
    public static final int HALF_4 = 10;
    static final int UNORM16_4 = 11;
    public static final int UINT16_4 = 12;
    public static final int FLOAT_2 = 16;
    static final int UNORM_10_10_10_2 = 24;
    public static final int UNORM8_4 = 28;
    public static final int SRGB8_4 = 29;
    public static final int UINT8_4 = 30;
    public static final int HALF_2 = 34;
    static final int UNORM8_2 = 49;

    /** Formats are numbered as in DXGI. Each pair is the last number of a range, and the bytes that each takes. */
    private static final int[][] PLAIN_SIZES = {{0, 0}, {4, 16}, {8, 12}, {22, 8}, {47, 4}, {59, 2}, {65, 1}};

    /** The same for formats that store blocks of 4 x 4 texels. */
    private static final int[][] BLOCK_SIZES = {{69, 0}, {72, 8}, {78, 16}, {81, 8}, {84, 16}, {93, 0}, {99, 16}};

    private PixelFormat() {}

    /** The bytes of one texel or element; 0 for a block format or an unknown one. */
    static int bytesEach(int format) {
        return lookUp(PLAIN_SIZES, format);
    }

    /** The bytes of a tightly packed image; 0 for an unknown format. */
    static long imageBytes(int format, int width, int height) {
        long blocks = (long) ((width + 3) / 4) * ((height + 3) / 4);
        return (long) width * height * bytesEach(format) + blocks * lookUp(BLOCK_SIZES, format);
    }

    /** The DXGI name of a common texture format, or else its number. */
    public static String name(int format) {
        return switch (format) {
            case UNORM8_4 -> "R8G8B8A8_UNorm";
            case SRGB8_4 -> "R8G8B8A8_UNorm_sRGB";
            case 71, 72 -> "BC1";
            case 74, 75 -> "BC2";
            case 77, 78 -> "BC3";
            case 80, 81 -> "BC4";
            case 83, 84 -> "BC5";
            case 95, 96 -> "BC6H";
            case 98, 99 -> "BC7";
            default -> "format " + format;
        };
    }

    /** One component of a vertex element as a shader sees it; NaN if Kiln does not decode the format. */
    static float component(int format, ByteSlice data, int offset, int index) {
        return switch (format) {
            case FLOAT_4, FLOAT_3, FLOAT_2 -> data.f32(offset + 4 * index);
            case HALF_4, HALF_2 -> Half.toFloat(data.u16(offset + 2 * index));
            case UNORM16_4 -> data.u16(offset + 2 * index) / 65535f;
            case UINT16_4 -> data.u16(offset + 2 * index);
            case UNORM8_4, UNORM8_2 -> data.u8(offset + index) / 255f;
            case UINT8_4 -> data.u8(offset + index);
            default -> Float.NaN;
        };
    }

    /** How many components {@link #component} decodes. */
    static int components(int format) {
        return switch (format) {
            case FLOAT_4, HALF_4, UNORM16_4, UINT16_4, UNORM8_4, UINT8_4 -> 4;
            case FLOAT_3 -> 3;
            case FLOAT_2, HALF_2, UNORM8_2 -> 2;
            default -> 0;
        };
    }

    private static int lookUp(int[][] ranges, int format) {
        for (int[] range : ranges) {
            if (format <= range[0]) {
                return range[1];
            }
        }
        return 0;
    }
}
