package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Physics.Setting;

/** Lets a bone lag behind its keys: its movement pushes springs, which are stepped at a fixed rate. */
final class PhysicsSolver extends Solver {
    /** Damping is the share of the velocity that is left after one such part of a second. */
    private static final double DAMPING_RATE = 60;

    final PhysicsState motion = new PhysicsState();
    /** A copy that {@link Sampler} restores after posing between two frames. */
    final PhysicsState saved = new PhysicsState();

    private final Constraint.Physics physics;
    private final BoneState bone;
    private final BoneState[] bones;
    private final double referenceScale;
    private final double stepSeconds;
    private final boolean smoothed;
    private final boolean rotates;
    private double damping = 1;
    private double keptEachStep = 1;

    PhysicsSolver(Pose pose, int index, Constraint.Physics physics) {
        super(pose, index, physics.bone());
        this.physics = physics;
        bone = skeleton.all[physics.bone()];
        bones = new BoneState[] {bone};
        referenceScale = compiled.rig().referenceScale();
        stepSeconds = 1.0 / physics.fps();
        smoothed = !has(Behaviour.PHYSICS_UNSMOOTHED);
        rotates = physics.rotate() > 0 || physics.shearX() > 0;
    }

    private double setting(Setting setting) {
        return value(setting.ordinal());
    }

    @Override
    void run() {
        boolean idle = setting(Setting.MIX) == 0;
        if (idle && !recomputesWhenIdle) {
            return;
        }
        skeleton.require(bone);
        if (!idle) {
            simulate();
            show();
            skeleton.worldEdited(bone);
        }
        skeleton.invalidateBelow(bones);
    }

    private void simulate() {
        double behindBefore = behind();
        double farthest = physics.limit() * motion.elapsed;
        motion.unspent += motion.elapsed;
        motion.elapsed = 0;
        double inertia = setting(Setting.INERTIA);
        double leftX = SolverMath.clamp((motion.inputX - bone.x) * inertia, -farthest, farthest);
        double leftY = SolverMath.clamp((motion.inputY - bone.y) * inertia, -farthest, farthest);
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
        if (damping != setting(Setting.DAMPING)) {
            damping = setting(Setting.DAMPING);
            keptEachStep = StrictMath.pow(Math.max(0, damping), DAMPING_RATE * stepSeconds);
        }
        bone.x += slide(motion.x, physics.x(), leftX, setting(Setting.WIND), steps);
        bone.y += slide(motion.y, physics.y(), leftY, -setting(Setting.GRAVITY), steps);
        if (rotates || physics.scaleX() > 0) {
            double draggedX = SolverMath.clamp(motion.outputX - bone.x, -farthest, farthest);
            double draggedY = SolverMath.clamp(motion.outputY - bone.y, -farthest, farthest);
            swing(draggedX, draggedY, behindBefore, steps);
        }
    }

    /** Returns how far the origin is shifted along one axis. */
    private double slide(Spring spring, double amount, double leftBehind, double force, int steps) {
        if (amount <= 0) {
            return 0;
        }
        spring.offset += leftBehind;
        spring.beginSteps();
        for (int i = 0; i < steps; i++) {
            step(spring, force * referenceScale);
        }
        return spring.shown(behind()) * setting(Setting.MIX) * amount;
    }

    /** The tip tries to stay where it was while the origin is dragged, which turns and stretches the bone. */
    private void swing(double draggedX, double draggedY, double behindBefore, int steps) {
        double keyedAngle = bone.angle(Axis.X);
        double gain = rotates ? Math.toDegrees((physics.rotate() + physics.shearX()) * setting(Setting.MIX)) : 0;
        if (rotates) {
            double toOldTip = Angles.of(draggedX + motion.tipX, draggedY + motion.tipY);
            double residual = toOldTip - keyedAngle - gain * motion.angle.shown(behindBefore);
            motion.angle.offset -= Math.toRadians(Angles.wrap(-residual)) * setting(Setting.INERTIA);
        }
        double direction = keyedAngle + gain * motion.angle.shown(behindBefore);
        double worldLength = bone.length * bone.length(Axis.X) - (rotates ? 0 : motion.scale.lag(behindBefore));
        if (physics.scaleX() > 0 && worldLength > 0) {
            double along = draggedX * Angles.cos(direction) + draggedY * Angles.sin(direction);
            motion.scale.offset += along * setting(Setting.INERTIA) / worldLength;
        }
        motion.angle.beginSteps();
        motion.scale.beginSteps();
        double wind = setting(Setting.WIND);
        double gravity = setting(Setting.GRAVITY);
        for (int i = 0; i < steps; i++) {
            double cos = Angles.cos(direction);
            double sin = Angles.sin(direction);
            if (physics.scaleX() > 0) {
                step(motion.scale, wind * cos - gravity * sin);
            }
            if (rotates) {
                step(motion.angle, -(wind * sin + gravity * cos) * bone.length / referenceScale);
            }
            direction = keyedAngle + gain * motion.angle.offset;
        }
    }

    private void step(Spring spring, double force) {
        spring.step(force, setting(Setting.STRENGTH), setting(Setting.MASS), stepSeconds, keptEachStep);
    }

    /** How much of the latest step smoothing still holds back. */
    private double behind() {
        return smoothed ? Math.max(0, 1 - motion.unspent / stepSeconds) : 0;
    }

    private void show() {
        motion.outputX = bone.x;
        motion.outputY = bone.y;
        double mix = setting(Setting.MIX);
        if (rotates) {
            double degrees = Math.toDegrees(motion.angle.shown(behind())) * mix;
            bone.turn(Axis.X, degrees * (physics.rotate() + physics.shearX()));
            bone.turn(Axis.Y, degrees * physics.rotate());
        }
        if (physics.scaleX() > 0) {
            double factor = 1 + motion.scale.shown(behind()) * mix * physics.scaleX();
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
