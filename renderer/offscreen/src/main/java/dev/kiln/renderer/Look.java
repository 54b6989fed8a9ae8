package dev.kiln.renderer;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.software.SampleResolver;

/**
 * How a picture is finished.
 *
 * @param background 0xRRGGBBAA with straight alpha
 */
public record Look(Quality quality, int background) {
    public static final int TRANSPARENT = 0;

    /** Smooth, over transparency. */
    public static final Look DEFAULT = new Look(Quality.SMOOTH, TRANSPARENT);

    /** The pixel where nothing is drawn: the background, rounded as blending rounds it. */
    @Internal
    public int blankPixel() {
        return Integer.reverseBytes(SampleResolver.pixelOf(backgroundSample()));
    }

    /** Premultiplied 0xAABBGGRR. */
    int backgroundSample() {
        return Pixels.premultiplied(Integer.reverseBytes(background));
    }
}
