package dev.kiln.renderer.scene;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One level of a page: premultiplied texels as 0xAABBGGRR, in rows from the top. Safe to share between threads. */
@Internal
public final class TextureLevel {
    private static final int EVEN_BYTES = 0x00ff00ff;

    private final int width;
    private final int height;
    private final int[] texels;
    private @Nullable TextureLevel half;

    private TextureLevel(int width, int height, int[] texels) {
        this.width = width;
        this.height = height;
        this.texels = texels;
    }

    /** Premultiplies a straight page, so that filtering never brings in the colour of clear texels. */
    public static TextureLevel of(Pixels page) {
        return new TextureLevel(page.width(), page.height(), page.premultipliedAbgr());
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int[] texels() {
        return texels;
    }

    /** A copy of a rectangle. */
    public TextureLevel crop(int x, int y, int cropWidth, int cropHeight) {
        int[] part = new int[cropWidth * cropHeight];
        for (int row = 0; row < cropHeight; row++) {
            System.arraycopy(texels, (y + row) * width + x, part, row * cropWidth, cropWidth);
        }
        return new TextureLevel(cropWidth, cropHeight, part);
    }

    /** The next level, made on first use: the mean of each 2 x 2 block. An odd side repeats its last texel. */
    public synchronized TextureLevel half() {
        if (half == null) {
            int halfWidth = (width + 1) / 2;
            int halfHeight = (height + 1) / 2;
            half = new TextureLevel(halfWidth, halfHeight, new int[halfWidth * halfHeight]);
            for (int y = 0; y < halfHeight; y++) {
                halveRows(2 * y * width, Math.min(2 * y + 1, height - 1) * width, half.texels, y * halfWidth);
            }
        }
        return half;
    }

    private void halveRows(int upper, int lower, int[] out, int outStart) {
        for (int left = 0; left < width; left += 2) {
            int right = Math.min(left + 1, width - 1);
            int a = texels[upper + left];
            int b = texels[upper + right];
            int c = texels[lower + left];
            int d = texels[lower + right];
            if ((a | b | c | d) != 0) {
                int redBlue = sumOfEvenBytes(a, b, c, d) + 0x00020002;
                int greenAlpha = sumOfEvenBytes(a >>> 8, b >>> 8, c >>> 8, d >>> 8) + 0x00020002;
                out[outStart + left / 2] = redBlue >>> 2 & EVEN_BYTES | (greenAlpha >>> 2 & EVEN_BYTES) << 8;
            }
        }
    }

    /** Two sums at once: of the lowest bytes, in the low half, and of the third bytes, in the high half. */
    private static int sumOfEvenBytes(int a, int b, int c, int d) {
        return (a & EVEN_BYTES) + (b & EVEN_BYTES) + (c & EVEN_BYTES) + (d & EVEN_BYTES);
    }

    /** This level and all that were made from it. */
    public synchronized List<TextureLevel> levels() {
        List<TextureLevel> levels = new ArrayList<>(List.of(this));
        if (half != null) {
            levels.addAll(half.levels());
        }
        return levels;
    }
}
