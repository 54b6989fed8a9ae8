package dev.kiln.rig;

import dev.kiln.Internal;

/** How the channels of a timeline move from one key to the next. */
public sealed interface Curve {
    Curve LINEAR = new Linear();
    Curve STEPPED = new Stepped();

    /** At a steady rate. */
    record Linear() implements Curve {}

    /** Not at all until the next key. */
    record Stepped() implements Curve {}

    /**
     * Along a cubic, which is followed as {@link #SEGMENTS} straight pieces at equal steps of its parameter.
     *
     * @param handles x1, y1, x2, y2 for each channel: x in seconds from the animation's start, y in the channel's units
     */
    record Bezier(Floats handles) implements Curve {
        public static final int SEGMENTS = 10;

        /** A handle's coordinate, given as a fraction of the way from one key's time or value to the next's. */
        @Internal
        public static float fromFraction(float fraction, float from, float to) {
            return Floats.round(from + (double) fraction * ((double) to - from));
        }
    }
}
