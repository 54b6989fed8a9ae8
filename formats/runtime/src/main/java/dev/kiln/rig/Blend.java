package dev.kiln.rig;

/** How a slot's colour combines with what is behind it. */
public enum Blend {
    NORMAL,
    ADDITIVE,
    MULTIPLY,
    SCREEN
}
