package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.KeySpan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.DoubleUnaryOperator;

/** Splits the span between two keys, and changes the unit or the zero of a key. */
@Internal
public final class KeyEdits {

    private KeyEdits() {}

    /** From {@code key} up to, but without, {@code next}: a key at every corner of any channel's ten pieces. */
    public static List<Key> polyline(Key key, Key next) {
        List<Key> keys = new ArrayList<>(List.of(new Key(key.seconds(), key.values(), Curve.LINEAR)));
        if (!(key.toNext() instanceof Curve.Bezier bezier)) {
            return keys;
        }
        int channels = key.values().size();
        KeySpan span = new KeySpan(key, bezier, next);
        SortedSet<Float> corners = new TreeSet<>();
        for (int c = 0; c < channels; c++) {
            Arrays.stream(span.corners(c)).forEach(time -> corners.add((float) time));
        }
        for (float time : corners) {
            if (time > key.seconds() && time < next.seconds()) {
                float[] at = new float[channels];
                for (int c = 0; c < channels; c++) {
                    at[c] = (float) span.value(c, time);
                }
                keys.add(new Key(time, Floats.of(at), Curve.LINEAR));
            }
        }
        return keys;
    }

    /** The linear key that lies a fraction of the way from one key to another. */
    public static Key between(Key from, Key to, float fraction) {
        float[] values = from.values().toArray();
        for (int c = 0; c < values.length; c++) {
            values[c] =
                    Curve.Bezier.fromFraction(fraction, values[c], to.values().get(c));
        }
        float time = Curve.Bezier.fromFraction(fraction, from.seconds(), to.seconds());
        return new Key(time, Floats.of(values), Curve.LINEAR);
    }

    /** With a linear function applied to the key's values and to those of its handles. */
    public static Key map(Key key, DoubleUnaryOperator linear) {
        Curve curve = key.toNext() instanceof Curve.Bezier bezier
                ? new Curve.Bezier(map(bezier.handles(), 1, 2, linear))
                : key.toNext();
        return new Key(key.seconds(), map(key.values(), 0, 1, linear), curve);
    }

    private static Floats map(Floats numbers, int first, int stride, DoubleUnaryOperator linear) {
        float[] mapped = numbers.toArray();
        for (int i = first; i < mapped.length; i += stride) {
            mapped[i] = (float) linear.applyAsDouble(mapped[i]);
        }
        return Floats.of(mapped);
    }
}
