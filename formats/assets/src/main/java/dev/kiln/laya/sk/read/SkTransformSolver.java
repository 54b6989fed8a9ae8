package dev.kiln.laya.sk.read;

import dev.kiln.geometry.Affine;
import dev.kiln.geometry.Affine.Point;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.sk.SkFile.SkTransform;

/**
 * Transform constraints with the results of Laya's engine. It takes the rows of a matrix for its axes, so rotation,
 * scale and shear are worked on the transposed matrices. Only the step that moves a bone takes its children along.
 */
final class SkTransformSolver {
    private static final double LEAST_LENGTH = 1e-5;

    private SkTransformSolver() {}

    static void apply(SkSkeleton skeleton, SkTransform constraint) {
        Affine goal = skeleton.world(constraint.target()).transposed();
        SkTransform.Mixes mixes = constraint.mixes();
        LocalTransform offsets = constraint.offsets();
        for (int bone : constraint.bones().toArray()) {
            Affine rows = skeleton.world(bone).transposed();
            if (mixes.rotate() > 0) {
                double turn = goal.angle() - rows.angle() + Math.toRadians(offsets.rotation());
                rows = rows.turned(SkSkeleton.wrapOnce(turn, Math.PI) * mixes.rotate());
            }
            if (mixes.translate() != 0) {
                Point place = skeleton.world(constraint.target()).apply(offsets.x(), offsets.y());
                rows = rows.at(rows.origin().towards(place, mixes.translate()));
                skeleton.setWorld(bone, rows.transposed());
                skeleton.updateBelow(bone);
            }
            if (mixes.scale() > 0) {
                rows = rows.withAxesScaled(
                        stretch(rows.xAxis(), goal.xAxis().length() + offsets.scaleX(), mixes.scale()),
                        stretch(rows.yAxis(), goal.yAxis().length() + offsets.scaleY(), mixes.scale()));
            }
            if (mixes.shear() > 0) {
                double turn =
                        SkSkeleton.wrapOnce(opening(goal) - opening(rows), Math.PI) + Math.toRadians(offsets.shearY());
                Point axis = Affine.rotation(turn * mixes.shear()).apply(rows.yx(), rows.yy());
                rows = new Affine(rows.xx(), rows.xy(), axis.x(), axis.y(), rows.x(), rows.y());
            }
            skeleton.setWorld(bone, rows.transposed());
        }
    }

    private static double stretch(Point axis, double goal, double mix) {
        double length = axis.length();
        return length > LEAST_LENGTH ? 1 + (goal / length - 1) * mix : 0;
    }

    /** The angle from the x axis to the y axis. */
    private static double opening(Affine matrix) {
        return matrix.yAxis().angle() - matrix.angle();
    }
}
