package dev.kiln.rig;

import dev.kiln.diagnostic.Rule;

/** The constraints' part of {@link RigIntegrity}. */
final class ConstraintIntegrity {
    /** Editors offer up to 255. Each step costs time, so an absurd rate would all but hang a sampler. */
    private static final int MOST_PHYSICS_FPS = 1000;

    private static final int PARTS = Constraint.Part.values().length;

    private ConstraintIntegrity() {}

    static void check(Rig rig, IntegrityScope whole) {
        for (Constraint constraint : rig.constraints()) {
            IntegrityScope subject = whole.part("constraint", constraint.name(), constraint);
            if (constraint instanceof Constraint.Ik ik) {
                checkIk(rig, ik, subject);
            } else if (constraint instanceof Constraint.Transform transform) {
                checkDriven(rig, transform.bones(), transform.source(), subject);
                checkParts(transform.offsets(), transform.mixes(), subject);
            } else if (constraint instanceof Constraint.Mapping mapping) {
                checkMapping(rig, mapping, subject);
            } else if (constraint instanceof Constraint.FollowPath path) {
                subject.refersToAll("bone", path.bones(), rig.bones());
                subject.refersTo("slot", path.slot(), rig.slots());
                subject.finite("settings", path.rotation(), path.position(), path.spacing());
                subject.finite("mixes", path.mixRotate(), path.mixX(), path.mixY());
            } else if (constraint instanceof Constraint.Physics physics) {
                checkPhysics(rig, physics, subject);
            } else {
                checkSlider(rig, (Constraint.Slider) constraint, subject);
            }
        }
    }

    private static void checkIk(Rig rig, Constraint.Ik ik, IntegrityScope subject) {
        int count = ik.bones().size();
        if (count < 1 || count > 2) {
            subject.fault(
                    Rule.CONSTRAINT_INVALID,
                    "has " + count + " bones, but IK moves one or two",
                    "List one bone, or a parent and its child.");
        }
        checkDriven(rig, ik.bones(), ik.target(), subject);
        if (count == 2 && ik.bones().get(0) == ik.bones().get(1)) {
            subject.fault(Rule.CONSTRAINT_INVALID, "lists one bone twice", "List a parent and its child.");
        }
        subject.finite("settings", ik.mix(), ik.softness());
    }

    private static void checkDriven(Rig rig, Ints bones, int target, IntegrityScope subject) {
        subject.refersToAll("bone", bones, rig.bones());
        subject.refersTo("target bone", target, rig.bones());
    }

    private static void checkParts(Floats offsets, Floats mixes, IntegrityScope subject) {
        subject.size(Rule.CONSTRAINT_INVALID, "offsets", offsets.size(), PARTS);
        subject.size(Rule.CONSTRAINT_INVALID, "mixes", mixes.size(), PARTS);
        subject.finite("offsets", offsets);
        subject.finite("mixes", mixes);
    }

    private static void checkMapping(Rig rig, Constraint.Mapping mapping, IntegrityScope subject) {
        checkDriven(rig, mapping.bones(), mapping.source(), subject);
        checkParts(mapping.offsets(), mapping.mixes(), subject);
        for (Constraint.Mapping.From from : mapping.properties()) {
            subject.finite("properties", from.offset());
            for (Constraint.Mapping.To to : from.targets()) {
                subject.finite("properties", to.offset(), to.max(), to.scale());
            }
        }
    }

    private static void checkPhysics(Rig rig, Constraint.Physics physics, IntegrityScope subject) {
        subject.refersTo("bone", physics.bone(), rig.bones());
        if (physics.fps() < 1 || physics.fps() > MOST_PHYSICS_FPS) {
            subject.fault(
                    Rule.CONSTRAINT_INVALID,
                    "takes " + physics.fps() + " physics steps a second",
                    "Set its fps between 1 and " + MOST_PHYSICS_FPS + ".");
        }
        int settings = Constraint.Physics.Setting.values().length;
        subject.size(Rule.CONSTRAINT_INVALID, "settings", physics.settings().size(), settings);
        subject.finite("settings", physics.settings());
        subject.finite("amounts", physics.x(), physics.y(), physics.rotate(), physics.scaleX(), physics.shearX());
        subject.finite("limit", physics.limit());
    }

    /** A slider's animation only sets the values of other sliders and never runs them, so sliders cannot recurse. */
    private static void checkSlider(Rig rig, Constraint.Slider slider, IntegrityScope subject) {
        subject.refersTo("animation", slider.animation(), rig.animations());
        subject.finite("settings", slider.mix(), slider.time());
        Constraint.Slider.Driver driver = slider.driver();
        if (driver != null) {
            subject.refersTo("bone", driver.bone(), rig.bones());
            subject.finite("settings", driver.from(), driver.to(), driver.scale());
        }
    }
}
