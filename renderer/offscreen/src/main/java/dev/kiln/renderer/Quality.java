package dev.kiln.renderer;

/** How a picture is sampled. */
public enum Quality {
    /** One sample at each pixel's centre, filtered bilinearly from the full-size page, as game engines draw. */
    EXACT(1),
    /** Four samples a pixel, from a page reduced to suit the scale: soft edges, and no shimmer. */
    SMOOTH(2);

    private final int samplesPerSide;

    Quality(int samplesPerSide) {
        this.samplesPerSide = samplesPerSide;
    }

    int samplesPerSide() {
        return samplesPerSide;
    }
}
