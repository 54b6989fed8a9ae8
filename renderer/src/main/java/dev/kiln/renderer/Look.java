package dev.kiln.renderer;

/**
 * How a picture is finished.
 *
 * @param background 0xRRGGBBAA with straight alpha
 */
public record Look(Quality quality, int background) {
    public static final int TRANSPARENT = 0;

    /** Smooth, over transparency. */
    public static final Look DEFAULT = new Look(Quality.SMOOTH, TRANSPARENT);
}
