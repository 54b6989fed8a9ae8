package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/**
 * One number of a bone or slot through an animation.
 *
 * @param keys at least one, from time 0, with the number itself and not its change from the setup pose
 * @param tolerance within which it counts as being at its setup value
 */
@Internal
public record Channel(List<Key> keys, double tolerance) {
    public static Channel constant(double value) {
        return new Channel(List.of(new Key(0, Floats.of((float) value + 0f), Curve.LINEAR)), 0);
    }

    public float first() {
        return keys.get(0).values().get(0);
    }

    boolean staysAt(float value) {
        return keys.size() == 1 && Math.abs(first() - value) <= tolerance;
    }

    /** Its keys, each value passed through the linear {@code toKey}; none if it stays at {@code setup}. */
    List<Key> keysFrom(float setup, DoubleUnaryOperator toKey) {
        return staysAt(setup)
                ? List.of()
                : keys.stream().map(key -> mapped(key, toKey)).toList();
    }

    private static Key mapped(Key key, DoubleUnaryOperator toKey) {
        Curve curve = key.toNext();
        if (curve instanceof Curve.Bezier bezier) {
            float[] handles = bezier.handles().toArray();
            handles[1] = (float) toKey.applyAsDouble(handles[1]) + 0f;
            handles[3] = (float) toKey.applyAsDouble(handles[3]) + 0f;
            curve = new Curve.Bezier(Floats.of(handles));
        }
        return new Key(
                key.seconds(),
                Floats.of((float) toKey.applyAsDouble(key.values().get(0)) + 0f),
                curve);
    }

    /** Adds its timeline as the alpha of a slot, if it needs one. */
    public void addAlphaTo(List<Timeline> timelines, int slot, float setup) {
        if (!staysAt(setup)) {
            timelines.add(new Timeline.Values(Property.ALPHA, slot, keys));
        }
    }
}
