package dev.kiln.image;

import dev.kiln.Internal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Resizes pictures with a Catmull-Rom filter, one axis at a time. Colour is weighted by alpha, so whatever lies under
 * clear pixels cannot tint the edges.
 */
@Internal
public final class Resampler {
    private static final double RADIUS = 2;

    /** The weights with which a run of source pixels, from {@code first} on, makes one pixel of the result. */
    private static final class Taps {
        final int first;
        final float[] weights;

        Taps(int position, int from, int to) {
            double ratio = (double) from / to;
            double stretch = Math.max(1, ratio);
            double center = (position + 0.5) * ratio;
            first = Math.max(0, (int) Math.ceil(center - RADIUS * stretch - 0.5));
            int last = Math.min(from - 1, (int) Math.floor(center + RADIUS * stretch - 0.5));
            weights = new float[last - first + 1];
            float sum = 0;
            for (int i = 0; i < weights.length; i++) {
                weights[i] = (float) catmullRom(Math.abs(first + i + 0.5 - center) / stretch);
                sum += weights[i];
            }
            for (int i = 0; i < weights.length; i++) {
                weights[i] /= sum;
            }
        }
    }

    private final Pixels source;
    private final Taps[] columns;

    /** Source rows at the new width, as premultiplied floats, each kept only while rows of the result need it. */
    private final Map<Integer, float[]> narrowedRows = new HashMap<>();

    private Resampler(Pixels source, int width) {
        this.source = source;
        columns = new Taps[width];
        Arrays.setAll(columns, x -> new Taps(x, source.width(), width));
    }

    /** A picture of the given size in the source's alpha mode: the source itself if it has that size. */
    public static Pixels resize(Pixels source, int width, int height) {
        if (width == source.width() && height == source.height()) {
            return source;
        }
        Resampler resampler = new Resampler(source, width);
        Pixels result = new Pixels(width, height, source.alpha());
        for (int y = 0; y < height; y++) {
            store(resampler.blendRows(new Taps(y, source.height(), height)), result, y);
        }
        return result;
    }

    /** As {@link #resize}, but each pixel is a copy of the source pixel under its centre. */
    public static Pixels nearest(Pixels source, int width, int height) {
        Pixels result = new Pixels(width, height, source.alpha());
        for (int y = 0; y < height; y++) {
            int row = (int) ((2L * y + 1) * source.height() / (2L * height));
            for (int x = 0; x < width; x++) {
                result.set(x, y, source.get((int) ((2L * x + 1) * source.width() / (2L * width)), row));
            }
        }
        return result;
    }

    private static double catmullRom(double distance) {
        if (distance < 1) {
            return (1.5 * distance - 2.5) * distance * distance + 1;
        }
        return distance < 2 ? ((-0.5 * distance + 2.5) * distance - 4) * distance + 2 : 0;
    }

    private float[] blendRows(Taps taps) {
        narrowedRows.keySet().removeIf(y -> y < taps.first);
        float[] sum = new float[4 * columns.length];
        for (int tap = 0; tap < taps.weights.length; tap++) {
            float[] row = narrowedRows.computeIfAbsent(taps.first + tap, this::narrow);
            float weight = taps.weights[tap];
            for (int i = 0; i < sum.length; i++) {
                sum[i] += weight * row[i];
            }
        }
        return sum;
    }

    private float[] narrow(int y) {
        byte[] rgba = source.rgba();
        boolean straight = source.alpha() == AlphaMode.STRAIGHT;
        float[] row = new float[4 * columns.length];
        for (int x = 0; x < columns.length; x++) {
            int at = 4 * (y * source.width() + columns[x].first);
            for (float weight : columns[x].weights) {
                int alpha = rgba[at + 3] & 0xff;
                float colorWeight = straight ? weight * alpha / 255 : weight;
                row[4 * x] += colorWeight * (rgba[at] & 0xff);
                row[4 * x + 1] += colorWeight * (rgba[at + 1] & 0xff);
                row[4 * x + 2] += colorWeight * (rgba[at + 2] & 0xff);
                row[4 * x + 3] += weight * alpha;
                at += 4;
            }
        }
        return row;
    }

    /** The filter overshoots at edges, so colour is divided by the alpha from before it is clamped. */
    private static void store(float[] row, Pixels result, int y) {
        byte[] rgba = result.rgba();
        for (int i = 0, at = y * row.length; i < row.length; i += 4, at += 4) {
            int alpha = Math.min(255, Math.round(row[i + 3]));
            if (alpha > 0) {
                int brightest = result.alpha() == AlphaMode.STRAIGHT ? 255 : alpha;
                for (int channel = 0; channel < 3; channel++) {
                    int value = Math.round(row[i + channel] * brightest / row[i + 3]);
                    rgba[at + channel] = (byte) Math.max(0, Math.min(brightest, value));
                }
                rgba[at + 3] = (byte) alpha;
            }
        }
    }
}
