package dev.kiln.spx;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/**
 * What the game asks of a sprite's move and turn animations, which have no extent of their own. A null was not given.
 *
 * @param distance in units of the stage, along the heading
 * @param angle in degrees, clockwise
 */
@Internal
public record MotionRequest(
        @Nullable Double distance, @Nullable Double angle) {
    private static final double DEFAULT_DISTANCE = 10;
    private static final double DEFAULT_ANGLE = 90;

    double distanceOrDefault() {
        return distance != null ? distance : DEFAULT_DISTANCE;
    }

    double angleOrDefault() {
        return angle != null ? angle : DEFAULT_ANGLE;
    }
}
