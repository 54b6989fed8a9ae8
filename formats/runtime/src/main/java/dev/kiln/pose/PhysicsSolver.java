package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Physics.Setting;

/** Lets a bone lag behind its keys: its movement pushes springs, which are stepped at a fixed rate. */
final class PhysicsSolver extends Solver {
    /** Damping is the share of the velocity that is left after one such part of a second. */
    private static final double DAMPING_RATE = 60;

    private static final int DAMPING = Setting.DAMPING.ordinal();
    private static final int GRAVITY = Setting.GRAVITY.ordinal();
    private static final int INERTIA = Setting.INERTIA.ordinal();
    private static final int MASS = Setting.MASS.ordinal();
    private static final int MIX = Setting.MIX.ordinal();
    private static final int STRENGTH = Setting.STRENGTH.ordinal();
    private static final int WIND = Setting.WIND.ordinal();

    PhysicsState motion = new PhysicsState();
    /** A copy that {@link Sampler} restores after posing between two frames. */
    private PhysicsState saved = new PhysicsState();

    private final Constraint.Physics physics;
    private final BoneState bone;
    // The constraint's constants, as doubles, so that no frame converts them.
    private final double slideX;
    private final double slideY;
    private final double turn;
    private final double shear;
    private final double stretch;
    private final double speedLimit;
    private final double stepsPerSecond;

    private final double referenceScale;
    private final double stepSeconds;
    private final boolean smoothed;
    private final boolean rotates;
    private final boolean stretches;
    private double damping = 1;
    private double keptEachStep = 1;
    // For the frame that is being solved.
    private double mix;
    private double strength;
    private double stepPerMass;
    private double behind;

    PhysicsSolver(Pose pose, int index, Constraint.Physics physics) {
        super(pose, index, physics.bone());
        this.physics = physics;
        bone = skeleton.all[physics.bone()];
        slideX = physics.x();
        slideY = physics.y();
        turn = physics.rotate();
        shear = physics.shearX();
        stretch = physics.scaleX();
        speedLimit = physics.limit();
        stepsPerSecond = physics.fps();
        referenceScale = compiled.rig().referenceScale();
        stepSeconds = 1 / stepsPerSecond;
        smoothed = !has(Behaviour.PHYSICS_UNSMOOTHED);
        rotates = turn > 0 || shear > 0;
        stretches = stretch > 0;
    }

    void save() {
        saved.copyFrom(motion, slideX <= 0 && slideY <= 0 && !stretches);
    }

    /** Uses the saved copy up. */
    void restore() {
        PhysicsState spare = motion;
        motion = saved;
        saved = spare;
    }

    @Override
    void run() {
        mix = value(MIX);
        boolean idle = mix == 0;
        if (idle && !recomputesWhenIdle) {
            return;
        }
        skeleton.require(bone);
        if (!idle) {
            simulate();
            show();
            skeleton.worldEdited(bone);
        }
        skeleton.invalidateBelow(bone);
    }

    private void simulate() {
        double behindBefore = behind();
        double farthest = speedLimit * motion.elapsed;
        motion.unspent += motion.elapsed;
        motion.elapsed = 0;
        double leftX = motion.inputX - bone.x;
        double leftY = motion.inputY - bone.y;
        motion.inputX = bone.x;
        motion.inputY = bone.y;
        if (motion.fresh) {
            motion.fresh = false;
            return;
        }
        int steps = 0;
        for (; motion.unspent >= stepSeconds; steps++) {
            motion.unspent -= stepSeconds;
        }
        behind = behind();
        strength = value(STRENGTH);
        stepPerMass = value(MASS) == 0 ? 0 : stepSeconds / value(MASS);
        if (damping != value(DAMPING)) {
            damping = value(DAMPING);
            keptEachStep = StrictMath.pow(Math.max(0, damping), DAMPING_RATE * stepSeconds);
        }
        if (slideX > 0) {
            bone.x += slide(motion.x, leftX, farthest, value(WIND), steps) * slideX;
        }
        if (slideY > 0) {
            bone.y += slide(motion.y, leftY, farthest, -value(GRAVITY), steps) * slideY;
        }
        if (rotates || stretches) {
            double draggedX = SolverMath.clamp(motion.outputX - bone.x, -farthest, farthest);
            double draggedY = SolverMath.clamp(motion.outputY - bone.y, -farthest, farthest);
            swing(draggedX, draggedY, behindBefore, steps);
        }
    }

    /** Returns how far the origin is shifted along one axis. */
    private double slide(Spring spring, double leftBehind, double farthest, double force, int steps) {
        spring.offset += SolverMath.clamp(leftBehind * value(INERTIA), -farthest, farthest);
        spring.beginSteps();
        for (int i = 0; i < steps; i++) {
            step(spring, force * referenceScale);
        }
        return spring.shown(behind) * mix;
    }

    /** The tip tries to stay where it was while the origin is dragged, which turns and stretches the bone. */
    private void swing(double draggedX, double draggedY, double behindBefore, int steps) {
        double gain = rotates ? Math.toDegrees((turn + shear) * mix) : 0;
        if (rotates) {
            double toOldTip = bone.angleTo(draggedX + motion.tipX, draggedY + motion.tipY);
            double residual = toOldTip - gain * motion.angle.shown(behindBefore);
            motion.angle.offset -= Math.toRadians(Angles.wrap(-residual)) * value(INERTIA);
        }
        motion.angle.beginSteps();
        if (stretches || value(WIND) != 0 || value(GRAVITY) != 0) {
            stepAlongBone(draggedX, draggedY, gain, behindBefore, steps);
            return;
        }
        for (int i = 0; i < steps; i++) {
            step(motion.angle, 0);
        }
    }

    /** The steps of a bone that stretches or that forces push, both of which depend on its direction. */
    private void stepAlongBone(double draggedX, double draggedY, double gain, double behindBefore, int steps) {
        double keyedAngle = bone.angle(Axis.X);
        double direction = keyedAngle + gain * motion.angle.shown(behindBefore);
        double worldLength = bone.length * bone.length(Axis.X) - (rotates ? 0 : motion.scale.lag(behindBefore));
        if (stretches && worldLength > 0) {
            double along = draggedX * Angles.cos(direction) + draggedY * Angles.sin(direction);
            motion.scale.offset += along * value(INERTIA) / worldLength;
        }
        motion.scale.beginSteps();
        double wind = value(WIND);
        double gravity = value(GRAVITY);
        for (int i = 0; i < steps; i++) {
            double cos = Angles.cos(direction);
            double sin = Angles.sin(direction);
            if (stretches) {
                step(motion.scale, wind * cos - gravity * sin);
            }
            if (rotates) {
                step(motion.angle, -(wind * sin + gravity * cos) * bone.length / referenceScale);
            }
            direction = keyedAngle + gain * motion.angle.offset;
        }
    }

    private void step(Spring spring, double force) {
        spring.step(force, strength, stepPerMass, stepSeconds, keptEachStep);
    }

    /** How much of the latest step smoothing still holds back. */
    private double behind() {
        return smoothed && motion.unspent < stepSeconds ? 1 - motion.unspent * stepsPerSecond : 0;
    }

    private void show() {
        motion.outputX = bone.x;
        motion.outputY = bone.y;
        if (rotates) {
            double degrees = Math.toDegrees(motion.angle.shown(behind)) * mix;
            if (shear == 0) {
                bone.turn(degrees * turn);
            } else {
                bone.turn(Axis.X, degrees * (turn + shear));
                bone.turn(Axis.Y, degrees * turn);
            }
        }
        if (stretches) {
            double factor = 1 + motion.scale.shown(behind) * mix * stretch;
            bone.scale(Axis.X, factor);
            bone.scale(Axis.Y, thickness(factor));
        }
        motion.tipX = bone.length * bone.a;
        motion.tipY = bone.length * bone.c;
    }

    private double thickness(double factor) {
        double size = Math.abs(factor);
        return switch (physics.scaleY()) {
            case NONE -> 1;
            case UNIFORM -> factor;
            // As in Spine, it is linear below 0.7, so that a bone squashed flat stays finitely thick.
            case VOLUME -> size < 0.7 ? 4 - 3.67347 * size : 1 / size;
        };
    }
}
