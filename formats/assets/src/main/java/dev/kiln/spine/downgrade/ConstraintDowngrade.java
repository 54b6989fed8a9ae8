package dev.kiln.spine.downgrade;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.BakeLog;
import dev.kiln.spine.bake.ConstraintEdits;
import dev.kiln.spine.version.KeyEdits;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Gives each constraint the nearest settings that an older version has, or removes it if there are none. */
final class ConstraintDowngrade {
    private static final int PARTS = Constraint.Part.values().length;

    private final Rig rig;
    private final SpineVersion version;

    private ConstraintDowngrade(Rig rig, SpineVersion version) {
        this.rig = rig;
        this.version = version;
    }

    static Rig apply(Rig source, SpineVersion version, BakeLog log) {
        Predicate<Constraint> unknown = it -> !version.constraintKinds().contains(ConstraintKind.of(it))
                || it instanceof Constraint.Mapping mapping && !isPartToPart(mapping);
        source.constraints().stream().filter(unknown).forEach(log::addConstraint);
        Rig rig = ConstraintEdits.without(source, unknown);
        ConstraintDowngrade downgrade = new ConstraintDowngrade(rig, version);
        return RigEdits.withTimelines(rig, downgrade::keys)
                .withConstraints(
                        rig.constraints().stream().map(downgrade::constraint).toList());
    }

    /** Whether it does what the one kind of transform constraint before 4.3 does. */
    private static boolean isPartToPart(Constraint.Mapping mapping) {
        return mapping.localSource() == mapping.localTarget()
                && !mapping.clamp()
                && mapping.properties().stream()
                        .allMatch(from ->
                                from.targets().stream().allMatch(to -> to.part() == from.part() && to.scale() == 1));
    }

    private Constraint constraint(Constraint constraint) {
        if (constraint instanceof Constraint.Ik c && c.scaleY() == Constraint.ScaleYMode.VOLUME) {
            return new Constraint.Ik(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.target(),
                    c.mix(),
                    c.softness(),
                    c.flags(),
                    Constraint.ScaleYMode.NONE);
        } else if (constraint instanceof Constraint.Transform c) {
            return new Constraint.Transform(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.source(),
                    c.local(),
                    c.relative(),
                    c.offsets(),
                    mixes(c, c.mixes(), 1));
        } else if (constraint instanceof Constraint.Mapping c) {
            float[] offsets = c.offsets().toArray();
            c.properties()
                    .forEach(from ->
                            from.targets().forEach(to -> offsets[to.part().ordinal()] += to.offset() - from.offset()));
            return new Constraint.Transform(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.source(),
                    c.localTarget(),
                    c.additive(),
                    Floats.of(offsets),
                    mixes(c, c.mixes(), 1));
        } else if (constraint instanceof Constraint.FollowPath c) {
            return new Constraint.FollowPath(
                    c.name(),
                    c.skinRequired(),
                    c.bones(),
                    c.slot(),
                    c.positionMode(),
                    losesProportions(c) ? Constraint.FollowPath.SpacingMode.PERCENT : c.spacingMode(),
                    c.rotateMode(),
                    c.rotation(),
                    c.position(),
                    c.spacing() / spacingDivisor(c),
                    c.mixRotate(),
                    c.mixX(),
                    version.has(VersionTrait.AXIS_MIXES) ? c.mixY() : c.mixX());
        } else if (constraint instanceof Constraint.Physics c) {
            return new Constraint.Physics(
                    c.name(),
                    c.skinRequired(),
                    c.bone(),
                    c.x(),
                    c.y(),
                    c.rotate(),
                    c.scaleX(),
                    c.shearX(),
                    Constraint.ScaleYMode.NONE,
                    c.limit(),
                    c.fps(),
                    c.settings(),
                    c.globalSettings());
        }
        return constraint;
    }

    private boolean losesProportions(Constraint.FollowPath path) {
        return path.spacingMode() == Constraint.FollowPath.SpacingMode.PROPORTIONAL
                && !version.has(VersionTrait.PROPORTIONAL_SPACING);
    }

    /** Bones of one length share a proportional spacing evenly, so each gap is a percentage. */
    private int spacingDivisor(Constraint.FollowPath path) {
        int gaps = path.bones().size() - (path.rotateMode() == Constraint.FollowPath.RotateMode.TANGENT ? 1 : 0);
        return losesProportions(path) ? Math.max(1, gaps) : 1;
    }

    private Timeline keys(Timeline timeline) {
        if (!(timeline instanceof Timeline.Values it)
                || it.property().target() != Property.Target.CONSTRAINT
                || it.target() < 0) {
            return timeline;
        }
        Constraint owner = rig.constraints().get(it.target());
        UnaryOperator<Key> change =
                switch (it.property()) {
                    case PATH_SPACING ->
                        key -> KeyEdits.map(key, spacing -> spacing / spacingDivisor((Constraint.FollowPath) owner));
                    case TRANSFORM_MIX, PATH_MIX ->
                        key -> new Key(
                                key.seconds(),
                                mixes(owner, key.values(), 1),
                                key.toNext() instanceof Curve.Bezier bezier
                                        ? new Curve.Bezier(mixes(owner, bezier.handles(), 4))
                                        : key.toNext());
                    default -> key -> key;
                };
        return new Timeline.Values(
                it.property(), it.target(), it.keys().stream().map(change).toList());
    }

    /**
     * With 0 for each part that the constraint must leave alone, and in Spine 3 with each y as its x.
     *
     * @param stride 1 for mixes; 4 for their handles, whose even numbers are times
     */
    private Floats mixes(Constraint owner, Floats given, int stride) {
        float[] mixes = given.toArray();
        for (int i = 0; i < Math.min(mixes.length, PARTS * stride); i++) {
            Constraint.Part part = Constraint.Part.values()[i / stride];
            if ((part == Constraint.Part.Y || part == Constraint.Part.SCALE_Y)
                    && !version.has(VersionTrait.AXIS_MIXES)) {
                mixes[i] = mixes[i - stride];
            } else if (!drives(owner, part) && (stride == 1 || i % 2 == 1)) {
                mixes[i] = 0;
            }
        }
        return Floats.of(mixes);
    }

    /** The runtimes of Spine 3 disagree on whether a local constraint that is not relative shears, so it does not. */
    private boolean drives(Constraint owner, Constraint.Part part) {
        boolean disputed = part == Constraint.Part.SHEAR_Y && !version.has(VersionTrait.AXIS_MIXES);
        if (owner instanceof Constraint.Mapping it) {
            return !(disputed && it.localTarget() && !it.additive())
                    && it.properties().stream()
                            .anyMatch(from ->
                                    from.part() == part && !from.targets().isEmpty());
        }
        return !(disputed && owner instanceof Constraint.Transform it && it.local() && !it.relative());
    }
}
