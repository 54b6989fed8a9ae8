package dev.kiln.renderer;

/** How a picture is sampled. */
public enum Quality {
    /** One sample at each pixel's centre, filtered bilinearly from the full-size page, as game engines draw. */
    EXACT,
    /** Four samples a pixel, from a page reduced to suit the scale: soft edges, and no shimmer. */
    SMOOTH;

    int samplesPerSide() {
        return this == SMOOTH ? 2 : 1;
    }
}
