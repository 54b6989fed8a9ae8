package dev.kiln.spine.upgrade;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.KeyEdits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Spine 3 keeps a keyed angle within half a turn of the setup pose, and Spine 4 does not. Whole turns show only to a
 * constraint that mixes local angles, so only the bones of such constraints get keys that jump back at ±180 degrees.
 */
final class RotationUpgrade {
    private static final int TURN = 360;

    private RotationUpgrade() {}

    static Rig wrapWhereTurnsCount(Rig rig) {
        BitSet bones = new BitSet();
        for (Constraint constraint : rig.constraints()) {
            if (constraint instanceof Constraint.Ik ik) {
                ik.bones().stream().forEach(bones::set);
            } else if (constraint instanceof Constraint.Transform transform && transform.local()) {
                transform.bones().stream().forEach(bones::set);
                bones.set(transform.source());
            }
        }
        return RigEdits.withTimelines(
                rig,
                timeline -> timeline instanceof Timeline.Values values
                                && values.property() == Property.ROTATE
                                && bones.get(values.target())
                        ? new Timeline.Values(Property.ROTATE, values.target(), wrapped(values.keys()))
                        : timeline);
    }

    private static List<Key> wrapped(List<Key> keys) {
        List<Key> result = new ArrayList<>();
        for (int i = 0; i + 1 < keys.size(); i++) {
            Key key = keys.get(i);
            Key next = keys.get(i + 1);
            List<Key> corners = new ArrayList<>(KeyEdits.polyline(key, next));
            corners.add(next);
            if (key.toNext() instanceof Curve.Stepped || corners.stream().allMatch(it -> turns(it) == turns(key))) {
                result.add(lessTurns(key, turns(key)));
                continue;
            }
            for (int corner = 0; corner + 1 < corners.size(); corner++) {
                addLine(corners.get(corner), corners.get(corner + 1), result);
            }
        }
        Key last = keys.get(keys.size() - 1);
        result.add(lessTurns(last, turns(last)));
        return result;
    }

    /** A straight piece without its end, with two keys at one time wherever it crosses ±180 degrees. */
    private static void addLine(Key from, Key to, List<Key> result) {
        result.add(lessTurns(from, turns(from)));
        int direction = Integer.signum(turns(to) - turns(from));
        int crossings = Math.min(Math.abs(turns(to) - turns(from)), Byte.MAX_VALUE);
        for (int i = 0; i < crossings; i++) {
            double edge = TURN * (turns(from) + direction * (i + 0.5));
            float fraction = (float) ((edge - angle(from)) / (angle(to) - angle(from)));
            float time = Curve.Bezier.fromFraction(fraction, from.seconds(), to.seconds());
            result.add(new Key(time, Floats.of(direction * TURN / 2f), Curve.STEPPED));
            result.add(new Key(time, Floats.of(-direction * TURN / 2f), Curve.LINEAR));
        }
    }

    private static double angle(Key key) {
        return key.values().get(0);
    }

    private static int turns(Key key) {
        return (int) Math.floor(angle(key) / TURN + 0.5);
    }

    private static Key lessTurns(Key key, int turns) {
        return KeyEdits.map(key, angle -> angle - (double) TURN * turns);
    }
}
