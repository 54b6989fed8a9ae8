package dev.kiln.spx;

import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Ints;
import org.jspecify.annotations.Nullable;

/**
 * One animation of a sprite, as it plays for one call.
 *
 * @param fps how often the costume may change
 * @param continuous whether the sprite also moves between those frames
 * @param costumes the index of the costume on each frame; empty if it does not change
 * @param travel with {@code turn}, how far the sprite has gone and turned, at a steady rate, by {@code arrival} seconds
 * @param sound played at the start
 */
record Motion(
        String name,
        double duration,
        double fps,
        boolean continuous,
        Ints costumes,
        double travel,
        double turn,
        double arrival,
        @Nullable String sound,
        Location where) {}
