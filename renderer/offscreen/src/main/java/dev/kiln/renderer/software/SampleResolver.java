package dev.kiln.renderer.software;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * Turns a device's premultiplied samples into pixels with straight alpha. Additive and screen draws leave colour
 * with too little alpha to carry it, so alpha is raised to the brightest channel: a glow over transparency becomes a
 * translucent glow, and its black stays clear.
 */
@Internal
public final class SampleResolver {
    private static final int OPAQUE_SUM = 4 * 255;

    private SampleResolver() {}

    /** Writes a tile's samples into their place in the picture. */
    static void into(Pixels picture, Tile tile, int[] samples, int side) {
        int[] row = new int[tile.width() / side];
        IntBuffer pixels = picture.abgr();
        for (int y = 0; y < tile.height(); y += side) {
            resolveRow(samples, y * tile.width(), (y + side - 1) * tile.width(), side, row);
            pixels.put((tile.y() + y) / side * picture.width() + tile.x() / side, row);
        }
    }

    /** Gives every pixel the colour of one sample. */
    public static void fill(Pixels picture, int sample) {
        int[] row = new int[picture.width()];
        Arrays.fill(row, pixelOf(sample));
        IntBuffer pixels = picture.abgr();
        for (int y = 0; y < picture.height(); y++) {
            pixels.put(row);
        }
    }

    /** From premultiplied to straight 0xAABBGGRR. */
    public static int pixelOf(int sample) {
        return pixel(sample, sample, sample, sample);
    }

    /** With one sample a pixel, its four samples are all the same one. */
    private static void resolveRow(int[] samples, int upper, int lower, int side, int[] row) {
        for (int x = 0; x < row.length; x++) {
            int left = x * side;
            int right = left + side - 1;
            int a = samples[upper + left];
            int b = samples[upper + right];
            int c = samples[lower + left];
            int d = samples[lower + right];
            row[x] = (a | b | c | d) == 0 ? 0 : pixel(a, b, c, d);
        }
    }

    private static int pixel(int a, int b, int c, int d) {
        int redBlue = TextureLevel.sumOfEvenBytes(a, b, c, d);
        int greenAlpha = TextureLevel.sumOfEvenBytes(a >>> 8, b >>> 8, c >>> 8, d >>> 8);
        if (greenAlpha >>> 16 == OPAQUE_SUM) {
            return (redBlue + 0x00020002) >>> 2 & 0x00ff00ff | (greenAlpha + 0x00020002) << 6 & 0xff00ff00;
        }
        int red = redBlue & 0xffff;
        int blue = redBlue >>> 16;
        int green = greenAlpha & 0xffff;
        int alpha = Math.max(Math.max(greenAlpha >>> 16, green), Math.max(red, blue));
        if (alpha < 2) {
            return 0;
        }
        return divided(red, alpha) | divided(green, alpha) << 8 | divided(blue, alpha) << 16 | (alpha + 2) >>> 2 << 24;
    }

    private static int divided(int channel, int alpha) {
        return (channel * 255 + alpha / 2) / alpha;
    }
}
