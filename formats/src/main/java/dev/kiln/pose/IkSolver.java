package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;

/** Points a bone, or a chain of two, at a target. It works on locals, in the space of the first bone's parent. */
final class IkSolver extends Solver {
    private static final double SHORTEST_BONE = 1e-4;

    private final Constraint.Ik ik;
    private final int index;
    private final int[] bones;
    private final boolean ignoresInherit;
    private final boolean stretchesXOnly;
    private final boolean allowsAnyInherit;
    private final boolean clearsShear;
    private final boolean runsWhenIdle;
    private final Frame frame;
    private final ChainAngles chain = new ChainAngles();
    // From the first bone to the target, in its parent's space.
    private double reachX;
    private double reachY;

    IkSolver(Site site, Constraint.Ik ik) {
        super(site);
        this.ik = ik;
        index = site.index();
        bones = ik.bones().toArray();
        ignoresInherit = site.has(Behaviour.IK_IGNORES_INHERIT);
        stretchesXOnly = site.has(Behaviour.IK_STRETCHES_X_ONLY);
        allowsAnyInherit = site.has(Behaviour.IK_CHAIN_ALLOWS_ANY_INHERIT);
        clearsShear = site.has(Behaviour.IK_CLEARS_PARENT_SHEAR);
        runsWhenIdle = site.has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        frame = new Frame(site.has(Behaviour.COARSE_ZERO));
    }

    @Override
    int target() {
        return ik.target();
    }

    @Override
    void run() {
        double mix = value(Layout.IK_MIX);
        if (mix == 0 && !recomputesWhenIdle) {
            return;
        }
        int target = joints.require(ik.target());
        joints.require(bones[0]);
        if (bones.length == 1) {
            if (mix != 0 || runsWhenIdle) {
                aim(target, mix, isOn(KeyedState.COMPRESS), ik.scaleY());
            }
        } else if (mix == 0 && runsWhenIdle) {
            joints.invalidate(bones[1]);
            joints.require(bones[1]);
        } else {
            joints.requireForLocalEdit(bones[1]);
            boolean plain = joints.inherits[bones[0]] == Inherit.NORMAL && joints.inherits[bones[1]] == Inherit.NORMAL;
            if (mix != 0 && (plain || allowsAnyInherit)) {
                bend(target, mix);
            }
        }
        joints.invalidateBelow(bones);
    }

    private boolean isOn(int flag) {
        return (state.ikFlags[index] & flag) != 0;
    }

    /** Sets the reach to a world point, as the frame sees it. */
    private void reachFor(double worldX, double worldY) {
        int parent = Joints.at(joints.hierarchy.parents[bones[0]]);
        int local = Layout.bone(bones[0]);
        double x = worldX - joints.world[parent + Joints.X];
        double y = worldY - joints.world[parent + Joints.Y];
        boolean collapsed = Math.abs(frame.determinant()) <= joints.zero;
        reachX = collapsed ? 0 : frame.localX(x, y) - joints.locals[local + Layout.X];
        reachY = collapsed ? 0 : frame.localY(x, y) - joints.locals[local + Layout.Y];
    }

    private void aim(int target, double mix, boolean compress, Constraint.ScaleYMode thickness) {
        int bone = bones[0];
        int local = joints.local(bone);
        double[] locals = joints.locals;
        double[] world = joints.world;
        Inherit inherit = ignoresInherit ? Inherit.NORMAL : joints.inherits[bone];
        int parent = Joints.at(joints.hierarchy.parents[bone]);
        frame.set(inherit == Inherit.NO_ROTATION_OR_REFLECTION ? inherit : Inherit.NORMAL, world, parent, 0);
        reachFor(world[target + Joints.X], world[target + Joints.Y]);
        double worldX = world[target + Joints.X] - world[Joints.at(bone) + Joints.X];
        double worldY = world[target + Joints.Y] - world[Joints.at(bone) + Joints.Y];
        if (inherit == Inherit.ONLY_TRANSLATION) {
            reachX = worldX;
            reachY = worldY;
        }
        double wanted = Angles.of(reachX, reachY) + frame.turned - locals[local + Layout.SHEAR_X];
        turnTowards(local, wanted, mix);

        boolean unscaled = inherit == Inherit.NO_SCALE || inherit == Inherit.NO_SCALE_OR_REFLECTION;
        double distance = unscaled ? Maths.length(worldX, worldY) : Maths.length(reachX, reachY);
        double length = joints.hierarchy.lengths[bone] * locals[local + Layout.SCALE_X];
        if (length > SHORTEST_BONE && (distance < length ? compress : isOn(KeyedState.STRETCH))) {
            stretch(local, Maths.lerp(1, distance / length, mix), thickness);
        }
        joints.compute(bone);
    }

    private void bend(int target, double mix) {
        int first = joints.local(bones[0]);
        int second = joints.local(bones[1]);
        double[] locals = joints.locals;
        double scaleX = Math.abs(locals[first + Layout.SCALE_X]);
        double scaleY = Math.abs(locals[first + Layout.SCALE_Y]);
        double secondScale = Math.abs(locals[second + Layout.SCALE_X]);
        boolean even = Math.abs(scaleX - scaleY) <= joints.zero;
        boolean stretches = isOn(KeyedState.STRETCH);
        if (!even || stretches && !stretchesXOnly) {
            locals[second + Layout.Y] = 0;
        }
        double jointX = locals[second + Layout.X];
        double jointY = locals[second + Layout.Y];
        int own = Joints.at(bones[0]);
        frame.set(Inherit.NORMAL, joints.world, Joints.at(joints.hierarchy.parents[bones[0]]), 0);
        reachFor(
                joints.pointToWorld(own, Joints.X, jointX, jointY), joints.pointToWorld(own, Joints.Y, jointX, jointY));
        double upper = Maths.length(reachX, reachY);
        if (upper < SHORTEST_BONE) {
            aim(target, mix, false, Constraint.ScaleYMode.NONE);
            locals[second + Layout.ROTATION] = 0;
            joints.compute(bones[1]);
            return;
        }
        double lower = joints.hierarchy.lengths[bones[1]] * secondScale;
        double fullReach = upper + scaleX * lower;
        reachFor(joints.world[target + Joints.X], joints.world[target + Joints.Y]);
        soften(value(Layout.IK_SOFTNESS) * scaleX * (secondScale + 1) / 2, fullReach);

        chain.solve(reachX, reachY, upper, lower, scaleX, even ? scaleX : scaleY, isOn(KeyedState.BEND_POSITIVE));
        double mirror = (locals[first + Layout.SCALE_X] < 0) == (locals[first + Layout.SCALE_Y] < 0) ? 1 : -1;
        double jointOffset = mirror * Angles.of(jointX, jointY);
        turnTowards(first, chain.shoulder - jointOffset, mix);
        turnTowards(second, mirror * (chain.elbow + jointOffset - locals[second + Layout.SHEAR_X]), mix);
        double distance = Maths.length(reachX, reachY);
        if (even && stretches && distance > fullReach) {
            Constraint.ScaleYMode thickness = stretchesXOnly ? Constraint.ScaleYMode.NONE : ik.scaleY();
            stretch(first, Maths.lerp(1, distance / fullReach, mix), thickness);
        }
        if (clearsShear) {
            locals[first + Layout.SHEAR_X] = 0;
            locals[first + Layout.SHEAR_Y] = 0;
        }
        joints.compute(bones[0]);
        joints.compute(bones[1]);
    }

    /** Draws the target in along a parabola near full reach, so that the chain slows before it is straight. */
    private void soften(double softness, double fullReach) {
        double distance = Maths.length(reachX, reachY);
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
        double[] locals = joints.locals;
        double wanted = locals[local + Layout.SCALE_X] < 0 ? degrees + 180 : degrees;
        locals[local + Layout.ROTATION] += mix * Angles.fold(wanted - locals[local + Layout.ROTATION]);
    }

    private void stretch(int local, double factor, Constraint.ScaleYMode thickness) {
        joints.locals[local + Layout.SCALE_X] *= factor;
        joints.locals[local + Layout.SCALE_Y] *= switch (thickness) {
            case NONE -> 1;
            case UNIFORM -> factor;
            // Below 0.7 a straight line takes over, so that a bone squashed flat stays finitely thick.
            case VOLUME -> 1 / (factor < 0.7 ? 0.25 + 0.642857 * factor : factor);
        };
    }
}
