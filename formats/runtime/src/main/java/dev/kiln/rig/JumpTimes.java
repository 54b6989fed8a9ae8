package dev.kiln.rig;

import dev.kiln.Internal;

/** Finds the keys at which a pose may change abruptly, which baking must not smooth over. */
@Internal
public final class JumpTimes {
    private JumpTimes() {}

    public static boolean at(Timeline timeline, int key) {
        if (!(timeline instanceof Timeline.Curved curved)) {
            return !(timeline instanceof Timeline.Events);
        }
        if (key == 0) {
            return true;
        }
        if (timeline instanceof Timeline.IkValues ik
                && !ik.flags().get(key).equals(ik.flags().get(key - 1))) {
            return true;
        }
        Key before = curved.keys().get(key - 1);
        Key reached = curved.keys().get(key);
        boolean held = before.toNext() instanceof Curve.Stepped || before.seconds() == reached.seconds();
        return held && !before.values().equals(reached.values());
    }
}
