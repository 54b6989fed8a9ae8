package dev.kiln.flax.bake;

import dev.kiln.flax.bake.PoseRecording.Sample;
import dev.kiln.flax.bake.PoseRecording.Snapshot;
import dev.kiln.flax.character.Matrices;
import dev.kiln.flax.character.ShearlessTransform;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;

/**
 * Adds samples between two frames until the engine's interpolation follows the source. Where the source jumps without
 * a key that says so, as at a step of physics or a frame of a sequence, it finds the time and makes a step there.
 */
final class Subdivider {
    /** In seconds. A span this short that still strays is searched for a jump. */
    private static final double SHORTEST_SPAN = 8e-6;

    /** Enough to narrow the shortest span to the precision of a time. */
    private static final int HALVINGS = 8;

    private final DoubleFunction<Snapshot> source;
    private final IntFunction<NodeKeyReducer.Reach> reachOfBone;
    private final double allowed;
    private final float fps;

    /**
     * For one animation.
     *
     * @param source gives the pose at a time in seconds
     * @param allowed how far interpolation may stray, in units
     */
    Subdivider(
            DoubleFunction<Snapshot> source, IntFunction<NodeKeyReducer.Reach> reachOfBone, double allowed, float fps) {
        this.source = source;
        this.reachOfBone = reachOfBone;
        this.allowed = allowed;
        this.fps = fps;
    }

    /** The samples that are needed strictly between two, in order. */
    List<Sample> between(Sample from, Sample to) {
        if (from.time().frame() == to.time().frame()) {
            return List.of();
        }
        Sample middle = at(from, to, 0.5);
        if (isStraight(from, middle, to)) {
            return List.of();
        }
        if (to.time().seconds() - from.time().seconds() < SHORTEST_SPAN
                || !middle.time().isBetween(from.time(), to.time())) {
            return stepBetween(from, to);
        }
        List<Sample> before = between(from, middle);
        List<Sample> after = between(middle, to);
        Sample left = before.isEmpty() ? from : before.get(before.size() - 1);
        Sample right = after.isEmpty() ? to : after.get(0);
        // On the way down to a corner or a jump, most middles turn out to lie on a straight stretch.
        boolean spare = before.isEmpty() != after.isEmpty() && isStraight(left, middle, right);
        List<Sample> needed = new ArrayList<>(before);
        if (!spare) {
            needed.add(middle);
        }
        needed.addAll(after);
        return needed;
    }

    private Sample at(Sample from, Sample to, double fraction) {
        BakeTime time = from.time().toward(to.time(), fraction);
        return new Sample(time, source.apply(time.seconds()));
    }

    /** The quarters catch an S-curve, whose middle lies on the line. */
    private boolean isStraight(Sample from, Sample inner, Sample to) {
        return from.pose().order().equals(to.pose().order())
                && follows(from, inner, to)
                && follows(from, at(from, to, 0.25), to)
                && follows(from, at(from, to, 0.75), to);
    }

    private boolean follows(Sample from, Sample inner, Sample to) {
        double start = from.time().seconds();
        double span = to.time().seconds() - start;
        double fraction = span == 0 ? 0 : (inner.time().seconds() - start) / span;
        return error(from.pose(), to.pose(), fraction, inner.pose()) <= allowed;
    }

    /** Both sides of the jump within a short span, at one frame; nothing if the motion there is merely fast. */
    private List<Sample> stepBetween(Sample from, Sample to) {
        Sample before = from;
        Sample after = to;
        for (int i = 0; i < HALVINGS; i++) {
            Sample middle = at(before, after, 0.5);
            if (distance(before, middle) >= distance(middle, after)) {
                after = middle;
            } else {
                before = middle;
            }
        }
        if (distance(before, after) <= allowed) {
            return List.of();
        }
        float frame = Math.max(
                from.time().frame(),
                Math.min(to.time().frame(), BakeTime.frameOf(after.time().seconds(), fps)));
        return List.of(
                new Sample(new BakeTime(frame, before.time().seconds()), before.pose()),
                new Sample(new BakeTime(frame, after.time().seconds()), after.pose()));
    }

    private double distance(Sample one, Sample other) {
        return error(one.pose(), one.pose(), 0, other.pose());
    }

    /** It is not yet known which vertices will follow their bones and which move alone, so both must be right. */
    private double error(Snapshot from, Snapshot to, double fraction, Snapshot wanted) {
        if (!from.order().equals(wanted.order())) {
            return Double.POSITIVE_INFINITY;
        }
        double worst = 0;
        for (Map.Entry<Integer, Floats> mesh : wanted.vertices().entrySet()) {
            Floats start = Objects.requireNonNull(from.vertices().get(mesh.getKey()));
            Floats end = Objects.requireNonNull(to.vertices().get(mesh.getKey()));
            Floats truth = mesh.getValue();
            for (int i = 0; i < truth.size(); i += 2) {
                double x = start.get(i) + fraction * (end.get(i) - start.get(i));
                double y = start.get(i + 1) + fraction * (end.get(i + 1) - start.get(i + 1));
                worst = Math.max(worst, Affine.length(x - truth.get(i), y - truth.get(i + 1)));
            }
        }
        for (int bone = 0; bone < wanted.bones().size() / 6; bone++) {
            worst = Math.max(
                    worst,
                    error(from.world(bone), to.world(bone), fraction, wanted.world(bone), reachOfBone.apply(bone)));
        }
        return worst;
    }

    private static double error(Affine from, Affine to, double fraction, Affine wanted, NodeKeyReducer.Reach reach) {
        double whole = error(NodeRole.WHOLE, from, to, fraction, wanted, reach);
        if (reach.y() * (Math.abs(Matrices.shear(from)) + Math.abs(Matrices.shear(to))) < 1e-3) {
            return whole;
        }
        double x = error(NodeRole.X_AXIS, from, to, fraction, wanted, reach);
        double y = error(NodeRole.Y_AXIS, from, to, fraction, wanted, reach);
        return Math.max(whole, (x + y) / 2);
    }

    private static double error(
            NodeRole role, Affine from, Affine to, double fraction, Affine wanted, NodeKeyReducer.Reach reach) {
        Affine got = role.of(from);
        if (fraction > 0 && !from.equals(to)) {
            ShearlessTransform start = ShearlessTransform.following(ShearlessTransform.IDENTITY, got);
            ShearlessTransform end = ShearlessTransform.following(start, role.of(to));
            got = start.leadingTo(end).toward(end, fraction);
        }
        Affine truth = role.of(wanted);
        return Affine.length(got.x() - truth.x(), got.y() - truth.y())
                + reach.x() * Affine.length(got.xx() - truth.xx(), got.xy() - truth.xy())
                + reach.y() * Affine.length(got.yx() - truth.yx(), got.yy() - truth.yy());
    }
}
