package dev.kiln.texture;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The colours that a palette gives to the clear pixels of a straight page. Filtering mixes those into the sprites'
 * edges, so one colour for all would draw a fringe. Most pixels do get one; those where that would show get others.
 */
final class ClearColors {
    /** In levels, halfway between a clear pixel and its neighbour. */
    private static final int UNSEEN_FRINGE = 16;

    private final int[] stored;
    private final int width;
    private final int common;
    /** The pixels that need another colour than the common one. */
    private final int[] rim;

    private final Quantizer quantizer;

    /** The colours are the page's stored ones. */
    ClearColors(int[] stored, int width) {
        this.stored = stored;
        this.width = width;
        int[] edge = IntStream.range(0, stored.length)
                .filter(at -> stored[at] >>> 24 == 0 && alphaBeside(at) > 0)
                .toArray();
        common = Arrays.stream(new Quantizer(histogramOf(edge)).palette(1, 0))
                .findFirst()
                .orElse(0);
        rim = Arrays.stream(edge)
                .filter(at -> Colors.step(stored[at], common) * alphaBeside(at) > 4 * 255 * UNSEEN_FRINGE)
                .toArray();
        quantizer = new Quantizer(histogramOf(rim));
    }

    private ColorHistogram histogramOf(int[] pixels) {
        ColorHistogram histogram = new ColorHistogram();
        for (int at : pixels) {
            histogram.add(stored[at], alphaBeside(at) * alphaBeside(at));
        }
        return histogram;
    }

    private int alphaBeside(int at) {
        int x = at % width;
        int left = x > 0 ? stored[at - 1] >>> 24 : 0;
        int right = x < width - 1 ? stored[at + 1] >>> 24 : 0;
        int above = at >= width ? stored[at - width] >>> 24 : 0;
        int below = at + width < stored.length ? stored[at + width] >>> 24 : 0;
        return Math.max(Math.max(left, right), Math.max(above, below));
    }

    /** For every clear pixel that {@link #assign} leaves alone. */
    int common() {
        return common;
    }

    /** At most {@code count} colours besides the common one. */
    int[] others(int count) {
        return count > 0 ? quantizer.palette(count, Quantizer.ROUNDS) : new int[0];
    }

    /** Gives the rim the nearest of the {@link #others}, which stand in the palette from {@code firstEntry} on. */
    void assign(byte[] indices, int[] others, int firstEntry) {
        if (others.length > 0) {
            NearestColor nearest = new NearestColor(others);
            for (int at : rim) {
                indices[at] = (byte) (firstEntry + nearest.find(stored[at], 0));
            }
        }
    }
}
