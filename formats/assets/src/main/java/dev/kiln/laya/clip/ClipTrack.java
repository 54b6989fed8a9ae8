package dev.kiln.laya.clip;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.geometry.Cubic;
import java.util.Collections;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The keys of one property of one node, in order of time. There is at least one.
 *
 * @param path the names of the nodes that lead to it from the animator's
 * @param property with dots between the parts of a path into a component
 */
@Internal
public record ClipTrack(List<String> path, String property, List<ClipKey> keys, Location where) {
    private static final double PLAIN_WEIGHT = 1 / 3.0;

    /**
     * A value at a time.
     *
     * @param value a Double, a String or a Boolean
     * @param easing the way to the next key, in place of the tangents
     */
    public record ClipKey(
            double seconds, Object value, @Nullable DoubleUnaryOperator easing, Tangent in, Tangent out) {}

    /** The slope is in units a second, and the weight is the handle's length as a fraction of the time between keys. */
    public record Tangent(double slope, double weight) {
        static final Tangent FLAT = new Tangent(0, PLAIN_WEIGHT);

        static Tangent of(double slope, double weight) {
            return new Tangent(
                    Double.isNaN(slope) ? 0 : slope, weight > 0 && Double.isFinite(weight) ? weight : PLAIN_WEIGHT);
        }
    }

    public Object valueAt(double seconds) {
        int index = indexAt(seconds);
        ClipKey from = keys.get(Math.max(0, index));
        if (!movesAfter(index)) {
            return from.value;
        }
        ClipKey to = keys.get(index + 1);
        double start = (Double) from.value;
        double end = (Double) to.value;
        double span = to.seconds - from.seconds;
        double progress = (seconds - from.seconds) / span;
        if (from.easing != null) {
            return start + (end - start) * from.easing.applyAsDouble(progress);
        }
        return Cubic.at(
                start,
                start + from.out.weight * span * from.out.slope,
                end - to.in.weight * span * to.in.slope,
                end,
                parameterAt(progress, from.out.weight, to.in.weight));
    }

    private static double parameterAt(double progress, double outWeight, double inWeight) {
        if (outWeight == PLAIN_WEIGHT && inWeight == PLAIN_WEIGHT) {
            return progress;
        }
        double parameter = 0;
        for (double step = 0.5; step > 1e-10; step /= 2) {
            if (Cubic.at(0, outWeight, 1 - inWeight, 1, parameter + step) <= progress) {
                parameter += step;
            }
        }
        return parameter;
    }

    /** Whether the value changes between the keys around this time. */
    public boolean movesAt(double seconds) {
        return movesAfter(indexAt(seconds));
    }

    private boolean movesAfter(int index) {
        if (index < 0 || index == keys.size() - 1) {
            return false;
        }
        ClipKey from = keys.get(index);
        ClipKey to = keys.get(index + 1);
        if (!(from.value instanceof Double) || !(to.value instanceof Double)) {
            return false;
        }
        boolean level = from.value.equals(to.value);
        if (from.easing != null) {
            return !level;
        }
        boolean stepped = Double.isInfinite(from.out.slope) || Double.isInfinite(to.in.slope);
        return !stepped && !(level && from.out.slope == 0 && to.in.slope == 0);
    }

    /** The last key at or before a time, or -1. */
    private int indexAt(double seconds) {
        // The comparison never says "equal", so the search ends after the last of several keys at one time.
        return -2 - Collections.binarySearch(keys, keys.get(0), (key, unused) -> key.seconds <= seconds ? -1 : 1);
    }
}
