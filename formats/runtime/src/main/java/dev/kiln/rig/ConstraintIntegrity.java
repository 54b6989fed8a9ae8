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
            IntegrityScope scope = whole.part("constraint", constraint.name(), constraint);
            if (constraint instanceof Constraint.Ik ik) {
                checkIk(rig, ik, scope);
            } else if (constraint instanceof Constraint.Transform transform) {
                checkDriven(rig, transform.bones(), transform.source(), scope);
                checkParts(transform.offsets(), transform.mixes(), scope);
            } else if (constraint instanceof Constraint.Mapping mapping) {
                checkMapping(rig, mapping, scope);
            } else if (constraint instanceof Constraint.FollowPath path) {
                scope.refersToAll("bone", path.bones(), rig.bones());
                scope.refersTo("slot", path.slot(), rig.slots());
                scope.finite("settings", path.rotation(), path.position(), path.spacing());
                scope.finite("mixes", path.mixRotate(), path.mixX(), path.mixY());
            } else if (constraint instanceof Constraint.Physics physics) {
                checkPhysics(rig, physics, scope);
            } else {
                checkSlider(rig, (Constraint.Slider) constraint, scope);
            }
        }
    }

    private static void checkIk(Rig rig, Constraint.Ik ik, IntegrityScope scope) {
        int count = ik.bones().size();
        if (count < 1 || count > 2) {
            scope.fault(
                    Rule.CONSTRAINT_INVALID,
                    "has " + count + " bones, but IK moves one or two",
                    "List one bone, or a parent and its child.");
        }
        checkDriven(rig, ik.bones(), ik.target(), scope);
        if (count == 2 && ik.bones().get(0) == ik.bones().get(1)) {
            scope.fault(Rule.CONSTRAINT_INVALID, "lists one bone twice", "List a parent and its child.");
        }
        scope.finite("settings", ik.mix(), ik.softness());
    }

    private static void checkDriven(Rig rig, Ints bones, int target, IntegrityScope scope) {
        scope.refersToAll("bone", bones, rig.bones());
        scope.refersTo("target bone", target, rig.bones());
    }

    private static void checkParts(Floats offsets, Floats mixes, IntegrityScope scope) {
        scope.size(Rule.CONSTRAINT_INVALID, "offsets", offsets.size(), PARTS);
        scope.size(Rule.CONSTRAINT_INVALID, "mixes", mixes.size(), PARTS);
        scope.finite("offsets", offsets);
        scope.finite("mixes", mixes);
    }

    private static void checkMapping(Rig rig, Constraint.Mapping mapping, IntegrityScope scope) {
        checkDriven(rig, mapping.bones(), mapping.source(), scope);
        checkParts(mapping.offsets(), mapping.mixes(), scope);
        for (Constraint.Mapping.From from : mapping.properties()) {
            scope.finite("properties", from.offset());
            for (Constraint.Mapping.To to : from.targets()) {
                scope.finite("properties", to.offset(), to.max(), to.scale());
            }
        }
    }

    private static void checkPhysics(Rig rig, Constraint.Physics physics, IntegrityScope scope) {
        scope.refersTo("bone", physics.bone(), rig.bones());
        if (physics.fps() < 1 || physics.fps() > MOST_PHYSICS_FPS) {
            scope.fault(
                    Rule.CONSTRAINT_INVALID,
                    "takes " + physics.fps() + " physics steps a second",
                    "Set its fps between 1 and " + MOST_PHYSICS_FPS + ".");
        }
        int settings = Constraint.Physics.Setting.values().length;
        scope.size(Rule.CONSTRAINT_INVALID, "settings", physics.settings().size(), settings);
        scope.finite("settings", physics.settings());
        scope.finite("amounts", physics.x(), physics.y(), physics.rotate(), physics.scaleX(), physics.shearX());
        scope.finite("limit", physics.limit());
    }

    /** A slider's animation only sets the values of other sliders and never runs them, so sliders cannot recurse. */
    private static void checkSlider(Rig rig, Constraint.Slider slider, IntegrityScope scope) {
        scope.refersTo("animation", slider.animation(), rig.animations());
        scope.finite("settings", slider.mix(), slider.time());
        Constraint.Slider.Driver driver = slider.driver();
        if (driver != null) {
            scope.refersTo("bone", driver.bone(), rig.bones());
            scope.finite("settings", driver.from(), driver.to(), driver.scale());
        }
    }
}
