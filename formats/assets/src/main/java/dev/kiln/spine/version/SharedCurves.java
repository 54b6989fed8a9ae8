package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;

/**
 * Puts keys into the form of Spine 3, the reverse of {@link LegacyKeys}. A span that this form cannot say becomes
 * several linear keys, which loses nothing: a Bézier is played as ten straight pieces anyway.
 */
@Internal
public final class SharedCurves {
    /** In degrees. Safely short of the half turn at which Spine 3 would go the other way round. */
    private static final double LONGEST_TURN = 179.9;
    /** How many roundings of a float may lie between two handles that count as the same. */
    private static final int SLACK_ULPS = 16;

    private static final double FINEST_DECIMAL = 1e7;

    private SharedCurves() {}

    public static List<Key> ofValues(List<Key> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> span(keys, i))
                .flatMap(List::stream)
                .toList();
    }

    /** For a deform, whose curves are of progress from 0 to 1 already. */
    public static List<Key> ofProgress(List<Key> keys) {
        List<Key> result = new ArrayList<>(keys);
        for (int i = 0; i + 1 < keys.size(); i++) {
            Key key = keys.get(i);
            if (key.toNext() instanceof Curve.Bezier bezier) {
                Curve curve = fractions(
                        bezier.handles(), 0, key.seconds(), keys.get(i + 1).seconds(), 0, 1);
                result.set(i, new Key(key.seconds(), key.values(), curve));
            }
        }
        return result;
    }

    public static List<Key> ofRotation(List<Key> keys) {
        List<Key> result = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            Key key = keys.get(i);
            Key next = keys.get(Math.min(i + 1, keys.size() - 1));
            if (Math.abs(turn(key, next)) <= LONGEST_TURN || key.toNext() instanceof Curve.Stepped) {
                List<Key> span = span(keys, i);
                result.addAll(span.size() == 1 ? span : inShortTurns(span, next));
            } else {
                result.addAll(inShortTurns(KeyEdits.polyline(key, next), next));
            }
        }
        result.replaceAll(
                key -> new Key(key.seconds(), Floats.of(wrapped(key.values().get(0))), key.toNext()));
        return result;
    }

    private static float wrapped(float angle) {
        double wrapped = LegacyKeys.wrap(angle);
        return wrapped == angle ? angle : shortest(wrapped, it -> (float) ((float) it + (angle - wrapped)) == angle);
    }

    /** The decimal with the fewest places that is as {@code exact} as a computed number: mostly the source's own. */
    private static float shortest(double number, DoublePredicate exact) {
        for (double perUnit = 1; perUnit <= FINEST_DECIMAL; perUnit *= 10) {
            double rounded = Math.rint(number * perUnit) / perUnit + 0.0;
            if (exact.test(rounded)) {
                return (float) rounded;
            }
        }
        return (float) number;
    }

    private static double turn(Key from, Key to) {
        return (double) to.values().get(0) - from.values().get(0);
    }

    private static List<Key> inShortTurns(List<Key> linear, Key end) {
        List<Key> result = new ArrayList<>();
        for (int i = 0; i < linear.size(); i++) {
            Key from = linear.get(i);
            Key to = i + 1 < linear.size() ? linear.get(i + 1) : end;
            int pieces = (int) Math.min(Math.abs(turn(from, to)) / LONGEST_TURN, Short.MAX_VALUE) + 1;
            for (int piece = 0; piece < pieces; piece++) {
                result.add(KeyEdits.between(from, to, (float) piece / pieces));
            }
        }
        return result;
    }

    /** The keys that stand for key {@code index} up to, but without, the next. */
    public static List<Key> span(List<Key> keys, int index) {
        Key key = keys.get(index);
        if (index + 1 == keys.size() || !(key.toNext() instanceof Curve.Bezier bezier)) {
            return List.of(key);
        }
        Key next = keys.get(index + 1);
        // The channel that moves most gives the fractions most precisely.
        int lead = IntStream.range(0, key.values().size())
                .boxed()
                .max(Comparator.comparingDouble(
                        c -> Math.abs(next.values().get(c) - key.values().get(c))))
                .orElseThrow();
        Curve shared = fractions(
                bezier.handles(),
                lead,
                key.seconds(),
                next.seconds(),
                key.values().get(lead),
                next.values().get(lead));
        boolean fitsAll = !(shared instanceof Curve.Bezier fractions)
                || IntStream.range(0, key.values().size()).allMatch(c -> fits(fractions, bezier, c, key, next));
        return fitsAll ? List.of(new Key(key.seconds(), key.values(), shared)) : KeyEdits.polyline(key, next);
    }

    private static Curve fractions(Floats handles, int channel, float start, float end, float from, float to) {
        if (end <= start) {
            return Curve.LINEAR;
        }
        float[] fractions = new float[4];
        for (int h = 0; h < 4; h++) {
            double handle = handles.get(4 * channel + h);
            double fraction =
                    h % 2 == 0 ? (handle - start) / ((double) end - start) : (handle - from) / ((double) to - from);
            DoublePredicate exact = h % 2 == 0
                    ? it -> Curve.Bezier.fromFraction((float) it, start, end) == handle
                    : it -> Curve.Bezier.fromFraction((float) it, from, to) == handle;
            fractions[h] = Double.isFinite(fraction) ? shortest(fraction, exact) : h < 2 ? 0 : 1;
        }
        return new Curve.Bezier(Floats.of(fractions));
    }

    private static boolean fits(Curve.Bezier shared, Curve.Bezier own, int channel, Key key, Key next) {
        float from = key.values().get(channel);
        float to = next.values().get(channel);
        Floats handles = own.handles();
        if (from == to && handles.get(4 * channel + 1) == from && handles.get(4 * channel + 3) == from) {
            return true;
        }
        return IntStream.range(0, 4).allMatch(h -> {
            float start = h % 2 == 0 ? key.seconds() : from;
            float end = h % 2 == 0 ? next.seconds() : to;
            float miss = Curve.Bezier.fromFraction(shared.handles().get(h), start, end) - handles.get(4 * channel + h);
            return Math.abs(miss)
                    <= Math.max(
                            SLACK_ULPS * Math.ulp(Math.max(Math.abs(start), Math.abs(end))),
                            1e-4 * Math.abs(end - start));
        });
    }
}
