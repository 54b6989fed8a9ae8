package dev.kiln.spine.upgrade;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.version.KeyEdits;
import dev.kiln.spine.version.LegacyKeys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Gives each constraint the settings with which a newer version does what its own did. */
final class ConstraintUpgrade {
    private final Rig rig;
    private final Set<Behaviour> lost;
    /** For each path constraint whose position became a percentage, the length that it is a percentage of. */
    private final Map<Integer, Float> pathLengths = new HashMap<>();

    private ConstraintUpgrade(Rig rig, Set<Behaviour> lost) {
        this.rig = rig;
        this.lost = lost;
    }

    /** {@code lost} holds the rig's behaviours that the newer version lacks. */
    static Rig apply(Rig rig, Set<Behaviour> lost, boolean toMappings) {
        ConstraintUpgrade upgrade = new ConstraintUpgrade(rig, lost);
        List<Constraint> constraints = new ArrayList<>();
        for (Constraint constraint : rig.constraints()) {
            int index = constraints.size();
            if (constraint instanceof Constraint.Ik ik) {
                constraints.add(upgrade.ik(ik));
            } else if (constraint instanceof Constraint.Transform old) {
                Constraint.Transform transform = upgrade.transform(old);
                constraints.add(toMappings ? upgrade.mapping(transform, index) : transform);
            } else if (constraint instanceof Constraint.FollowPath path) {
                constraints.add(upgrade.path(path, index));
            } else {
                constraints.add(constraint);
            }
        }
        return RigEdits.withTimelines(rig.withConstraints(constraints), upgrade::positionKeys);
    }

    /** "Uniform" used to do nothing to a chain of two bones. */
    private Constraint ik(Constraint.Ik ik) {
        if (ik.bones().size() < 2 || !lost.contains(Behaviour.IK_STRETCHES_X_ONLY)) {
            return ik;
        }
        return new Constraint.Ik(
                ik.name(),
                ik.skinRequired(),
                ik.bones(),
                ik.target(),
                ik.mix(),
                ik.softness(),
                ik.flags(),
                Constraint.ScaleYMode.NONE);
    }

    /** A local angle used to be approached the short way. Whole turns in the offset keep it so near the setup pose. */
    private Constraint.Transform transform(Constraint.Transform it) {
        if (!it.local()
                || it.relative()
                || it.bones().isEmpty()
                || !lost.contains(Behaviour.TRANSFORM_WRAPS_LOCAL_ANGLES)) {
            return it;
        }
        float[] offsets = it.offsets().toArray();
        int rotate = Constraint.Part.ROTATE.ordinal();
        double gap = rig.bones().get(it.source()).setup().rotation()
                + (double) offsets[rotate]
                - rig.bones().get(it.bones().get(0)).setup().rotation();
        offsets[rotate] += (float) (LegacyKeys.wrap(gap) - gap);
        return new Constraint.Transform(
                it.name(), it.skinRequired(), it.bones(), it.source(), true, false, Floats.of(offsets), it.mixes());
    }

    /** Each part that is ever mixed in is mapped to itself. */
    private Constraint mapping(Constraint.Transform it, int index) {
        List<Constraint.Mapping.From> properties = Arrays.stream(Constraint.Part.values())
                .filter(part -> it.mixes().get(part.ordinal()) != 0 || isKeyedOn(index, part.ordinal()))
                .map(part -> new Constraint.Mapping.From(part, 0, List.of(new Constraint.Mapping.To(part, 0, 1, 1))))
                .toList();
        return new Constraint.Mapping(
                it.name(),
                it.skinRequired(),
                it.bones(),
                it.source(),
                it.local(),
                it.local(),
                it.relative(),
                false,
                it.offsets(),
                it.mixes(),
                properties);
    }

    private boolean isKeyedOn(int constraint, int channel) {
        return rig.animations().stream()
                .flatMap(animation -> animation.timelines().stream())
                .flatMap(timeline -> timeline instanceof Timeline.Values values
                                && values.property() == Property.TRANSFORM_MIX
                                && values.target() == constraint
                        ? values.keys().stream()
                        : Stream.empty())
                .anyMatch(key -> key.values().get(channel) != 0
                        || (key.toNext() instanceof Curve.Bezier bezier
                                && (bezier.handles().get(4 * channel + 1) != 0
                                        || bezier.handles().get(4 * channel + 3) != 0)));
    }

    /** A fixed position used to stretch with a constant-speed path, which is what a percentage does. */
    private Constraint path(Constraint.FollowPath it, int index) {
        if (it.positionMode() != Constraint.FollowPath.PositionMode.FIXED
                || !lost.contains(Behaviour.PATH_STRETCHES_FIXED_POSITION)) {
            return it;
        }
        List<Float> lengths = rig.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .filter(entry -> entry.slot() == it.slot() && entry.attachment() instanceof Attachment.Spline)
                .map(entry -> stretchingLength((Attachment.Spline) entry.attachment()))
                .distinct()
                .toList();
        if (lengths.size() != 1 || lengths.get(0) <= 0) {
            return it;
        }
        pathLengths.put(index, lengths.get(0));
        return new Constraint.FollowPath(
                it.name(),
                it.skinRequired(),
                it.bones(),
                it.slot(),
                Constraint.FollowPath.PositionMode.PERCENT,
                it.spacingMode(),
                it.rotateMode(),
                it.rotation(),
                it.position() / lengths.get(0),
                it.spacing(),
                it.mixRotate(),
                it.mixX(),
                it.mixY());
    }

    /** The stored length of a constant-speed path; 0 for any other. */
    private static float stretchingLength(Attachment.Spline spline) {
        int curves = spline.lengths().size() - (spline.closed() ? 0 : 1);
        return spline.constantSpeed() && curves > 0 ? spline.lengths().get(curves - 1) : 0;
    }

    private Timeline positionKeys(Timeline timeline) {
        if (timeline instanceof Timeline.Values values && values.property() == Property.PATH_POSITION) {
            Float length = pathLengths.get(values.target());
            if (length != null) {
                List<Key> keys = values.keys().stream()
                        .map(key -> KeyEdits.map(key, position -> position / length))
                        .toList();
                return new Timeline.Values(Property.PATH_POSITION, values.target(), keys);
            }
        }
        return timeline;
    }
}
