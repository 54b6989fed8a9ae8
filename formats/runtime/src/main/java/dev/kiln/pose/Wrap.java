package dev.kiln.pose;

/** The direction of playing. */
public enum Wrap {
    FORWARD,
    REVERSE,
    /** Forward and back in turn. Without looping it stops at the end, as it does in LayaAir. */
    PINGPONG
}
