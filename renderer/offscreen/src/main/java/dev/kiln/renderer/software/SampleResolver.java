package dev.kiln.renderer.software;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.scene.Tile;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;

/**
 * Turns a device's premultiplied samples into pixels with straight alpha. Additive and screen draws leave colour
 * with too little alpha to carry it, so alpha is raised to the brightest channel: a glow over transparency becomes a
 * translucent glow, and its black stays clear.
 */
@Internal
public final class SampleResolver {
    private static final int OPAQUE_SUM = 4 * 255;
    private static final long[] RECIPROCALS = LongStream.rangeClosed(0, OPAQUE_SUM)
            .map(alpha -> (1L << 32) / Math.max(alpha, 1) + 1)
            .toArray();

    private static final ThreadLocal<int[]> SAMPLES = ThreadLocal.withInitial(() -> new int[0]);

    private SampleResolver() {}

    /** @param rasteriser fills the start of an array with a tile's rows from the top, as premultiplied 0xAABBGGRR */
    public static void resolve(List<Tile> tiles, int side, BiConsumer<Tile, int[]> rasteriser, Pixels picture) {
        for (Tile tile : tiles) {
            int needed = tile.width() * tile.height();
            if (SAMPLES.get().length < needed) {
                SAMPLES.set(new int[Math.min(2 * needed, Tile.MAX_SIDE * Tile.MAX_SIDE)]);
            }
            rasteriser.accept(tile, SAMPLES.get());
            into(picture, tile, SAMPLES.get(), side);
        }
    }

    private static void into(Pixels picture, Tile tile, int[] samples, int side) {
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
        int redBlue = (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff);
        int greenAlpha = (a >>> 8 & 0xff00ff) + (b >>> 8 & 0xff00ff) + (c >>> 8 & 0xff00ff) + (d >>> 8 & 0xff00ff);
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
        // Multiplying by the reciprocal, rounded up, gives the quotient exactly for numbers this small.
        long reciprocal = RECIPROCALS[alpha];
        int half = alpha >>> 1;
        return (int) ((red * 255 + half) * reciprocal >>> 32)
                | (int) ((green * 255 + half) * reciprocal >>> 32) << 8
                | (int) ((blue * 255 + half) * reciprocal >>> 32) << 16
                | (alpha + 2) >>> 2 << 24;
    }
}
