package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Physics.Setting;

/** Lets a bone lag behind its keys: its movement pushes springs, which are stepped at a fixed rate. */
final class PhysicsSolver extends Solver {
    /** Damping is the share of the velocity that is left after one such part of a second. */
    private static final double DAMPING_RATE = 60;

    final PhysicsState memory = new PhysicsState();
    /** For a caller that tries a frame and then takes it back. */
    final PhysicsState saved = new PhysicsState();

    private final Constraint.Physics physics;
    private final BoneState bone;
    private final BoneState[] bones;
    private final double referenceScale;
    private final double stepSeconds;
    private final boolean smoothed;
    private final boolean turns;
    private double damping = 1;
    private double keptEachStep = 1;

    PhysicsSolver(Site site, Constraint.Physics physics) {
        super(site);
        this.physics = physics;
        bone = joints.all[physics.bone()];
        bones = new BoneState[] {bone};
        referenceScale = site.compiled().rig().referenceScale();
        stepSeconds = 1.0 / physics.fps();
        smoothed = !site.has(Behaviour.PHYSICS_UNSMOOTHED);
        turns = physics.rotate() > 0 || physics.shearX() > 0;
    }

    @Override
    int target() {
        return physics.bone();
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
        joints.require(bone);
        if (!idle) {
            simulate();
            show();
            joints.worldEdited(bone);
        }
        joints.invalidateBelow(bones);
    }

    private void simulate() {
        double behindBefore = behind();
        double farthest = physics.limit() * memory.elapsed;
        memory.unspent += memory.elapsed;
        memory.elapsed = 0;
        double inertia = setting(Setting.INERTIA);
        double leftX = SolverMath.clamp((memory.inputX - bone.x) * inertia, -farthest, farthest);
        double leftY = SolverMath.clamp((memory.inputY - bone.y) * inertia, -farthest, farthest);
        memory.inputX = bone.x;
        memory.inputY = bone.y;
        if (memory.fresh) {
            memory.fresh = false;
            return;
        }
        int steps = 0;
        for (; memory.unspent >= stepSeconds; steps++) {
            memory.unspent -= stepSeconds;
        }
        if (damping != setting(Setting.DAMPING)) {
            damping = setting(Setting.DAMPING);
            keptEachStep = StrictMath.pow(Math.max(0, damping), DAMPING_RATE * stepSeconds);
        }
        bone.x += slide(memory.x, physics.x(), leftX, setting(Setting.WIND), steps);
        bone.y += slide(memory.y, physics.y(), leftY, -setting(Setting.GRAVITY), steps);
        if (turns || physics.scaleX() > 0) {
            double draggedX = SolverMath.clamp(memory.outputX - bone.x, -farthest, farthest);
            double draggedY = SolverMath.clamp(memory.outputY - bone.y, -farthest, farthest);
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
        double gain = turns ? Math.toDegrees((physics.rotate() + physics.shearX()) * setting(Setting.MIX)) : 0;
        if (turns) {
            double toOldTip = Angles.of(draggedX + memory.tipX, draggedY + memory.tipY);
            double residual = toOldTip - keyedAngle - gain * memory.angle.shown(behindBefore);
            memory.angle.offset -= Math.toRadians(Angles.wrap(-residual)) * setting(Setting.INERTIA);
        }
        double direction = keyedAngle + gain * memory.angle.shown(behindBefore);
        double worldLength = bone.length * bone.length(Axis.X) - (turns ? 0 : memory.scale.lag(behindBefore));
        if (physics.scaleX() > 0 && worldLength > 0) {
            double along = draggedX * Angles.cos(direction) + draggedY * Angles.sin(direction);
            memory.scale.offset += along * setting(Setting.INERTIA) / worldLength;
        }
        memory.angle.beginSteps();
        memory.scale.beginSteps();
        double wind = setting(Setting.WIND);
        double gravity = setting(Setting.GRAVITY);
        for (int i = 0; i < steps; i++) {
            double cos = Angles.cos(direction);
            double sin = Angles.sin(direction);
            if (physics.scaleX() > 0) {
                step(memory.scale, wind * cos - gravity * sin);
            }
            if (turns) {
                step(memory.angle, -(wind * sin + gravity * cos) * bone.length / referenceScale);
            }
            direction = keyedAngle + gain * memory.angle.offset;
        }
    }

    private void step(Spring spring, double force) {
        spring.step(force, setting(Setting.STRENGTH), setting(Setting.MASS), stepSeconds, keptEachStep);
    }

    /** How much of the latest step smoothing still holds back. */
    private double behind() {
        return smoothed ? Math.max(0, 1 - memory.unspent / stepSeconds) : 0;
    }

    private void show() {
        memory.outputX = bone.x;
        memory.outputY = bone.y;
        double mix = setting(Setting.MIX);
        if (turns) {
            double degrees = Math.toDegrees(memory.angle.shown(behind())) * mix;
            bone.turn(Axis.X, degrees * (physics.rotate() + physics.shearX()));
            bone.turn(Axis.Y, degrees * physics.rotate());
        }
        if (physics.scaleX() > 0) {
            double factor = 1 + memory.scale.shown(behind()) * mix * physics.scaleX();
            bone.scale(Axis.X, factor);
            bone.scale(Axis.Y, thickness(factor));
        }
        memory.tipX = bone.length * bone.a;
        memory.tipY = bone.length * bone.c;
    }

    private double thickness(double factor) {
        double size = Math.abs(factor);
        return switch (physics.scaleY()) {
            case NONE -> 1;
            case UNIFORM -> factor;
            // Below 0.7 a straight line takes over, so that a bone squashed flat stays finitely thick.
            case VOLUME -> size < 0.7 ? 4 - 3.67347 * size : 1 / size;
        };
    }
}
