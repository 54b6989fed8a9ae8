package dev.kiln.diff;

import dev.kiln.compare.SampleTimes;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Plays two versions of a rig, and finds where vertices and bones lie furthest apart. */
final class Movement {
    private static final int MOST_SAMPLES = 600;

    /**
     * The largest distance, in units.
     *
     * @param skin its index in the new rig; -1 for the default skin alone
     */
    record Peak(double units, double seconds, int skin) {}

    private final RigNames before;
    private final RigNames after;
    private final CompiledRig newRig;
    private final int[] newBones;

    Movement(RigNames before, RigNames after) {
        this.before = before;
        this.after = after;
        newRig = CompiledRig.of(after.rig);
        newBones = RigNames.indexesIn(before.bones, after.bones);
    }

    /** What an animation's keys alone account for: both versions of it are played on the new rig, in every skin. */
    Peak ofKeys(Animation old, Animation fresh, double keyTime) {
        Animation earlier = onNewRig(old, fresh);
        double[] times = times(old, fresh, keyTime);
        int[] bones = IntStream.range(0, after.bones.size()).toArray();
        int[] slots = IntStream.range(0, after.slots.size()).toArray();
        Peak peak = new Peak(0, keyTime, -1);
        for (int skin = -1; skin < after.skins.size(); skin++) {
            List<Skin> worn = skin < 0 ? List.of() : List.of(after.rig.skins().get(skin));
            Sampler first = new Sampler(newRig, worn);
            Sampler second = new Sampler(newRig, worn);
            float[][] points = new float[2][2 * newRig.mostVertices()];
            for (double seconds : times) {
                double units = distance(first.at(earlier, seconds), second.at(fresh, seconds), bones, slots, points);
                peak = units > peak.units + Trait.RATIO_SLACK ? new Peak(units, seconds, skin) : peak;
            }
        }
        return peak;
    }

    /** With each rig playing its own animation, in its default skin. */
    Peak ofRigs(CompiledRig oldRig, Animation old, Animation fresh) {
        int[] slots = RigNames.indexesIn(before.slots, after.slots);
        Sampler first = new Sampler(oldRig, List.of());
        Sampler second = new Sampler(newRig, List.of());
        float[][] points = new float[2][2 * Math.max(oldRig.mostVertices(), newRig.mostVertices())];
        Peak peak = new Peak(0, 0, -1);
        for (double seconds : times(old, fresh, 0)) {
            double units = distance(first.at(old, seconds), second.at(fresh, seconds), newBones, slots, points);
            peak = units > peak.units + Trait.RATIO_SLACK ? new Peak(units, seconds, -1) : peak;
        }
        return peak;
    }

    private static double[] times(Animation old, Animation fresh, double keyTime) {
        double[] dense = SampleTimes.dense(old, fresh);
        int stride = 1 + dense.length / MOST_SAMPLES;
        DoubleStream some =
                IntStream.range(0, dense.length).filter(at -> at % stride == 0).mapToDouble(at -> dense[at]);
        return DoubleStream.concat(
                        some.filter(it -> Math.abs(it - keyTime) > Trait.TIME_SLACK), DoubleStream.of(keyTime))
                .sorted()
                .toArray();
    }

    /** The arrays give, for each bone and slot of the first pose, its index in the second, or -1. */
    private static double distance(Pose first, Pose second, int[] bones, int[] slots, float[][] points) {
        double worst = 0;
        for (int bone = 0; bone < bones.length; bone++) {
            int other = bones[bone];
            if (other >= 0 && first.isActive(bone) && second.isActive(other)) {
                double dx = first.x(bone) - second.x(other);
                double dy = first.y(bone) - second.y(other);
                double length = second.rig().bones().get(other).length();
                double tipX = dx + length * (first.a(bone) - second.a(other));
                double tipY = dy + length * (first.c(bone) - second.c(other));
                worst = Math.max(worst, Math.max(dx * dx + dy * dy, tipX * tipX + tipY * tipY));
            }
        }
        for (int slot = 0; slot < slots.length; slot++) {
            int count = slots[slot] < 0 ? 0 : first.worldVertices(slot, points[0]);
            if (count > 0 && count == second.worldVertices(slots[slot], points[1])) {
                for (int at = 0; at < 2 * count; at += 2) {
                    double dx = points[0][at] - points[1][at];
                    double dy = points[0][at + 1] - points[1][at + 1];
                    worst = Math.max(worst, dx * dx + dy * dy);
                }
            }
        }
        return Double.isFinite(worst) ? Math.sqrt(worst) : 0;
    }

    /** The new animation with the old one's motion, on the parts that both versions have. */
    private Animation onNewRig(Animation old, Animation fresh) {
        int[] newConstraints = RigNames.indexesIn(before.constraints, after.constraints);
        int[] oldBones = RigNames.indexesIn(after.bones, before.bones);
        int[] oldConstraints = RigNames.indexesIn(after.constraints, before.constraints);
        List<Timeline> timelines = new ArrayList<>();
        for (Timeline timeline : fresh.timelines()) {
            if (retargeted(timeline, after, before, oldBones, oldConstraints) == null) {
                timelines.add(timeline);
            }
        }
        for (Timeline timeline : old.timelines()) {
            Timeline moved = retargeted(timeline, before, after, newBones, newConstraints);
            if (moved != null) {
                timelines.add(moved);
            }
        }
        return new Animation(fresh.name(), old.duration(), old.frameRate(), timelines);
    }

    /** A timeline that moves something, for the other version of the rig; null if it moves nothing there. */
    private static @Nullable Timeline retargeted(
            Timeline timeline, RigNames from, RigNames to, int[] bones, int[] constraints) {
        if (timeline instanceof Timeline.Values values && values.property().target() != Property.Target.SLOT) {
            if (values.target() == Timeline.ALL_PHYSICS) {
                return values;
            }
            boolean ofBone = values.property().target() == Property.Target.BONE;
            int target = ofBone ? bones[values.target()] : sameKind(values.target(), from, to, constraints);
            return target < 0 ? null : new Timeline.Values(values.property(), target, values.keys());
        }
        if (timeline instanceof Timeline.IkValues ik) {
            int target = sameKind(ik.constraint(), from, to, constraints);
            return target < 0 ? null : new Timeline.IkValues(target, ik.keys(), ik.flags());
        }
        if (timeline instanceof Timeline.Inherits inherits && bones[inherits.bone()] >= 0) {
            return new Timeline.Inherits(bones[inherits.bone()], inherits.keys());
        }
        return timeline instanceof Timeline.Deform deform ? retargeted(deform, from, to) : null;
    }

    private static int sameKind(int constraint, RigNames from, RigNames to, int[] constraints) {
        int other = constraints[constraint];
        ConstraintKind kind = ConstraintKind.of(from.rig.constraints().get(constraint));
        return other >= 0 && kind == ConstraintKind.of(to.rig.constraints().get(other)) ? other : -1;
    }

    private static @Nullable Timeline retargeted(Timeline.Deform deform, RigNames from, RigNames to) {
        PartName entry = from.entry(deform.attachment());
        int size = deformSize(from.rig, from.rig.entry(deform.attachment()).attachment());
        int skin = to.skins.indexOf(entry.scope().get(0));
        for (int at = 0; skin >= 0 && at < to.rig.skins().get(skin).entries().size(); at++) {
            AttachmentRef ref = new AttachmentRef(skin, at);
            if (to.entry(ref).equals(entry)
                    && deformSize(to.rig, to.rig.entry(ref).attachment()) == size) {
                return new Timeline.Deform(ref, deform.keys());
            }
        }
        return null;
    }

    /** How many numbers a deform key of the attachment has. */
    static int deformSize(Rig rig, Attachment attachment) {
        Vertices vertices = rig.verticesOf(attachment);
        return vertices == null ? 0 : vertices.positions().size();
    }
}
