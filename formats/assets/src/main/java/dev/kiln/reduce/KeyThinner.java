package dev.kiln.reduce;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.KeySpan;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Rounds a timeline's values and drops keys, keeping every channel within an allowance at all times. */
final class KeyThinner {
    /** Steps a second for the times of handles, coarsest first. */
    private static final double[] HANDLE_RATES = {64, 128, 256, 1000, 10_000};

    private static final int MOST_HALVINGS = 3;

    /** Roughly what one channel of a key costs. */
    private static final long KEY_BITS = 12;

    /** A key with handles costs about as much as this many without. */
    private static final int KEYS_FOR_A_BEZIER = 3;

    private final List<Key> source;
    private final List<ToleranceBand> bands = new ArrayList<>();

    private final float frameRate;

    private List<Key> rounded = List.of();
    private Rounding handleRounding = Rounding.NONE;
    private double handleRate;

    private KeyThinner(List<Key> source, double allowance, float frameRate) {
        this.source = source;

        this.frameRate = frameRate;
        for (int key = 0; key + 1 < source.size(); key++) {
            bands.add(new ToleranceBand(source.get(key), source.get(key + 1), allowance, frameRate));
        }
    }

    /**
     * The first and the last key always stay.
     *
     * @param roundValues false for colours, which are on a coarse grid already
     */
    static List<Key> thin(List<Key> keys, double allowance, float frameRate, boolean roundValues) {
        KeyThinner thinner = new KeyThinner(keys, allowance, frameRate);
        float[] values = allValues(keys);
        for (int halvings = 0; halvings <= MOST_HALVINGS; halvings++) {
            double step = Math.scalb(allowance, -halvings);
            Rounding rounding = roundValues ? Rounding.within(1.5 * step, values) : Rounding.NONE;
            thinner.rounded = keys.stream()
                    .map(key -> new Key(key.seconds(), rounding.apply(key.values()), Curve.LINEAR))
                    .toList();
            thinner.handleRounding = rounding.step() > 0 ? rounding : Rounding.within(step, new float[] {0.01f});
            List<Key> thinned = thinner.cheapestJoin();
            if (!thinned.isEmpty()) {
                return thinned;
            }
        }
        return keys;
    }

    static float[] allValues(List<Key> keys) {
        FloatBuffer all = FloatBuffer.allocate(
                keys.stream().mapToInt(key -> key.values().size()).sum());
        keys.forEach(key -> all.put(key.values().toArray()));
        return all.array();
    }

    /** A curve that reaches as far as a key. */
    private record Segment(int to, Curve curve) {}

    /** Finer handles cost more bits each, but may let more keys go. Empty if no rate works. */
    private List<Key> cheapestJoin() {
        List<Key> best = List.of();
        long least = Long.MAX_VALUE;
        for (double rate : HANDLE_RATES) {
            handleRate = rate;
            List<Key> keys = join();
            long beziers = keys.stream()
                    .filter(key -> key.toNext() instanceof Curve.Bezier)
                    .count();
            long bits = KEY_BITS * keys.size() + beziers * (KEY_BITS + 2L * (Math.getExponent(rate) - 3));
            if (!keys.isEmpty() && bits < least) {
                best = keys;
                least = bits;
            }
        }
        return best;
    }

    /** Joins each key to the furthest that a curve reaches. Empty if one has no curve to the next. */
    private List<Key> join() {
        List<Key> keys = new ArrayList<>();
        for (int from = 0; from < source.size() - 1; ) {
            Curve first = curve(from, from + 1, false);
            if (first == null) {
                return List.of();
            }
            Segment plain = extend(from, new Segment(from + 1, first), false);
            Segment fitted = extend(from, plain, true);
            int cost = plain.curve() instanceof Curve.Bezier ? 1 : KEYS_FOR_A_BEZIER;
            Segment best = fitted.to() - from > cost * (plain.to() - from) ? fitted : plain;
            keys.add(new Key(source.get(from).seconds(), rounded.get(from).values(), best.curve()));
            from = best.to();
        }
        keys.add(rounded.get(source.size() - 1));
        return keys;
    }

    /** Searches onwards by doubling and then halving the stride. */
    private Segment extend(int from, Segment start, boolean mayFit) {
        Segment segment = start;
        boolean growing = true;
        for (int stride = 1; stride > 0; stride = growing ? 2 * stride : stride / 2) {
            int to = segment.to() + stride;
            Curve longer = to < source.size() ? curve(from, to, mayFit) : null;
            growing &= longer != null;
            segment = longer != null ? new Segment(to, longer) : segment;
        }
        return segment;
    }

    /** The cheapest curve that follows the source between two keys; null if none does. */
    private @Nullable Curve curve(int from, int to, boolean mayFit) {
        Curve own = source.get(from).toNext();
        List<Supplier<Curve>> candidates = new ArrayList<>();
        candidates.add(() -> own instanceof Curve.Stepped ? own : Curve.LINEAR);
        candidates.add(() -> own instanceof Curve.Stepped ? Curve.LINEAR : Curve.STEPPED);
        if (to == from + 1 && own instanceof Curve.Bezier bezier) {
            candidates.add(() -> sameFractions(bezier.handles(), from));
            candidates.add(() -> tidied(bezier.handles(), from));
        } else if (mayFit) {
            candidates.add(() -> fitted(from, to));
        }
        for (Supplier<Curve> candidate : candidates) {
            Curve curve = candidate.get();
            if (follows(from, curve, to)) {
                return curve;
            }
        }
        return null;
    }

    private boolean follows(int from, Curve curve, int to) {
        KeySpan span = new KeySpan(rounded.get(from), curve, rounded.get(to));
        return bands.subList(from, to).stream().allMatch(band -> band.holds(span));
    }

    /** The first channel's shape for all channels, as fractions with two decimals; linear if it had more. */
    private Curve sameFractions(Floats handles, int key) {
        float[] result = new float[handles.size()];
        for (int i = 0; i < result.length; i++) {
            double start = coordinate(source.get(key), i % 4);
            double length = coordinate(source.get(key + 1), i % 4) - start;
            double exact = length == 0 ? i % 4 >> 1 : (handles.get(i % 4) - start) / length;
            float fraction = Rounding.toDecimal(exact, 1000);
            if (Math.abs(fraction - exact) > 1e-5) {
                return Curve.LINEAR;
            }
            result[i] = Curve.Bezier.fromFraction(
                    fraction, coordinate(rounded.get(key), i), coordinate(rounded.get(key + 1), i));
        }
        return new Curve.Bezier(Floats.of(result));
    }

    /** The handles rounded, and then each moved to a place that is cheap to store if the curve still follows. */
    private Curve tidied(Floats handles, int key) {
        float[] result = handles.toArray();
        for (int i = 0; i < result.length; i++) {
            result[i] = i % 2 == 0 ? Rounding.toDecimal(result[i], handleRate) : handleRounding.apply(result[i]);
        }
        for (int i = 0; i < result.length; i++) {
            boolean first = i % 4 < 2;
            double near = coordinate(rounded.get(first ? key : key + 1), i);
            double far = coordinate(rounded.get(first ? key + 1 : key), i);
            float before = result[i];
            result[i] = i % 2 == 0 ? Rounding.toDecimal(near + (far - near) / 3, handleRate) : (float) near;
            if (result[i] != before && !follows(key, new Curve.Bezier(Floats.of(result)), key + 1)) {
                result[i] = before;
            }
        }
        return new Curve.Bezier(Floats.of(result));
    }

    /** The cubic in time that meets the source a third and two thirds of the way along. */
    private Curve fitted(int from, int to) {
        double start = source.get(from).seconds();
        double third = (source.get(to).seconds() - start) / 3;
        float[] handles = new float[4 * source.get(from).values().size()];
        for (int at = 0; at < handles.length; at += 4) {
            double first = rounded.get(from).values().get(at / 4);
            double second = valueAt(from, to, at / 4, start + third);
            double penultimate = valueAt(from, to, at / 4, start + 2 * third);
            double last = rounded.get(to).values().get(at / 4);
            handles[at] = Rounding.toDecimal(start + third, handleRate);
            handles[at + 1] = handleRounding.apply((18 * second - 9 * penultimate - 5 * first + 2 * last) / 6);
            handles[at + 2] = Rounding.toDecimal(start + 2 * third, handleRate);
            handles[at + 3] = handleRounding.apply((18 * penultimate - 9 * second - 5 * last + 2 * first) / 6);
        }
        return new Curve.Bezier(Floats.of(handles));
    }

    private double valueAt(int from, int to, int channel, double seconds) {
        int key = from;
        while (key + 1 < to && source.get(key + 1).seconds() <= seconds) {
            key++;
        }
        // A frame-based source holds each value until the next frame, but the curve need only meet the frames.
        KeySpan span = frameRate > 0 && source.get(key).toNext() instanceof Curve.Stepped
                ? new KeySpan(source.get(key), Curve.LINEAR, source.get(key + 1))
                : bands.get(key).middle();
        return span.value(channel, seconds);
    }

    /** The time or the value of a key, whichever the handle coordinate at this index is. */
    private static float coordinate(Key key, int handle) {
        return handle % 2 == 0 ? key.seconds() : key.values().get(handle / 4);
    }
}
