package dev.kiln.spx;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What the game asks of a sprite's move and turn animations, which have no extent of their own. A null was not given.
 *
 * @param distance in units of the stage, along the heading; 10 by default
 * @param angle in degrees, clockwise; 90 by default
 */
@Internal
public record MotionRequest(
        @Nullable Double distance, @Nullable Double angle) {
    double distanceOrDefault() {
        return distance != null ? distance : 10;
    }

    double angleOrDefault() {
        return angle != null ? angle : 90;
    }
}
