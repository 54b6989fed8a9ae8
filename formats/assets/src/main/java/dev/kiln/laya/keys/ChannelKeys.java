package dev.kiln.laya.keys;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Key;
import java.util.List;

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

    /** Its keys, for frames that come at this rate. */
    public Channel at(float frameRate) {
        List<Key> keys = fitter.keys().stream()
                .map(knot -> new Key(
                        Animation.timeOfFrame(knot.frame(), frameRate),
                        knot.values(),
                        knot.held() ? Curve.STEPPED : Curve.LINEAR))
                .toList();
        return new Channel(keys, tolerance);
    }
}
