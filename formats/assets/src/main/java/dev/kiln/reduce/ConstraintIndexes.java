package dev.kiln.reduce;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Ints;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/** Changes the indexes by which a constraint names other parts of its rig. */
final class ConstraintIndexes {
    private ConstraintIndexes() {}

    static Constraint renumbered(
            Constraint constraint, IntUnaryOperator bone, IntUnaryOperator slot, IntUnaryOperator animation) {
        UnaryOperator<Ints> bones = all -> Ints.of(all.stream().map(bone).toArray());
        if (constraint instanceof Constraint.Ik c) {
            return new Constraint.Ik(
                    c.name(),
                    c.skinRequired(),
                    bones.apply(c.bones()),
                    bone.applyAsInt(c.target()),
                    c.mix(),
                    c.softness(),
                    c.flags(),
                    c.scaleY());
        } else if (constraint instanceof Constraint.Transform c) {
            return new Constraint.Transform(
                    c.name(),
                    c.skinRequired(),
                    bones.apply(c.bones()),
                    bone.applyAsInt(c.source()),
                    c.local(),
                    c.relative(),
                    c.offsets(),
                    c.mixes());
        } else if (constraint instanceof Constraint.Mapping c) {
            return new Constraint.Mapping(
                    c.name(),
                    c.skinRequired(),
                    bones.apply(c.bones()),
                    bone.applyAsInt(c.source()),
                    c.localSource(),
                    c.localTarget(),
                    c.additive(),
                    c.clamp(),
                    c.offsets(),
                    c.mixes(),
                    c.properties());
        } else if (constraint instanceof Constraint.FollowPath c) {
            return path(c, bones.apply(c.bones()), slot.applyAsInt(c.slot()));
        } else if (constraint instanceof Constraint.Physics c) {
            return physics(c, bone.applyAsInt(c.bone()));
        }
        Constraint.Slider c = (Constraint.Slider) constraint;
        Constraint.Slider.Driver old = c.driver();
        Constraint.Slider.Driver driver = old == null
                ? null
                : new Constraint.Slider.Driver(
                        bone.applyAsInt(old.bone()), old.part(), old.local(), old.from(), old.to(), old.scale());
        return new Constraint.Slider(
                c.name(),
                c.skinRequired(),
                animation.applyAsInt(c.animation()),
                c.mix(),
                c.additive(),
                c.loop(),
                c.time(),
                driver);
    }

    private static Constraint path(Constraint.FollowPath c, Ints bones, int slot) {
        return new Constraint.FollowPath(
                c.name(),
                c.skinRequired(),
                bones,
                slot,
                c.positionMode(),
                c.spacingMode(),
                c.rotateMode(),
                c.rotation(),
                c.position(),
                c.spacing(),
                c.mixRotate(),
                c.mixX(),
                c.mixY());
    }

    private static Constraint physics(Constraint.Physics c, int bone) {
        return new Constraint.Physics(
                c.name(),
                c.skinRequired(),
                bone,
                c.x(),
                c.y(),
                c.rotate(),
                c.scaleX(),
                c.shearX(),
                c.scaleY(),
                c.limit(),
                c.fps(),
                c.settings(),
                c.globalSettings());
    }
}
