package dev.kiln.rig;

/** What a bone takes from its parent's transform. The position is always taken. */
public enum Inherit {
    NORMAL,
    ONLY_TRANSLATION,
    NO_ROTATION_OR_REFLECTION,
    NO_SCALE,
    NO_SCALE_OR_REFLECTION;

    public boolean takesRotation() {
        return this != ONLY_TRANSLATION && this != NO_ROTATION_OR_REFLECTION;
    }

    public boolean takesScale() {
        return this == NORMAL || this == NO_ROTATION_OR_REFLECTION;
    }
}
