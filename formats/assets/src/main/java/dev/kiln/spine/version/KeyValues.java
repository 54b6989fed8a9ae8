package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import java.util.function.DoubleUnaryOperator;

/** Changes the unit or the zero of keys. */
@Internal
public final class KeyValues {
    private KeyValues() {}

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
