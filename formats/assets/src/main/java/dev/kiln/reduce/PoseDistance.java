package dev.kiln.reduce;

import static dev.kiln.compare.PoseErrors.larger;

import dev.kiln.compare.PoseErrors;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Measures two poses of one skeleton against a tolerance, quickly and without naming a place. */
final class PoseDistance {
    /** In units. A limb's bend is watched as if it were this long, so that a narrow error peak shows from afar. */
    private static final double BEND_LENGTH = 5000;

    /** The two bones of each IK limb. */
    private final List<Ints> limbs = new ArrayList<>();

    /** The slots that have colour keys. The others' colours are never reduced. */
    private final BitSet tinted = new BitSet();

    private final int boneCount;
    private final int slotCount;
    private final double tolerance;
    private final float[] wanted;
    private final float[] got;

    PoseDistance(CompiledRig compiled, double tolerance) {
        this.tolerance = tolerance;
        this.wanted = new float[Math.max(8, 2 * compiled.mostVertices())];
        this.got = new float[wanted.length];
        boneCount = compiled.rig().bones().size();
        slotCount = compiled.rig().slots().size();
        for (Animation animation : compiled.rig().animations()) {
            for (Timeline timeline : animation.timelines()) {
                if (timeline instanceof Timeline.Values values
                        && values.property().target() == Property.Target.SLOT) {
                    tinted.set(values.target());
                }
            }
        }
        for (Constraint constraint : compiled.rig().constraints()) {
            if (constraint instanceof Constraint.Ik ik && ik.bones().size() == 2) {
                limbs.add(ik.bones());
            }
        }
    }

    /** For {@link ErrorPeaks}: the gap, and then how differently each limb is bent. */
    double[] signals(Pose expected, Pose actual) {
        double[] signals = new double[1 + limbs.size()];
        signals[0] = between(expected, actual);
        for (int i = 0; i < limbs.size(); i++) {
            signals[1 + i] =
                    Math.abs(bend(expected, limbs.get(i)) - bend(actual, limbs.get(i))) * BEND_LENGTH / tolerance;
        }
        return signals;
    }

    /** The sine of the angle between a limb's bones. */
    private static double bend(Pose pose, Ints limb) {
        int upper = limb.get(0);
        int lower = limb.get(1);
        double lengths = Math.sqrt(squared(pose.a(upper), pose.c(upper)) * squared(pose.a(lower), pose.c(lower)));
        return lengths > 0 ? (pose.a(upper) * pose.c(lower) - pose.c(upper) * pose.a(lower)) / lengths : 0;
    }

    /** The largest error of a bone, a vertex or a colour, as a share of its limit. */
    double between(Pose expected, Pose actual) {
        double squared = 0;
        double matrix = 0;
        double color = 0;
        for (int bone = 0; bone < boneCount; bone++) {
            squared = larger(squared, squared(expected.x(bone) - actual.x(bone), expected.y(bone) - actual.y(bone)));
            matrix = larger(matrix, Math.abs(expected.a(bone) - actual.a(bone)));
            matrix = larger(matrix, Math.abs(expected.b(bone) - actual.b(bone)));
            matrix = larger(matrix, Math.abs(expected.c(bone) - actual.c(bone)));
            matrix = larger(matrix, Math.abs(expected.d(bone) - actual.d(bone)));
        }
        for (int slot = 0; slot < slotCount; slot++) {
            int count = expected.worldVertices(slot, wanted);
            if (actual.worldVertices(slot, got) != count) {
                return Double.POSITIVE_INFINITY;
            }
            for (int i = 0; i < 2 * count; i += 2) {
                squared = larger(squared, squared(wanted[i] - got[i], wanted[i + 1] - got[i + 1]));
            }
            if (count > 0 && tinted.get(slot)) {
                color = larger(color, colorGap(expected, actual, slot));
            }
        }
        double gap = Math.max(Math.sqrt(squared) / tolerance, matrix / PoseErrors.Measure.MATRIX.limit(tolerance));
        gap = Math.max(gap, color / PoseErrors.Measure.COLOR.limit(tolerance));
        return Double.isNaN(gap) ? Double.POSITIVE_INFINITY : gap;
    }

    private double colorGap(Pose expected, Pose actual, int slot) {
        expected.tint(slot, wanted);
        actual.tint(slot, got);
        double gap = 0;
        for (int channel = 0; channel < 7; channel++) {
            gap = larger(gap, Math.abs(wanted[channel] - got[channel]));
        }
        return gap;
    }

    private static double squared(double x, double y) {
        return x * x + y * y;
    }
}
