package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;

/** Points a bone, or a chain of two, at a target. It works on locals, in the space of the first bone's parent. */
final class IkSolver extends Solver {
    private static final double SHORTEST_BONE = 1e-4;

    private final Constraint.Ik ik;

    private final BoneState[] bones;
    private final BoneState target;
    private final boolean ignoresInherit;
    private final boolean stretchesXOnly;
    private final boolean allowsAnyInherit;
    private final boolean clearsShear;
    private final boolean runsWhenIdle;
    private final boolean mixesPlainAngles;
    private final boolean aimsByWorldAngle;
    private final int lastSettled;
    private final InheritedAxes axes;
    private final ChainAngles chain = new ChainAngles();
    // From the first bone to the target, in its parent's space.
    private double reachX;
    private double reachY;

    IkSolver(Pose pose, int index, Constraint.Ik ik) {
        super(pose, index, ik.target());
        this.ik = ik;

        bones = skeleton.select(ik.bones());
        target = skeleton.all[ik.target()];
        ignoresInherit = has(Behaviour.IK_IGNORES_INHERIT);
        stretchesXOnly = has(Behaviour.IK_STRETCHES_X_ONLY);
        allowsAnyInherit = has(Behaviour.IK_CHAIN_ALLOWS_ANY_INHERIT);
        clearsShear = has(Behaviour.IK_CLEARS_PARENT_SHEAR);
        runsWhenIdle = has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        mixesPlainAngles = has(Behaviour.IK_MIXES_PLAIN_ANGLES);
        aimsByWorldAngle = has(Behaviour.IK_AIMS_BY_WORLD_ANGLE);
        lastSettled = lastSettled(bones, -1);
        axes = new InheritedAxes(has(Behaviour.COARSE_ZERO));
    }

    @Override
    void run() {
        double mix = value(StateLayout.IK_MIX);
        if (mix == 0 && !recomputesWhenIdle) {
            return;
        }
        skeleton.settle(lastSettled);
        skeleton.require(target);
        skeleton.require(bones[0]);
        if (bones.length == 1) {
            if (mix != 0 || runsWhenIdle) {
                aim(mix, state.ikFlags[index].compress(), ik.scaleY());
            }
        } else if (mix == 0 && runsWhenIdle) {
            skeleton.invalidate(bones[1]);
            skeleton.require(bones[1]);
        } else {
            skeleton.requireForLocalEdit(bones[1]);
            boolean plain =
                    skeleton.inherit(bones[0]) == Inherit.NORMAL && skeleton.inherit(bones[1]) == Inherit.NORMAL;
            if (mix != 0 && (plain || allowsAnyInherit)) {
                bend(mix);
            }
        }
        skeleton.invalidateBelow(bones);
    }

    /** Sets the reach to a world point, along the inherited axes. */
    private void reachFor(double worldX, double worldY) {
        WorldTransform parent = bones[0].parent;
        int local = bones[0].local;
        double x = worldX - parent.x;
        double y = worldY - parent.y;
        boolean collapsed = Math.abs(axes.determinant()) <= skeleton.zero;
        reachX = collapsed ? 0 : axes.localX(x, y) - skeleton.locals[local + StateLayout.X];
        reachY = collapsed ? 0 : axes.localY(x, y) - skeleton.locals[local + StateLayout.Y];
    }

    private void aim(double mix, boolean compress, Constraint.ScaleYMode thickness) {
        BoneState bone = bones[0];
        int local = skeleton.local(bone);
        double[] locals = skeleton.locals;
        Inherit inherit = ignoresInherit ? Inherit.NORMAL : skeleton.inherit(bone);
        axes.set(inherit == Inherit.NO_ROTATION_OR_REFLECTION ? inherit : Inherit.NORMAL, bone.parent, 0);
        reachFor(target.x, target.y);
        double worldX = target.x - bone.x;
        double worldY = target.y - bone.y;
        if (inherit == Inherit.ONLY_TRANSLATION) {
            reachX = worldX;
            reachY = worldY;
        }
        double wanted = Angles.of(reachX, reachY) + axes.turned - locals[local + StateLayout.SHEAR_X];
        if (aimsByWorldAngle) {
            double angle = Angles.of(worldX, worldY) - bone.parent.angle(WorldTransform.Axis.X);
            mixRotation(local, isMirrored(bone) ? 360 - angle : angle, mix);
        } else {
            turnTowards(local, wanted, mix);
        }

        boolean unscaled = inherit == Inherit.NO_SCALE || inherit == Inherit.NO_SCALE_OR_REFLECTION;
        double distance = unscaled ? SolverMath.length(worldX, worldY) : SolverMath.length(reachX, reachY);
        double length = bone.length * locals[local + StateLayout.SCALE_X];
        if (length > SHORTEST_BONE && (distance < length ? compress : state.ikFlags[index].stretch())) {
            stretch(local, SolverMath.lerp(1, distance / length, mix), thickness);
        }
        skeleton.compute(bone);
    }

    /** By the signs of all scales from the root down, inherited or not. */
    private boolean isMirrored(BoneState bone) {
        boolean mirrored = false;
        for (WorldTransform next = bone; next instanceof BoneState link; next = link.parent) {
            mirrored ^= skeleton.locals[link.local + StateLayout.SCALE_X]
                            * skeleton.locals[link.local + StateLayout.SCALE_Y]
                    < 0;
        }
        return mirrored;
    }

    private void bend(double mix) {
        int first = skeleton.local(bones[0]);
        int second = skeleton.local(bones[1]);
        double[] locals = skeleton.locals;
        double scaleX = Math.abs(locals[first + StateLayout.SCALE_X]);
        double scaleY = Math.abs(locals[first + StateLayout.SCALE_Y]);
        double secondScale = Math.abs(locals[second + StateLayout.SCALE_X]);
        boolean even = Math.abs(scaleX - scaleY) <= skeleton.zero;
        boolean stretches = state.ikFlags[index].stretch();
        if (!even || stretches && !stretchesXOnly) {
            locals[second + StateLayout.Y] = 0;
        }
        double jointX = locals[second + StateLayout.X];
        double jointY = locals[second + StateLayout.Y];
        axes.set(Inherit.NORMAL, bones[0].parent, 0);
        reachFor(bones[0].pointX(jointX, jointY), bones[0].pointY(jointX, jointY));
        double upper = SolverMath.length(reachX, reachY);
        if (upper < SHORTEST_BONE) {
            aim(mix, false, Constraint.ScaleYMode.NONE);
            locals[second + StateLayout.ROTATION] = 0;
            skeleton.compute(bones[1]);
            return;
        }
        double lower = bones[1].length * secondScale;
        double fullReach = upper + scaleX * lower;
        reachFor(target.x, target.y);
        soften(value(StateLayout.IK_SOFTNESS) * scaleX * (secondScale + 1) / 2, fullReach);

        chain.solve(reachX, reachY, upper, lower, scaleX, even ? scaleX : scaleY, state.ikFlags[index].bendPositive());
        double mirror = (locals[first + StateLayout.SCALE_X] < 0) == (locals[first + StateLayout.SCALE_Y] < 0) ? 1 : -1;
        double jointOffset = mirror * Angles.of(jointX, jointY);
        turnTowards(first, chain.shoulder - jointOffset, mix);
        turnTowards(second, mirror * (chain.elbow + jointOffset - locals[second + StateLayout.SHEAR_X]), mix);
        double distance = SolverMath.length(reachX, reachY);
        if (even && stretches && distance > fullReach) {
            Constraint.ScaleYMode thickness = stretchesXOnly ? Constraint.ScaleYMode.NONE : ik.scaleY();
            stretch(first, SolverMath.lerp(1, distance / fullReach, mix), thickness);
        }
        if (clearsShear) {
            locals[first + StateLayout.SHEAR_X] = 0;
            locals[first + StateLayout.SHEAR_Y] = 0;
        }
        skeleton.compute(bones[0]);
        skeleton.compute(bones[1]);
    }

    /** Moves the target in along a parabola near full reach, so that the chain slows before it is straight. */
    private void soften(double softness, double fullReach) {
        double distance = SolverMath.length(reachX, reachY);
        double excess = distance - fullReach + softness;
        if (softness != 0 && excess > 0 && distance > 0) {
            double left = Math.min(1, excess / (2 * softness)) - 1;
            double kept = 1 - (excess - softness * (1 - left * left)) / distance;
            reachX *= kept;
            reachY *= kept;
        }
    }

    /** A bone with a negative scale points backwards. */
    private void turnTowards(int local, double degrees, double mix) {
        mixRotation(local, skeleton.locals[local + StateLayout.SCALE_X] < 0 ? degrees + 180 : degrees, mix);
    }

    private void mixRotation(int local, double wanted, double mix) {
        double rotation = skeleton.locals[local + StateLayout.ROTATION];
        double turn = mixesPlainAngles ? Angles.fold(wanted) - rotation : Angles.fold(wanted - rotation);
        skeleton.locals[local + StateLayout.ROTATION] += mix * turn;
    }

    private void stretch(int local, double factor, Constraint.ScaleYMode thickness) {
        skeleton.locals[local + StateLayout.SCALE_X] *= factor;
        skeleton.locals[local + StateLayout.SCALE_Y] *= switch (thickness) {
            case NONE -> 1;
            case UNIFORM -> factor;
            // As in Spine, it is linear below 0.7, so that a bone squashed flat stays finitely thick.
            case VOLUME -> 1 / (factor < 0.7 ? 0.25 + 0.642857 * factor : factor);
        };
    }
}
