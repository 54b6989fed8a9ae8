package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.FollowPath.PositionMode;
import dev.kiln.rig.Constraint.FollowPath.RotateMode;
import dev.kiln.rig.Constraint.FollowPath.SpacingMode;

/** Lays bones along the spline that a slot shows, each from one point on it to the next. */
final class PathSolver extends Solver {
    private static final double SHORTEST = 1e-5;

    private final Constraint.FollowPath path;
    private final BoneState[] bones;
    private final BoneState slotBone;
    private final boolean gapsScaleWithChain;
    private final boolean skipsEmptyBones;
    private final boolean stretchesFixedPosition;
    private final boolean allowsNegativeGaps;
    private final boolean unscaledGaps;
    private final boolean ignoresMirror;
    private final boolean fitsBones;
    /** How many bones have a point after their own. */
    private final int gapCount;

    private final double[] gaps;
    private final SplineWalker walker;
    // Where the next bone starts.
    private double startX;
    private double startY;

    PathSolver(Pose pose, int index, Constraint.FollowPath path) {
        super(pose, index, pose.compiled.slotBones[path.slot()]);
        this.path = path;
        bones = skeleton.select(path.bones());
        slotBone = skeleton.all[compiled.slotBones[path.slot()]];
        gapsScaleWithChain = has(Behaviour.PATH_SCALES_GAPS_WITH_CHAIN);
        skipsEmptyBones = has(Behaviour.PATH_SKIPS_EMPTY_BONES);
        stretchesFixedPosition = has(Behaviour.PATH_STRETCHES_FIXED_POSITION);
        allowsNegativeGaps = has(Behaviour.PATH_ALLOWS_NEGATIVE_GAPS);
        unscaledGaps = has(Behaviour.PATH_GAPS_UNSCALED);
        ignoresMirror = has(Behaviour.OFFSETS_IGNORE_MIRROR);
        fitsBones = path.rotateMode() == RotateMode.CHAIN_SCALE;
        gapCount = path.rotateMode() == RotateMode.TANGENT ? bones.length - 1 : bones.length;
        gaps = new double[bones.length];
        walker = new SplineWalker(compiled.mostVertices(), unscaledGaps);
    }

    @Override
    void run() {
        CompiledAttachment shown = state.shown(path.slot());
        boolean mixed =
                isOn(StateLayout.PATH_MIX_ROTATE) || isOn(StateLayout.PATH_MIX_X) || isOn(StateLayout.PATH_MIX_Y);
        if (mixed
                && shown != null
                && shown.attachment() instanceof Attachment.Spline spline
                && SplineWalker.curveCount(spline) > 0) {
            skeleton.require(slotBone);
            for (int weighted : shown.geometry().bones()) {
                skeleton.require(skeleton.all[weighted]);
            }
            skeleton.require(bones);
            shown.geometry().toWorld(skeleton.all, slotBone, state.deform(path.slot()), walker.vertices);
            follow(spline);
            skeleton.invalidateBelow(bones);
        } else if (recomputesWhenIdle) {
            skeleton.require(bones);
            skeleton.invalidateBelow(bones);
        }
    }

    private boolean isOn(int mix) {
        return skipsEmptyBones ? value(mix) > 0 : value(mix) != 0;
    }

    private void follow(Attachment.Spline spline) {
        double total = walker.measure(spline);
        double distance = value(StateLayout.PATH_POSITION);
        double setupTotal = spline.lengths().get(SplineWalker.curveCount(spline) - 1);
        if (path.positionMode() == PositionMode.PERCENT) {
            distance *= total;
        } else if (stretchesFixedPosition && spline.constantSpeed() && setupTotal > 0) {
            distance *= total / setupTotal;
        }
        measureGaps(total);
        walker.moveTo(distance);
        startX = walker.x;
        startY = walker.y;
        for (int i = 0; i < bones.length; i++) {
            double ownHeading = path.rotateMode() == RotateMode.TANGENT ? heading() : 0;
            distance += gaps[i];
            walker.moveTo(distance);
            place(bones[i], gaps[i], ownHeading);
        }
    }

    private double heading() {
        return Angles.of(walker.headingX, walker.headingY);
    }

    private void measureGaps(double total) {
        double spacing = value(StateLayout.PATH_SPACING);
        double sum = 0;
        for (int i = 0; i < gapCount; i++) {
            double length = bones[i].length;
            double scale = bones[i].length(Axis.X);
            if (unscaledGaps) {
                gaps[i] = gap(length * scale, 1, spacing, total);
            } else {
                gaps[i] = length < SHORTEST ? gapOfEmptyBone(spacing, total) : gap(length, scale, spacing, total);
            }
            sum += length < SHORTEST ? 0 : gaps[i];
        }
        if (path.spacingMode() == SpacingMode.PROPORTIONAL) {
            double share = sum > 0 ? spacing * total / sum : total / (gapCount + 1);
            for (int i = 0; i < gapCount; i++) {
                gaps[i] *= share;
            }
        }
    }

    /** Proportional gaps are still to be shared out. */
    private double gap(double length, double scale, double spacing, double total) {
        return switch (path.spacingMode()) {
            case LENGTH -> (allowsNegativeGaps ? length + spacing : Math.max(0, length + spacing)) * scale;
            case FIXED -> gapsScaleWithChain && !fitsBones ? spacing : spacing * scale;
            case PERCENT -> spacing * total * (gapsScaleWithChain && fitsBones ? scale : 1);
            case PROPORTIONAL -> length * scale;
        };
    }

    private double gapOfEmptyBone(double spacing, double total) {
        if (path.spacingMode() == SpacingMode.PERCENT) {
            return skipsEmptyBones && fitsBones ? 0 : spacing * total;
        }
        boolean unscaled = gapsScaleWithChain && path.spacingMode() == SpacingMode.FIXED && !fitsBones;
        return skipsEmptyBones && !unscaled ? 0 : spacing;
    }

    /** The walker stands at the point after the bone's. */
    private void place(BoneState bone, double gap, double ownHeading) {
        double spanX = walker.x - startX;
        double spanY = walker.y - startY;
        if (bone.active) {
            bone.x = SolverMath.lerp(bone.x, startX, value(StateLayout.PATH_MIX_X));
            bone.y = SolverMath.lerp(bone.y, startY, value(StateLayout.PATH_MIX_Y));
        }
        startX = walker.x;
        startY = walker.y;
        double mix = value(StateLayout.PATH_MIX_ROTATE);
        double length = bone.length * bone.length(Axis.X);
        if (fitsBones && length >= SHORTEST) {
            bone.scale(Axis.X, SolverMath.lerp(1, SolverMath.length(spanX, spanY) / length, mix));
        }
        if (mix > 0) {
            boolean noGap = allowsNegativeGaps ? gap < SHORTEST : gap == 0;
            double direction = noGap ? heading() : Angles.of(spanX, spanY);
            direction = path.rotateMode() == RotateMode.TANGENT ? ownHeading : direction;
            if (path.rotateMode() == RotateMode.CHAIN && path.rotation() == 0) {
                // A rigid bone's tip misses the next point, so the next bone starts at the tip.
                startX += mix * (length * Angles.cos(direction) - spanX);
                startY += mix * (length * Angles.sin(direction) - spanY);
            }
            double offset = path.rotation() * (ignoresMirror ? 1 : slotBone.handedness());
            bone.turn(mix * Angles.fold(direction - bone.angle(Axis.X) + offset));
        }
        skeleton.worldEdited(bone);
    }
}
