package dev.kiln.geometry;

import dev.kiln.Internal;

/** The cubic Bézier curve, one coordinate at a time. */
@Internal
public final class Cubic {
    private Cubic() {}

    /** The coordinate at the parameter {@code t}, from 0 to 1. */
    public static double at(double start, double firstHandle, double secondHandle, double end, double t) {
        double u = 1 - t;
        return u * u * (u * start + 3 * t * firstHandle) + t * t * (3 * u * secondHandle + t * end);
    }
}
