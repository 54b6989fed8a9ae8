package dev.kiln.pose;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Part;

/** Moves each part of some bones towards the same part of a source bone, or by it. */
final class TransformSolver extends Solver {
    private static final Part[] PARTS = Part.values();

    private final Constraint.Transform transform;
    private final int[] bones;
    private final boolean localNeedsPositiveMix;
    private final boolean worldNeedsPositiveMix;
    private final boolean wrapsLocalAngles;
    private final boolean ignoresLoneScaleY;
    private final boolean runsWhenIdle;

    TransformSolver(Site site, Constraint.Transform transform) {
        super(site);
        this.transform = transform;
        bones = transform.bones().toArray();
        localNeedsPositiveMix = site.has(Behaviour.TRANSFORM_LOCAL_NEEDS_POSITIVE_MIX);
        worldNeedsPositiveMix = site.has(Behaviour.TRANSFORM_WORLD_NEEDS_POSITIVE_MIX);
        wrapsLocalAngles = site.has(Behaviour.TRANSFORM_WRAPS_LOCAL_ANGLES);
        ignoresLoneScaleY = site.has(Behaviour.TRANSFORM_IGNORES_LONE_SCALE_Y);
        runsWhenIdle = transform.local() && site.has(Behaviour.CONSTRAINTS_RESET_DESCENDANTS);
    }

    @Override
    int target() {
        return transform.source();
    }

    @Override
    void run() {
        boolean idle = isIdle();
        if (idle && !recomputesWhenIdle) {
            return;
        }
        int source = joints.require(transform.source());
        for (int bone : bones) {
            if (transform.local()) {
                joints.requireForLocalEdit(bone);
            } else {
                joints.require(bone);
            }
        }
        for (int bone : bones) {
            if (!joints.active[bone] || idle && !runsWhenIdle) {
                continue;
            }
            if (transform.local()) {
                moveLocal(joints.local(transform.source()), joints.local(bone));
                joints.compute(bone);
            } else {
                moveWorld(source, Joints.at(bone));
                joints.worldEdited(bone);
            }
        }
        joints.invalidateBelow(bones);
    }

    private boolean isIdle() {
        for (Part part : PARTS) {
            if (mix(part) != 0 && !(ignoresLoneScaleY && part == Part.SCALE_Y)) {
                return false;
            }
        }
        return true;
    }

    private double mix(Part part) {
        return value(part.ordinal());
    }

    private double offset(Part part) {
        return transform.offsets().get(part.ordinal());
    }

    private void moveWorld(int source, int own) {
        boolean relative = transform.relative();
        double handedness = joints.handedness(source);
        if (mix(Part.ROTATE) != 0) {
            double turn = joints.axisAngle(source) - (relative ? 0 : joints.axisAngle(own));
            joints.turn(own, mix(Part.ROTATE) * Angles.fold(turn + handedness * offset(Part.ROTATE)));
        }
        moveOrigin(source, own, Joints.X, mix(Part.X));
        moveOrigin(source, own, Joints.Y, mix(Part.Y));
        scaleAxis(source + Joints.A, own + Joints.A, Part.SCALE_X);
        scaleAxis(source + Joints.B, own + Joints.B, Part.SCALE_Y);
        if (mix(Part.SHEAR_Y) > 0) {
            double shear = relative
                    ? Angles.fold(joints.opening(source)) - 90
                    : Angles.fold(joints.opening(source) - joints.opening(own));
            joints.turnAxis(own + Joints.B, mix(Part.SHEAR_Y) * (shear + handedness * offset(Part.SHEAR_Y)));
        }
    }

    private void moveOrigin(int source, int own, int coordinate, double mix) {
        double wanted = joints.pointToWorld(source, coordinate, offset(Part.X), offset(Part.Y));
        joints.world[own + coordinate] +=
                mix * (transform.relative() ? wanted : wanted - joints.world[own + coordinate]);
    }

    private void scaleAxis(int sourceAxis, int ownAxis, Part part) {
        double mix = mix(part);
        if (mix == 0 || mix < 0 && worldNeedsPositiveMix) {
            return;
        }
        double wanted = joints.axisLength(sourceAxis) + offset(part);
        double length = transform.relative() ? 1 : joints.axisLength(ownAxis);
        if (length != 0) {
            joints.scaleAxis(ownAxis, Maths.lerp(length, wanted, mix) / length);
        }
    }

    private void moveLocal(int source, int own) {
        double[] locals = joints.locals;
        for (Part part : PARTS) {
            boolean scale = part == Part.SCALE_X || part == Part.SCALE_Y;
            double mix = mix(part);
            boolean barred = part == Part.SHEAR_Y ? mix < 0 || !transform.relative() : scale && mix < 0;
            if (mix == 0 || barred && localNeedsPositiveMix) {
                continue;
            }
            int at = own + Layout.part(part);
            double wanted = locals[source + Layout.part(part)] + offset(part);
            if (transform.relative()) {
                locals[at] = scale ? locals[at] * Maths.lerp(1, wanted, mix) : locals[at] + mix * wanted;
            } else if (scale) {
                // The division looks wrong, but it is what the art was tuned against.
                locals[at] = locals[at] == 0 ? 0 : Maths.lerp(locals[at], wanted, mix) / locals[at];
            } else {
                boolean wraps = wrapsLocalAngles && (part == Part.ROTATE || part == Part.SHEAR_Y);
                locals[at] += mix * (wraps ? Angles.wrap(wanted - locals[at]) : wanted - locals[at]);
            }
        }
    }
}
