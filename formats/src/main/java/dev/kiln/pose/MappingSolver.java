package dev.kiln.pose;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Part;
import dev.kiln.rig.Floats;

/** Drives any parts of some bones from any parts of a source bone. */
final class MappingSolver extends Solver {
    private static final int PART_COUNT = Part.values().length;

    private final Constraint.Mapping mapping;
    private final int[] bones;

    MappingSolver(Site site, Constraint.Mapping mapping) {
        super(site);
        this.mapping = mapping;
        bones = mapping.bones().toArray();
    }

    /** One part of a bone whose world is up to date, with the offsets of all six parts. */
    static double read(Joints joints, int bone, Part part, boolean local, Floats offsets) {
        double offset = offsets.get(part.ordinal());
        if (local) {
            return joints.locals[joints.local(bone) + Layout.part(part)] + offset;
        }
        int at = Joints.at(bone);
        return switch (part) {
            case ROTATE -> {
                double angle = joints.axisAngle(at) + joints.handedness(at) * offset;
                yield angle < 0 ? angle + 360 : angle;
            }
            case X, Y ->
                joints.pointToWorld(
                        at,
                        part == Part.X ? Joints.X : Joints.Y,
                        offsets.get(Part.X.ordinal()),
                        offsets.get(Part.Y.ordinal()));
            case SCALE_X -> joints.axisLength(at + Joints.A) + offset;
            case SCALE_Y -> joints.axisLength(at + Joints.B) + offset;
            case SHEAR_Y -> joints.opening(at) - 90 + offset;
        };
    }

    @Override
    int target() {
        return mapping.source();
    }

    @Override
    void run() {
        boolean idle = true;
        for (int part = 0; part < PART_COUNT; part++) {
            idle &= value(part) == 0;
        }
        if (idle) {
            return;
        }
        joints.require(mapping.source());
        for (int bone : bones) {
            joints.require(bone);
        }
        for (int bone : bones) {
            if (!joints.active[bone]) {
                continue;
            }
            drive(bone);
            if (mapping.localTarget()) {
                joints.compute(bone);
            } else {
                joints.worldEdited(bone);
            }
        }
        joints.invalidateBelow(bones);
    }

    private void drive(int bone) {
        for (int i = 0; i < mapping.properties().size(); i++) {
            Constraint.Mapping.From from = mapping.properties().get(i);
            double reading = read(joints, mapping.source(), from.part(), mapping.localSource(), mapping.offsets());
            for (int j = 0; j < from.targets().size(); j++) {
                Constraint.Mapping.To to = from.targets().get(j);
                double mix = value(to.part().ordinal());
                double wanted = to.offset() + (reading - from.offset()) * to.scale();
                if (mapping.clamp()) {
                    wanted = Maths.clamp(wanted, Math.min(to.offset(), to.max()), Math.max(to.offset(), to.max()));
                }
                if (mix != 0 && mapping.localTarget()) {
                    setLocal(joints.local(bone) + Layout.part(to.part()), to.part(), wanted, mix);
                } else if (mix != 0) {
                    setWorld(Joints.at(bone), to.part(), wanted, mix);
                }
            }
        }
    }

    private void setLocal(int at, Part part, double wanted, double mix) {
        double own = joints.locals[at];
        if (part != Part.SCALE_X && part != Part.SCALE_Y) {
            joints.locals[at] = moved(own, wanted, mix);
        } else if (mapping.additive()) {
            joints.locals[at] = own * Maths.lerp(1, wanted, mix);
        } else if (own != 0) {
            joints.locals[at] = Maths.lerp(own, wanted, mix);
        }
    }

    private void setWorld(int at, Part part, double wanted, double mix) {
        boolean additive = mapping.additive();
        switch (part) {
            case ROTATE -> joints.turn(at, mix * Angles.fold(additive ? wanted : wanted - joints.axisAngle(at)));
            case X -> joints.world[at + Joints.X] = moved(joints.world[at + Joints.X], wanted, mix);
            case Y -> joints.world[at + Joints.Y] = moved(joints.world[at + Joints.Y], wanted, mix);
            case SCALE_X, SCALE_Y -> {
                int axis = at + (part == Part.SCALE_X ? Joints.A : Joints.B);
                double length = additive ? 1 : joints.axisLength(axis);
                if (length != 0) {
                    joints.scaleAxis(axis, Maths.lerp(length, wanted, mix) / length);
                }
            }
            case SHEAR_Y ->
                joints.turnAxis(
                        at + Joints.B, mix * (additive ? wanted : Angles.fold(wanted + 90 - joints.opening(at))));
        }
    }

    private double moved(double own, double wanted, double mix) {
        return mapping.additive() ? own + mix * wanted : Maths.lerp(own, wanted, mix);
    }
}
