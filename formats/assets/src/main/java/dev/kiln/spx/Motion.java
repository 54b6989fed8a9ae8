package dev.kiln.spx;

import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Ints;

/**
 * One animation of a sprite, as it plays for one call.
 *
 * @param fps how often the costume may change
 * @param costumes the index of the costume on each frame; empty if it does not change
 * @param sound played at the start; empty for none
 */
record Motion(
        String name, double duration, double fps, Ints costumes, Movement movement, String sound, Location where) {
    /**
     * How far the sprite goes and turns at a steady rate by {@code arrival} seconds, and whether also between frames.
     */
    record Movement(double travel, double turn, double arrival, boolean continuous) {
        static final Movement NONE = new Movement(0, 0, 0, false);
    }
}
