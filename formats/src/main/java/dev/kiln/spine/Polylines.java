package dev.kiln.spine;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** Turns a span between two keys into linear keys that play the same. */
final class Polylines {
    private static final int SEGMENTS = Curve.Bezier.SEGMENTS;

    private Polylines() {}

    /** From {@code key} up to, but without, {@code next}: a key at every corner of any channel's ten pieces. */
    static List<Key> of(Key key, Key next) {
        List<Key> keys = new ArrayList<>(List.of(new Key(key.seconds(), key.values(), Curve.LINEAR)));
        if (!(key.toNext() instanceof Curve.Bezier bezier)) {
            return keys;
        }
        int channels = key.values().size();
        double[][] times = new double[channels][];
        double[][] values = new double[channels][];
        SortedSet<Float> corners = new TreeSet<>();
        for (int c = 0; c < channels; c++) {
            Floats handles = bezier.handles();
            times[c] = corners(key.seconds(), handles.get(4 * c), handles.get(4 * c + 2), next.seconds());
            values[c] = corners(
                    key.values().get(c),
                    handles.get(4 * c + 1),
                    handles.get(4 * c + 3),
                    next.values().get(c));
            Arrays.stream(times[c]).forEach(time -> corners.add((float) time));
        }
        for (float time : corners) {
            if (time > key.seconds() && time < next.seconds()) {
                float[] at = new float[channels];
                for (int c = 0; c < channels; c++) {
                    at[c] = (float) valueAt(times[c], values[c], time);
                }
                keys.add(new Key(time, Floats.of(at), Curve.LINEAR));
            }
        }
        return keys;
    }

    /** The linear key that lies a fraction of the way from one key to another. */
    static Key between(Key from, Key to, float fraction) {
        float[] values = from.values().toArray();
        for (int c = 0; c < values.length; c++) {
            values[c] =
                    Curve.Bezier.fromFraction(fraction, values[c], to.values().get(c));
        }
        float time = Curve.Bezier.fromFraction(fraction, from.seconds(), to.seconds());
        return new Key(time, Floats.of(values), Curve.LINEAR);
    }

    /** One coordinate of a cubic at equal steps of its parameter, both ends included. */
    private static double[] corners(double start, double first, double second, double end) {
        double[] corners = new double[SEGMENTS + 1];
        Arrays.setAll(corners, i -> {
            double t = (double) i / SEGMENTS;
            double u = 1 - t;
            return u * u * u * start + 3 * u * u * t * first + 3 * u * t * t * second + t * t * t * end;
        });
        return corners;
    }

    private static double valueAt(double[] times, double[] values, double time) {
        int end = 1;
        while (end < SEGMENTS && times[end] < time) {
            end++;
        }
        double fraction = (time - times[end - 1]) / (times[end] - times[end - 1]);
        return values[end - 1] + fraction * (values[end] - values[end - 1]);
    }
}
