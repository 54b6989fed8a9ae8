package dev.kiln.renderer.movie;

import dev.kiln.Internal;

/**
 * The shape of an animated file.
 *
 * @param loops whether it plays for ever, or once
 */
@Internal
public record Movie(int width, int height, int frameCount, double fps, boolean loops) {
    /** A frame's delay in whole ticks. Each frame starts at the tick nearest its true time, so errors never add up. */
    int delay(int frame, int ticksPerSecond) {
        return (int)
                (Math.round((frame + 1.0) * ticksPerSecond / fps) - Math.round(1.0 * frame * ticksPerSecond / fps));
    }
}
