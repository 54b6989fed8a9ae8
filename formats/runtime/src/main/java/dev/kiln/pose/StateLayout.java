package dev.kiln.pose;

import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import java.util.Objects;

/** Where each animated number of a rig lies in one flat array: bones, then slots, then constraints. */
final class StateLayout {
    // Within a bone.
    static final int X = 0;
    static final int Y = 1;
    static final int ROTATION = 2;
    static final int SCALE_X = 3;
    static final int SCALE_Y = 4;
    static final int SHEAR_X = 5;
    static final int SHEAR_Y = 6;
    static final int BONE_SIZE = 7;

    // Within a slot: r, g, b, a, then the dark r, g, b.
    static final int ALPHA = 3;
    static final int DARK = 4;
    static final int SLOT_SIZE = 7;

    // Within a constraint. Transform mixes are in the order of Part, and physics values in that of Setting.
    static final int IK_MIX = 0;
    static final int IK_SOFTNESS = 1;
    static final int PATH_POSITION = 0;
    static final int PATH_SPACING = 1;
    static final int PATH_MIX_ROTATE = 2;
    static final int PATH_MIX_X = 3;
    static final int PATH_MIX_Y = 4;
    static final int SLIDER_TIME = 0;
    static final int SLIDER_MIX = 1;
    static final int CONSTRAINT_SIZE = 7;

    private final int firstSlot;
    private final int firstConstraint;
    /** The numbers of the setup pose. */
    final double[] setup;

    StateLayout(Rig rig) {
        firstSlot = rig.bones().size() * BONE_SIZE;
        firstConstraint = firstSlot + rig.slots().size() * SLOT_SIZE;
        setup = new double[firstConstraint + rig.constraints().size() * CONSTRAINT_SIZE];
        for (int i = 0; i < rig.bones().size(); i++) {
            Bone.Local at = rig.bones().get(i).setup();
            put(bone(i), at.x(), at.y(), at.rotation(), at.scaleX(), at.scaleY(), at.shearX(), at.shearY());
        }
        for (int i = 0; i < rig.slots().size(); i++) {
            Color light = rig.slots().get(i).color();
            Color dark = rig.slots().get(i).dark();
            put(slot(i), light.red(), light.green(), light.blue(), light.alpha());
            if (dark != null) {
                put(slot(i) + DARK, dark.red(), dark.green(), dark.blue());
            }
        }
        for (int i = 0; i < rig.constraints().size(); i++) {
            put(constraint(i), valuesOf(rig.constraints().get(i)));
        }
    }

    static int bone(int bone) {
        return bone * BONE_SIZE;
    }

    int slot(int slot) {
        return firstSlot + slot * SLOT_SIZE;
    }

    int constraint(int constraint) {
        return firstConstraint + constraint * CONSTRAINT_SIZE;
    }

    /** The place of one channel of a timeline. */
    int channel(Property property, int target, int channel) {
        int first =
                switch (property) {
                    case ROTATE -> bone(target) + ROTATION;
                    case TRANSLATE, TRANSLATE_X -> bone(target) + X;
                    case TRANSLATE_Y -> bone(target) + Y;
                    case SCALE, SCALE_X -> bone(target) + SCALE_X;
                    case SCALE_Y -> bone(target) + SCALE_Y;
                    case SHEAR, SHEAR_X -> bone(target) + SHEAR_X;
                    case SHEAR_Y -> bone(target) + SHEAR_Y;
                    case RGBA, RGB, RGBA2, RGB2 -> slot(target);
                    case ALPHA -> slot(target) + ALPHA;
                    case TRANSFORM_MIX -> constraint(target);
                    case PATH_POSITION -> constraint(target) + PATH_POSITION;
                    case PATH_SPACING -> constraint(target) + PATH_SPACING;
                    case PATH_MIX -> constraint(target) + PATH_MIX_ROTATE;
                    case SLIDER_TIME -> constraint(target) + SLIDER_TIME;
                    case SLIDER_MIX -> constraint(target) + SLIDER_MIX;
                    default ->
                        constraint(target)
                                + Objects.requireNonNull(property.physicsSetting())
                                        .ordinal();
                };
        boolean skipsAlpha = property == Property.RGB2 && channel >= ALPHA;
        return first + channel + (skipsAlpha ? 1 : 0);
    }

    /** The place of a part within a bone. */
    static int part(Constraint.Part part) {
        return switch (part) {
            case ROTATE -> ROTATION;
            case X -> X;
            case Y -> Y;
            case SCALE_X -> SCALE_X;
            case SCALE_Y -> SCALE_Y;
            case SHEAR_Y -> SHEAR_Y;
        };
    }

    private static float[] valuesOf(Constraint constraint) {
        if (constraint instanceof Constraint.Ik ik) {
            return new float[] {ik.mix(), ik.softness()};
        } else if (constraint instanceof Constraint.Transform transform) {
            return transform.mixes().toArray();
        } else if (constraint instanceof Constraint.Mapping mapping) {
            return mapping.mixes().toArray();
        } else if (constraint instanceof Constraint.FollowPath path) {
            return new float[] {path.position(), path.spacing(), path.mixRotate(), path.mixX(), path.mixY()};
        } else if (constraint instanceof Constraint.Physics physics) {
            return physics.settings().toArray();
        }
        Constraint.Slider slider = (Constraint.Slider) constraint;
        return new float[] {slider.time(), slider.mix()};
    }

    private void put(int at, float... values) {
        for (int i = 0; i < values.length; i++) {
            setup[at + i] = values[i];
        }
    }
}
