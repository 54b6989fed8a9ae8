package dev.kiln.spx;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Location;

/**
 * One picture of a sprite.
 *
 * @param region where it lies, under a name that no other picture of the asset has
 * @param centreX with {@code centreY}, the point that is put on the sprite's position, in pixels from the top left
 * @param resolution pixels to a unit of the stage
 * @param faceRight the degrees by which it is turned clockwise to face right
 */
record Costume(
        String name,
        Region region,
        double centreX,
        double centreY,
        double resolution,
        double faceRight,
        Location where) {}
