package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** One number of a bone or slot, given frame by frame, as keys of a rig. */
@Internal
public final class ChannelKeys {
    /** For units and degrees: far below what can be seen, and above the rounding of the engine's 32-bit floats. */
    static final double COARSE = 1e-4;
    /** For scales and alpha. */
    public static final double FINE = 1e-6;

    private final KeyFitter fitter;
    private final double tolerance;

    public ChannelKeys(WorkBudget budget, double tolerance) {
        this.fitter = new KeyFitter(budget, tolerance);
        this.tolerance = tolerance;
    }

    public void add(double value) {
        fitter.add(value);
    }

    public float first() {
        return fitter.first(0);
    }

    /** Its keys, each value passed through {@code toKey}; none if it stays at {@code setup} throughout. */
    List<Key> keys(float setup, float frameRate, DoubleUnaryOperator toKey) {
        List<KeyFitter.Knot> knots = fitter.keys();
        if (knots.size() == 1 && Math.abs(first() - setup) <= tolerance) {
            return List.of();
        }
        return knots.stream()
                .map(knot -> new Key(
                        Animation.timeOfFrame(knot.frame(), frameRate),
                        Floats.of((float) toKey.applyAsDouble(knot.values().get(0)) + 0f),
                        knot.held() ? Curve.STEPPED : Curve.LINEAR))
                .toList();
    }

    /** Adds its timeline as the alpha of a slot, if it needs one. */
    public void addAlphaTo(List<Timeline> timelines, int slot, float setup, float frameRate) {
        List<Key> keys = keys(setup, frameRate, value -> value);
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.Values(Property.ALPHA, slot, keys));
        }
    }
}
