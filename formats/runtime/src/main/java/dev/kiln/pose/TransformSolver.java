package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Part;

/** Moves each part of some bones towards the same part of a source bone, or by it. */
final class TransformSolver extends Solver {
    private static final Part[] PARTS = Part.values();

    private final Constraint.Transform transform;
    private final BoneState[] bones;
    private final BoneState source;
    private final boolean localNeedsPositiveMix;
    private final boolean worldNeedsPositiveMix;
    private final boolean wrapsLocalAngles;
    private final boolean ignoresLoneScaleY;
    private final boolean runsWhenIdle;
    private final boolean needsPositiveMix;
    private final boolean ignoresMirror;
    private final int lastSettled;

    TransformSolver(Pose pose, int index, Constraint.Transform transform) {
        super(pose, index, transform.source());
        this.transform = transform;
        bones = skeleton.select(transform.bones());
        source = skeleton.all[transform.source()];
        localNeedsPositiveMix = has(Behaviour.TRANSFORM_LOCAL_NEEDS_POSITIVE_MIX);
        worldNeedsPositiveMix = has(Behaviour.TRANSFORM_WORLD_NEEDS_POSITIVE_MIX);
        wrapsLocalAngles = has(Behaviour.TRANSFORM_WRAPS_LOCAL_ANGLES);
        ignoresLoneScaleY = has(Behaviour.TRANSFORM_IGNORES_LONE_SCALE_Y);
        runsWhenIdle = transform.local() && has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
        needsPositiveMix = has(Behaviour.TRANSFORM_NEEDS_POSITIVE_MIX);
        ignoresMirror = has(Behaviour.OFFSETS_IGNORE_MIRROR);
        lastSettled = lastSettled(bones, has(Behaviour.TRANSFORM_WAITS_FOR_SOURCE) ? source.index : -1);
    }

    @Override
    void run() {
        boolean idle = isIdle();
        if (idle && !recomputesWhenIdle) {
            return;
        }
        skeleton.settle(lastSettled);
        skeleton.require(source);
        for (BoneState bone : bones) {
            if (transform.local()) {
                skeleton.requireForLocalEdit(bone);
            } else {
                skeleton.require(bone);
            }
        }
        for (BoneState bone : bones) {
            if (!bone.active || idle && !runsWhenIdle) {
                continue;
            }
            if (transform.local()) {
                moveLocal(skeleton.local(source), skeleton.local(bone));
                skeleton.compute(bone);
            } else {
                moveWorld(bone);
                skeleton.worldEdited(bone);
            }
        }
        skeleton.invalidateBelow(bones);
    }

    private boolean isIdle() {
        for (int part = 0; part < PARTS.length; part++) {
            double mix = value(part);
            if (mix != 0 && !(needsPositiveMix && mix < 0) && !(ignoresLoneScaleY && PARTS[part] == Part.SCALE_Y)) {
                return false;
            }
        }
        return true;
    }

    private double mix(Part part) {
        return needsPositiveMix ? Math.max(0, value(part.ordinal())) : value(part.ordinal());
    }

    private double offset(Part part) {
        return transform.offsets().get(part.ordinal());
    }

    private void moveWorld(WorldTransform own) {
        boolean relative = transform.relative();
        double handedness = ignoresMirror ? 1 : source.handedness();
        if (mix(Part.ROTATE) != 0) {
            double turn = source.angle(Axis.X) - (relative ? 0 : own.angle(Axis.X));
            own.turn(mix(Part.ROTATE) * Angles.fold(turn + handedness * offset(Part.ROTATE)));
        }
        own.x += mix(Part.X) * (source.pointX(offset(Part.X), offset(Part.Y)) - (relative ? 0 : own.x));
        own.y += mix(Part.Y) * (source.pointY(offset(Part.X), offset(Part.Y)) - (relative ? 0 : own.y));
        scaleAxis(own, Axis.X, Part.SCALE_X);
        scaleAxis(own, Axis.Y, Part.SCALE_Y);
        if (mix(Part.SHEAR_Y) > 0) {
            double shear =
                    relative ? Angles.fold(source.opening()) - 90 : Angles.fold(source.opening() - own.opening());
            own.turn(Axis.Y, mix(Part.SHEAR_Y) * (shear + handedness * offset(Part.SHEAR_Y)));
        }
    }

    private void scaleAxis(WorldTransform own, Axis axis, Part part) {
        double mix = mix(part);
        if (mix > 0 || mix < 0 && !worldNeedsPositiveMix) {
            own.scaleTowards(axis, source.length(axis) + offset(part), mix, transform.relative());
        }
    }

    private void moveLocal(int sourceLocal, int own) {
        double[] locals = skeleton.locals;
        for (Part part : PARTS) {
            boolean scale = part == Part.SCALE_X || part == Part.SCALE_Y;
            double mix = mix(part);
            boolean barred = part == Part.SHEAR_Y ? mix < 0 || !transform.relative() : scale && mix < 0;
            if (mix == 0 || barred && localNeedsPositiveMix) {
                continue;
            }
            int at = own + StateLayout.part(part);
            double wanted = locals[sourceLocal + StateLayout.part(part)] + offset(part);
            if (transform.relative()) {
                locals[at] = scale ? locals[at] * SolverMath.lerp(1, wanted, mix) : locals[at] + mix * wanted;
            } else if (scale) {
                // The division looks wrong, but it matches Spine.
                locals[at] = locals[at] == 0 ? 0 : SolverMath.lerp(locals[at], wanted, mix) / locals[at];
            } else {
                boolean wraps = wrapsLocalAngles && (part == Part.ROTATE || part == Part.SHEAR_Y);
                locals[at] += mix * (wraps ? Angles.wrap(wanted - locals[at]) : wanted - locals[at]);
            }
        }
    }
}
