package dev.kiln.laya.sk.read;

import dev.kiln.geometry.Affine;
import dev.kiln.geometry.Affine.Point;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile.SkIk;
import dev.kiln.rig.Ints;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/** Inverse kinematics with the results of Laya's engine, which differ from those of the editors. */
final class SkIkSolver {
    private static final double UNIFORM_SCALE = 1e-4;

    /** In radians: the heading of the upper bone, and the turn at the joint. */
    private record Angles(double upper, double joint) {}

    private SkIkSolver() {}

    static void apply(SkSkeleton skeleton, SkIk ik, double bend, double mix) {
        Point target = skeleton.world(ik.target()).origin();
        Ints bones = ik.bones();
        if (bones.size() == 1) {
            aim(skeleton, bones.get(0), target, mix);
        } else if (bones.size() == 2 && mix != 0 && skeleton.isFromDragonBones()) {
            reachInWorld(skeleton, bones.get(0), bones.get(1), target, bend);
        } else if (bones.size() == 2 && mix != 0) {
            reachInParent(skeleton, bones.get(0), bones.get(1), target, bend, mix);
        }
    }

    /** Turns the bone's setup pose, not its pose, so the result shows one frame late and under that frame's key. */
    private static void aim(SkSkeleton skeleton, int bone, Point target, double mix) {
        LocalTransform setup = skeleton.setup(bone);
        Point direction = skeleton.parentWorld(bone).unapply(target).minus(new Point(setup.x(), setup.y()));
        double turn = SkSkeleton.wrapOnce(
                Math.toDegrees(direction.angle()) - setup.rotation() + (setup.scaleX() < 0 ? 180 : 0), 180);
        if (Double.isFinite(turn)) {
            skeleton.setSetupRotation(bone, setup.rotation() + turn * mix);
        }
        skeleton.update(bone);
    }

    /** Solves in the space of the upper bone's parent, with the scales of the setup pose whatever the keys say. */
    private static void reachInParent(
            SkSkeleton skeleton, int upper, int lower, Point worldTarget, double bend, double mix) {
        LocalTransform upperSetup = skeleton.setup(upper);
        LocalTransform upperLocal = skeleton.local(upper);
        double scaleX = Math.abs(upperSetup.scaleX());
        double scaleY = Math.abs(upperSetup.scaleY());
        boolean uniform = Math.abs(scaleX - scaleY) <= UNIFORM_SCALE;
        LocalTransform lowerLocal =
                uniform ? skeleton.local(lower) : skeleton.local(lower).withY(0);

        Affine space = skeleton.parentWorld(upper);
        Point base = new Point(upperLocal.x(), upperLocal.y());
        Point target = space.unapply(worldTarget).minus(base);
        Point worldJoint = skeleton.world(upper).apply(lowerLocal.x(), lowerLocal.y());
        double upperLength = space.unapply(worldJoint).minus(base).length();
        double lowerScale = skeleton.setup(lower).scaleX();
        double lowerLength = skeleton.bone(lower).length() * Math.abs(lowerScale);
        Angles angles = uniform
                ? triangle(target, upperLength, lowerLength * scaleX, bend)
                : nearestExtreme(target, upperLength, lowerLength * scaleX, lowerLength * scaleY, bend);

        double mirror = (upperSetup.scaleX() < 0) == (upperSetup.scaleY() < 0) ? 1 : -1;
        double jointOffset = StrictMath.atan2(lowerLocal.y(), lowerLocal.x()) * mirror;
        double upperGoal = Math.toDegrees(angles.upper() - jointOffset) + (upperSetup.scaleX() < 0 ? 180 : 0);
        double lowerGoal = Math.toDegrees(angles.joint() + jointOffset) * mirror + (lowerScale < 0 ? 180 : 0);
        double upperTurn = SkSkeleton.wrapOnce(upperGoal - upperLocal.rotation(), 180) * mix;
        double lowerTurn = SkSkeleton.wrapOnce(lowerGoal - lowerLocal.rotation() % 360, 180) * mix;
        if (Double.isFinite(upperTurn + lowerTurn)) {
            skeleton.setLocal(upper, upperLocal.withRotation(upperLocal.rotation() + upperTurn));
            skeleton.setLocal(lower, lowerLocal.withRotation(skeleton.secondRotation(lower) + lowerTurn));
            skeleton.update(upper);
        }
    }

    /** The law of cosines. A target out of reach straightens or folds the limb. */
    private static Angles triangle(Point target, double upper, double lower, double bend) {
        double distance = target.length();
        double cosine = (distance * distance - upper * upper - lower * lower) / (2 * upper * lower);
        double clamped = Math.max(-1, Math.min(1, cosine));
        double joint = StrictMath.acos(clamped) * bend;
        Point tip = new Point(upper + lower * clamped, lower * StrictMath.sin(joint));
        return new Angles(target.angle() - tip.angle(), joint);
    }

    /**
     * Under uneven scale the tip moves on an ellipse about the joint. The engine never settles between: it takes the
     * ellipse's nearest or farthest point, whichever is closer to the target in squared distance.
     */
    private static Angles nearestExtreme(Point target, double upper, double radiusX, double radiusY, double bend) {
        DoubleFunction<Point> tipAt =
                joint -> new Point(upper + radiusX * StrictMath.cos(joint), radiusY * StrictMath.sin(joint));
        DoubleUnaryOperator reach = joint -> square(tipAt.apply(joint).length());
        double turning = StrictMath.acos(-radiusX * upper / (square(radiusX) - square(radiusY)));
        double nearest = reach.applyAsDouble(turning) < reach.applyAsDouble(Math.PI) ? turning : Math.PI;
        double farthest = reach.applyAsDouble(turning) > reach.applyAsDouble(0) ? turning : 0;
        double middle = (reach.applyAsDouble(nearest) + reach.applyAsDouble(farthest)) / 2;
        double joint = square(target.length()) <= middle ? nearest : farthest;
        Point tip = tipAt.apply(joint);
        return new Angles(target.angle() - StrictMath.atan2(tip.y() * bend, tip.x()), joint * bend);
    }

    /** For DragonBones: puts the joint where two circles meet, and replaces both world transforms at full strength. */
    private static void reachInWorld(SkSkeleton skeleton, int upper, int lower, Point target, double bend) {
        Point base = skeleton.world(upper).origin();
        double upperLength = skeleton.world(lower).origin().minus(base).length();
        double lowerLength = skeleton.world(lower).xAxis().length()
                * Math.abs(skeleton.bone(lower).length());
        Point toTarget = target.minus(base);
        double distance = toTarget.length();
        Point joint;
        if (upperLength + lowerLength <= distance) {
            joint = base.plus(toTarget, upperLength / distance);
        } else if (distance <= Math.abs(upperLength - lowerLength)) {
            joint = base.plus(toTarget, -upperLength / distance);
        } else {
            double along = (square(upperLength) - square(lowerLength) + square(distance)) / (2 * square(distance));
            double aside = Math.sqrt(square(upperLength) - square(along * distance)) / distance;
            joint = base.plus(toTarget, along).plus(new Point(toTarget.y(), -toTarget.x()), bend > 0 ? aside : -aside);
        }
        pointInWorld(skeleton, upper, base, joint);
        pointInWorld(skeleton, lower, joint, target);
    }

    /** The bone's scales are put back along the stage's axes, not its own. */
    private static void pointInWorld(SkSkeleton skeleton, int bone, Point from, Point to) {
        Affine before = skeleton.world(bone);
        double scaleX = before.xy() == 0 ? before.xx() : before.xAxis().length();
        double scaleY = before.yx() == 0 ? before.yy() : before.yAxis().length();
        Affine scale = new Affine(scaleX, 0, 0, scaleY, from.x(), from.y());
        skeleton.setWorld(bone, scale.times(Affine.rotation(to.minus(from).angle())));
        skeleton.updateBelow(bone);
    }

    private static double square(double value) {
        return value * value;
    }
}
