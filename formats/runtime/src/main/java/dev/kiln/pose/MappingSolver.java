package dev.kiln.pose;

import dev.kiln.pose.WorldTransform.Axis;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Constraint.Part;
import dev.kiln.rig.Floats;

/** Drives any parts of some bones from any parts of a source bone. */
final class MappingSolver extends Solver {
    private static final int PART_COUNT = Part.values().length;

    private final Constraint.Mapping mapping;
    private final BoneState source;
    private final BoneState[] bones;

    MappingSolver(Pose pose, int index, Constraint.Mapping mapping) {
        super(pose, index, mapping.source());
        this.mapping = mapping;
        source = skeleton.all[mapping.source()];
        bones = skeleton.select(mapping.bones());
    }

    /** One part of a bone whose world is up to date, with the offsets of all six parts. */
    static double read(BoneStates skeleton, BoneState bone, Part part, boolean local, Floats offsets) {
        double offset = offsets.get(part.ordinal());
        if (local) {
            return skeleton.locals[skeleton.local(bone) + StateLayout.part(part)] + offset;
        }
        return switch (part) {
            case ROTATE -> {
                double angle = bone.angle(Axis.X) + bone.handedness() * offset;
                yield angle < 0 ? angle + 360 : angle;
            }
            case X -> bone.pointX(offset, offsets.get(Part.Y.ordinal()));
            case Y -> bone.pointY(offsets.get(Part.X.ordinal()), offset);
            case SCALE_X -> bone.length(Axis.X) + offset;
            case SCALE_Y -> bone.length(Axis.Y) + offset;
            case SHEAR_Y -> bone.opening() - 90 + offset;
        };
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
        skeleton.require(source);
        skeleton.require(bones);
        for (BoneState bone : bones) {
            if (!bone.active) {
                continue;
            }
            drive(bone);
            if (mapping.localTarget()) {
                skeleton.compute(bone);
            } else {
                skeleton.worldEdited(bone);
            }
        }
        skeleton.invalidateBelow(bones);
    }

    private void drive(BoneState bone) {
        for (int i = 0; i < mapping.properties().size(); i++) {
            Constraint.Mapping.From from = mapping.properties().get(i);
            double reading = read(skeleton, source, from.part(), mapping.localSource(), mapping.offsets());
            for (int j = 0; j < from.targets().size(); j++) {
                Constraint.Mapping.To to = from.targets().get(j);
                double mix = value(to.part().ordinal());
                double wanted = to.offset() + (reading - from.offset()) * to.scale();
                if (mapping.clamp()) {
                    wanted = SolverMath.clamp(wanted, Math.min(to.offset(), to.max()), Math.max(to.offset(), to.max()));
                }
                if (mix != 0 && mapping.localTarget()) {
                    setLocal(skeleton.local(bone) + StateLayout.part(to.part()), to.part(), wanted, mix);
                } else if (mix != 0) {
                    setWorld(bone, to.part(), wanted, mix);
                }
            }
        }
    }

    private void setLocal(int at, Part part, double wanted, double mix) {
        double own = skeleton.locals[at];
        if (part != Part.SCALE_X && part != Part.SCALE_Y) {
            skeleton.locals[at] = moved(own, wanted, mix);
        } else if (mapping.additive()) {
            skeleton.locals[at] = own * SolverMath.lerp(1, wanted, mix);
        } else if (own != 0) {
            skeleton.locals[at] = SolverMath.lerp(own, wanted, mix);
        }
    }

    private void setWorld(WorldTransform bone, Part part, double wanted, double mix) {
        boolean additive = mapping.additive();
        switch (part) {
            case ROTATE -> bone.turn(mix * Angles.fold(additive ? wanted : wanted - bone.angle(Axis.X)));
            case X -> bone.x = moved(bone.x, wanted, mix);
            case Y -> bone.y = moved(bone.y, wanted, mix);
            case SCALE_X -> bone.scaleTowards(Axis.X, wanted, mix, additive);
            case SCALE_Y -> bone.scaleTowards(Axis.Y, wanted, mix, additive);
            case SHEAR_Y -> bone.turn(Axis.Y, mix * (additive ? wanted : Angles.fold(wanted + 90 - bone.opening())));
        }
    }

    private double moved(double own, double wanted, double mix) {
        return mapping.additive() ? own + mix * wanted : SolverMath.lerp(own, wanted, mix);
    }
}
