package dev.kiln.pose;

import dev.kiln.rig.Constraint;

/** IK on {@link UnskewedBones}. The second bone of a chain may be any descendant of the first. */
final class UnskewedIkSolver extends Solver {
    /** Of twice the product of the two lengths. */
    private static final double SHORTEST_CHAIN = 1e-4;

    private final UnskewedBones factors;
    private final BoneState[] bones;
    private final BoneState target;
    private final ChainAngles chain = new ChainAngles();
    private final WorldTransform seen = new WorldTransform();

    UnskewedIkSolver(Pose pose, int index, Constraint.Ik ik, UnskewedBones factors) {
        super(pose, index, ik.target());
        this.factors = factors;
        bones = skeleton.select(ik.bones());
        target = skeleton.all[ik.target()];
    }

    @Override
    void run() {
        skeleton.require(target);
        skeleton.require(bones);
        double mix = value(StateLayout.IK_MIX);
        if (bones.length == 1) {
            aim(bones[0], mix);
        } else {
            bend(bones[0], bones[1], mix);
        }
    }

    private void aim(BoneState bone, double mix) {
        UnskewedBones.Factors own = factors.of(bone.index);
        double goal = own.mirrorX * own.mirrorY * Angles.of(target.x - bone.x, target.y - bone.y);
        goal -= skeleton.inherit(bone).takesRotation() ? factors.of(bone.parentIndex()).angle : 0;
        turn(bone, mix * (goal - rotation(bone)));
    }

    private void bend(BoneState first, BoneState second, double mix) {
        double[] locals = skeleton.locals;
        UnskewedBones.Factors above = factors.of(first.parentIndex());
        UnskewedBones.Factors own = factors.of(first.index);
        see(first.parent, above, target);
        double reachX = above.scaleX * (seen.x - locals[first.local + StateLayout.X]);
        double reachY = above.scaleY * (seen.y - locals[first.local + StateLayout.Y]);
        if (second.parentIndex() == first.index) {
            seen.x = locals[second.local + StateLayout.X];
            seen.y = locals[second.local + StateLayout.Y];
        } else {
            see(first, own, second);
        }
        double jointX = own.scaleX * seen.x;
        double jointY = own.scaleY * seen.y;
        double upper = SolverMath.length(jointX, jointY);
        double lower = second.length * factors.of(second.index).scaleX;
        if (2 * upper * lower < SHORTEST_CHAIN) {
            turn(second, mix * (Angles.of(reachX, reachY) - rotation(first) - rotation(second)));
            return;
        }
        chain.solve(reachX, reachY, upper, lower, 1, 1, state.ikFlags[index].bendPositive());
        double joint = Angles.of(jointX, jointY);
        double between = own.angle - factors.of(second.parentIndex()).angle;
        turn(first, mix * Angles.fold(chain.shoulder - joint - rotation(first)));
        skeleton.require(second);
        turn(second, mix * (Angles.fold(chain.elbow + joint - rotation(second)) + between));
    }

    /** Sets the x and y of {@link #seen} to a point as a bone sees it. As in Spine, the two scales are swapped. */
    private void see(WorldTransform bone, UnskewedBones.Factors own, WorldTransform point) {
        double x = own.scaleY == 0 ? 0 : (point.x - bone.x) * own.mirrorX / own.scaleY;
        double y = own.scaleX == 0 ? 0 : (point.y - bone.y) * own.mirrorY / own.scaleX;
        double cos = Angles.cos(own.angle);
        double sin = Angles.sin(own.angle);
        seen.x = x * cos + y * sin;
        seen.y = y * cos - x * sin;
    }

    private double rotation(BoneState bone) {
        return skeleton.locals[skeleton.local(bone) + StateLayout.ROTATION];
    }

    private void turn(BoneState bone, double degrees) {
        skeleton.locals[bone.local + StateLayout.ROTATION] += degrees;
        skeleton.invalidate(bone);
        skeleton.compute(bone);
    }
}
