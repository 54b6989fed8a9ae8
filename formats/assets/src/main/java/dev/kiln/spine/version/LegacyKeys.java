package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Brings keys of Spine 3 into the model's form. Those files have one Bézier for all channels, given in fractions of
 * the span, and turn the short way between two angles.
 */
@Internal
public final class LegacyKeys {
    private LegacyKeys() {}

    /** Into [-180, 180). */
    public static double wrap(double degrees) {
        return degrees - 360 * Math.floor(degrees / 360 + 0.5);
    }

    /** Adds whole turns to each angle so that plain interpolation goes the short way. */
    public static List<Key> unwrapped(List<Key> keys) {
        List<Key> result = new ArrayList<>(keys.size());
        double stored = 0;
        double angle = 0;
        for (Key key : keys) {
            angle += wrap(key.values().get(0) - stored);
            stored = key.values().get(0);
            result.add(new Key(key.seconds(), Floats.of((float) angle), key.toNext()));
        }
        return result;
    }

    /**
     * As {@link #unwrapped}, for the versions in which exactly half a turn keeps its sign.
     *
     * @param turnsCount whether IK may mix the bone's angle, and so tell 180 from -180
     */
    public static List<Key> unwrappedKeepingTies(List<Key> keys, boolean turnsCount) {
        List<Key> result = new ArrayList<>(keys.size());
        float stored = 0;
        double angle = 0;
        for (Key key : keys) {
            float value = key.values().get(0);
            // The tie is found in floats, as in the editor, while the sum keeps every digit.
            float step = value - stored;
            angle += (double) value - stored + (step > 0 ? -wrap(-step) : wrap(step)) - step;
            stored = value;
            // Posing wraps 180 to -180, so it has to stay just below.
            boolean tie = turnsCount && value > 0 && wrap(value) == -180;
            float kept = tie ? Math.nextDown((float) angle) : (float) angle;
            result.add(new Key(key.seconds(), Floats.of(kept), key.toNext()));
        }
        return result;
    }

    /** With an absolute Bézier for each value. */
    public static List<Key> withValueCurves(List<Key> keys) {
        return withCurves(keys, Key::values, Key::values);
    }

    /** With an absolute Bézier for the progress from each key to the next, as a deform has. */
    public static List<Key> withProgressCurves(List<Key> keys) {
        return withCurves(keys, key -> Floats.of(0), key -> Floats.of(1));
    }

    private static List<Key> withCurves(List<Key> keys, Function<Key, Floats> start, Function<Key, Floats> end) {
        List<Key> result = new ArrayList<>(keys);
        for (int i = 0; i + 1 < keys.size(); i++) {
            Key key = keys.get(i);
            Key next = keys.get(i + 1);
            if (key.toNext() instanceof Curve.Bezier shared) {
                Floats from = start.apply(key);
                Floats to = end.apply(next);
                float[] handles = new float[4 * from.size()];
                for (int h = 0; h < handles.length; h++) {
                    float fraction = shared.handles().get(h % 4);
                    handles[h] = h % 2 == 0
                            ? Curve.Bezier.fromFraction(fraction, key.seconds(), next.seconds())
                            : Curve.Bezier.fromFraction(fraction, from.get(h / 4), to.get(h / 4));
                }
                result.set(i, new Key(key.seconds(), key.values(), new Curve.Bezier(Floats.of(handles))));
            }
        }
        return result;
    }
}
