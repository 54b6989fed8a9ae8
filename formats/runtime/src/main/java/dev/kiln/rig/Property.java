package dev.kiln.rig;

import org.jspecify.annotations.Nullable;

/** The numbers that a {@link Timeline.Values} can drive. Files store the ordinals: add new ones at the end. */
public enum Property {
    // Bones. Scales multiply the setup pose, and the others add to it.
    ROTATE(Target.BONE, 1),
    TRANSLATE(Target.BONE, 2),
    TRANSLATE_X(Target.BONE, 1),
    TRANSLATE_Y(Target.BONE, 1),
    SCALE(Target.BONE, 2),
    SCALE_X(Target.BONE, 1),
    SCALE_Y(Target.BONE, 1),
    SHEAR(Target.BONE, 2),
    SHEAR_X(Target.BONE, 1),
    SHEAR_Y(Target.BONE, 1),

    // All the rest replace the setup value. Colours are 0 to 1; a 2 means that the dark colour's RGB follows.
    RGBA(Target.SLOT, 4),
    RGB(Target.SLOT, 3),
    ALPHA(Target.SLOT, 1),
    RGBA2(Target.SLOT, 7),
    RGB2(Target.SLOT, 6),

    /** The six mixes of a transform or mapping constraint. */
    TRANSFORM_MIX(Target.CONSTRAINT, 6),
    PATH_POSITION(Target.CONSTRAINT, 1),
    PATH_SPACING(Target.CONSTRAINT, 1),
    /** Rotate, x and y. */
    PATH_MIX(Target.CONSTRAINT, 3),
    PHYSICS_INERTIA(Target.CONSTRAINT, 1),
    PHYSICS_STRENGTH(Target.CONSTRAINT, 1),
    PHYSICS_DAMPING(Target.CONSTRAINT, 1),
    PHYSICS_MASS(Target.CONSTRAINT, 1),
    PHYSICS_WIND(Target.CONSTRAINT, 1),
    PHYSICS_GRAVITY(Target.CONSTRAINT, 1),
    PHYSICS_MIX(Target.CONSTRAINT, 1),
    SLIDER_TIME(Target.CONSTRAINT, 1),
    SLIDER_MIX(Target.CONSTRAINT, 1);

    /** The list of the rig that a timeline's target counts in. */
    public enum Target {
        BONE,
        SLOT,
        CONSTRAINT
    }

    private final Target target;
    private final int channels;

    Property(Target target, int channels) {
        this.target = target;
        this.channels = channels;
    }

    public Target target() {
        return target;
    }

    public int channels() {
        return channels;
    }

    public boolean isScale() {
        return this == SCALE || this == SCALE_X || this == SCALE_Y;
    }

    /** The physics setting that it drives; null if it drives something else. */
    public Constraint.Physics.@Nullable Setting physicsSetting() {
        int setting = ordinal() - PHYSICS_INERTIA.ordinal();
        Constraint.Physics.Setting[] settings = Constraint.Physics.Setting.values();
        return setting >= 0 && setting < settings.length ? settings[setting] : null;
    }
}
