package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.rig.Color;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.SharedCurves;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Says a timeline in few keys that a Spine version can store as they are, within an allowance at all times. */
@Internal
public final class SpineKeyFitter {
    /** The times of the two handles that are tried, as fractions of a span: even, and then eased in and out. */
    private static final double[][] HANDLE_TIMES = {
        {1 / 3.0, 2 / 3.0}, {0.25, 0.75}, {0.5, 0.5}, {0.15, 0.5}, {0.5, 0.85}
    };

    /** In degrees. Spine 3 turns the short way between two keys. */
    private static final double LONGEST_TURN = 179;

    /** New values are rounded to decimals, by at most this share of the allowance. */
    private static final double ROUNDING_SHARE = 0.1;

    private final KeyPolyline line;
    private final double allowance;
    private final boolean deform;
    private final boolean color;
    private final boolean shared;
    private final boolean shortWay;

    /** Whether the source's keys stay, with their values. */
    private boolean keepsKeys;

    /** A curve that reaches as far as a corner. */
    private record Reach(int to, Curve curve) {}

    private SpineKeyFitter(Timeline.Curved timeline, double allowance, SpineVersion version) {
        this.allowance = allowance;
        Property property = timeline instanceof Timeline.Values values ? values.property() : null;
        deform = property == null;
        color = property != null && property.target() == Property.Target.SLOT;
        shared = deform || !version.has(VersionTrait.CHANNELS);
        shortWay = shared && property == Property.ROTATE;
        line = new KeyPolyline(timeline.keys(), deform);
    }

    /**
     * Fits the timelines of numbers and deforms, and returns any other as it is.
     *
     * @param allowance in the timeline's own units
     * @param dropKeys whether keys may go. Otherwise only the spans that the version cannot say get new ones
     */
    public static Timeline fit(Timeline timeline, double allowance, SpineVersion version, boolean dropKeys) {
        if (timeline instanceof Timeline.Values it && (dropKeys || !version.has(VersionTrait.CHANNELS))) {
            return new Timeline.Values(
                    it.property(), it.target(), new SpineKeyFitter(it, allowance, version).fit(it.keys(), dropKeys));
        } else if (timeline instanceof Timeline.Deform it && dropKeys) {
            return new Timeline.Deform(
                    it.attachment(), new SpineKeyFitter(it, allowance, version).fit(it.keys(), true));
        }
        return timeline;
    }

    private List<Key> fit(List<Key> source, boolean dropKeys) {
        List<Key> split = split(source);
        if (!dropKeys) {
            return split;
        }
        keepsKeys = false;
        List<Key> thinned = new ArrayList<>();
        join(0, line.size() - 1, thinned);
        Key last = keyAt(line.size() - 1, Curve.LINEAR);
        Key before = thinned.isEmpty() ? null : thinned.get(thinned.size() - 1);
        // The last key holds, so one that only repeats it says nothing.
        if (before != null && before.values().equals(last.values()) && !(before.toNext() instanceof Curve.Bezier)) {
            thinned.remove(thinned.size() - 1);
            last = new Key(before.seconds(), before.values(), Curve.LINEAR);
        }
        thinned.add(last);
        return cost(thinned) < cost(split) ? thinned : split;
    }

    private List<Key> split(List<Key> source) {
        keepsKeys = true;
        Map<Float, Integer> corners = new HashMap<>();
        line.keys.forEach((corner, key) -> corners.put(key.seconds(), corner));
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < source.size(); i++) {
            Key key = source.get(i);
            Key next = source.get(Math.min(i + 1, source.size() - 1));
            Integer from = corners.get(key.seconds());
            Integer to = corners.get(next.seconds());
            if (from == null || to == null || from.equals(to) || canSay(key, next)) {
                keys.add(key);
            } else {
                join(from, to, keys);
            }
        }
        return keys;
    }

    private boolean canSay(Key key, Key next) {
        if (deform || !shared || key.toNext() instanceof Curve.Stepped) {
            return true;
        }
        return !(shortWay && Math.abs(next.values().get(0) - key.values().get(0)) > LONGEST_TURN)
                && SharedCurves.span(List.of(key, next), 0).size() == 1;
    }

    private int cost(List<Key> keys) {
        return keys.stream().mapToInt(key -> cost(key.toNext())).sum();
    }

    /** In bytes of the binary form. */
    private int cost(Curve curve) {
        int channels = line.values.get(0).length;
        int handles = curve instanceof Curve.Bezier ? 4 * (shared ? 1 : channels) : 0;
        return 1 + Float.BYTES * (1 + handles) + (color ? 1 : Float.BYTES) * channels;
    }

    /** Adds keys from one corner up to, but without, another. Each takes the curve that gets furthest for its cost. */
    private void join(int first, int last, List<Key> keys) {
        for (int from = first; from < last; ) {
            Reach plain = extend(from, last, new Reach(from + 1, isJump(from) ? Curve.STEPPED : Curve.LINEAR), false);
            Reach curved = extend(from, last, plain, true);
            int lines = 0;
            for (int at = from; at < curved.to() && lines * cost(Curve.LINEAR) <= cost(curved.curve()); lines++) {
                at = at == from
                        ? plain.to()
                        : extend(at, last, new Reach(at + 1, Curve.LINEAR), false)
                                .to();
            }
            Reach best = lines * cost(Curve.LINEAR) > cost(curved.curve()) ? curved : plain;
            keys.add(keyAt(from, best.curve()));
            from = best.to();
        }
    }

    private boolean isJump(int corner) {
        return Math.nextUp(line.times.get(corner)) >= line.times.get(corner + 1);
    }

    /** Searches onwards by doubling and then halving the stride. A key's own curve may reach further by itself. */
    private Reach extend(int from, int last, Reach start, boolean curved) {
        Reach reach = start;
        Key own = line.keys.get(from);
        if (curved && own != null && own.toNext() instanceof Curve.Bezier) {
            int next = IntStream.rangeClosed(from + 1, last)
                    .filter(line.keys::containsKey)
                    .findFirst()
                    .orElse(from);
            Curve whole = next > reach.to() ? bezier(from, next) : null;
            reach = whole == null ? reach : new Reach(next, whole);
        }
        boolean growing = true;
        for (int stride = 1; stride > 0 && reach.to() < last; stride = growing ? 2 * stride : stride / 2) {
            int to = Math.min(reach.to() + stride, last);
            Curve longer = curved ? bezier(from, to) : plain(from, to);
            growing &= longer != null;
            reach = longer != null ? new Reach(to, longer) : reach;
        }
        return reach;
    }

    private @Nullable Curve plain(int from, int to) {
        float[] first = valuesAt(from);
        if (!turnsTooFar(from, to) && follows(from, to, first, valuesAt(to))) {
            return Curve.LINEAR;
        }
        return isJump(to - 1) && follows(from, to, first, first) ? Curve.STEPPED : null;
    }

    private boolean turnsTooFar(int from, int to) {
        return shortWay && Math.abs(line.values.get(to)[0] - line.values.get(from)[0]) > LONGEST_TURN;
    }

    /** Whether a straight line passes near every corner between two others. */
    private boolean follows(int from, int to, float[] first, float[] last) {
        double length = (double) line.times.get(to) - line.times.get(from);
        for (int corner = from + 1; corner < to; corner++) {
            double along = (line.times.get(corner) - (double) line.times.get(from)) / length;
            for (int c = 0; c < first.length; c++) {
                if (Math.abs(first[c]
                                + along * (last[c] - first[c])
                                - line.values.get(corner)[c])
                        > allowance) {
                    return false;
                }
            }
        }
        return true;
    }

    private @Nullable Curve bezier(int from, int to) {
        if (turnsTooFar(from, to) || line.values.get(from).length == 0) {
            return null;
        }
        List<double[]> tried = new ArrayList<>();
        Key own = line.keys.get(from);
        if (own != null && own.toNext() instanceof Curve.Bezier it && line.keys.containsKey(to)) {
            double length = (double) line.times.get(to) - own.seconds();
            for (int at = 0; at < it.handles().size(); at += 4) {
                tried.add(IntStream.of(at, at + 2)
                        .mapToDouble(h -> Math.max(0, Math.min(1, (it.handles().get(h) - own.seconds()) / length)))
                        .toArray());
            }
        }
        Collections.addAll(tried, HANDLE_TIMES);
        for (double[] times : tried) {
            Curve curve = new BezierFit(line, from, to, times[0], times[1])
                    .within(allowance, valuesAt(from), valuesAt(to), shared, deform);
            if (curve != null) {
                return curve;
            }
        }
        return null;
    }

    private Key keyAt(int corner, Curve toNext) {
        return new Key(line.times.get(corner), Floats.of(valuesAt(corner)), toNext);
    }

    /** As the file will have them. */
    private float[] valuesAt(int corner) {
        float[] values = line.values.get(corner).clone();
        boolean kept = keepsKeys && line.keys.containsKey(corner);
        for (int c = 0; c < values.length && !kept; c++) {
            values[c] = color ? Color.toByte(values[c]) / 255f : rounded(values[c], allowance);
        }
        return values;
    }

    /** To as few decimals as an allowance permits. */
    static float rounded(double value, double allowance) {
        double perUnit = 1;
        while (perUnit * allowance * ROUNDING_SHARE < 0.5 && perUnit < 1e9) {
            perUnit *= 10;
        }
        return (float) (Math.rint(value * perUnit) / perUnit) + 0f;
    }
}
