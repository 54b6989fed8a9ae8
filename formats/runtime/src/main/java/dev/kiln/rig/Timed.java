package dev.kiln.rig;

/** A key of any timeline. */
public interface Timed {
    float seconds();
}
