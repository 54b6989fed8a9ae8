package dev.kiln.image;

import dev.kiln.Internal;

/** An atlas page that is painted and then encoded within one buffer, which halves the memory that it needs. */
@Internal
public final class PngCanvas {
    private final Pixels pixels;
    private final int height;

    public PngCanvas(int width, int height, AlphaMode alpha) {
        this.height = height;
        int rowsForFilterBytes = height / (4 * width) + 1;
        pixels = new Pixels(width, height + rowsForFilterBytes, alpha);
    }

    /** The page, with a few more rows at the bottom that are no part of it. */
    public Pixels pixels() {
        return pixels;
    }

    /** What {@link Png#page(Pixels, Effort)} gives. The pixels are lost. */
    public byte[] encode(Effort effort) {
        byte[] data = new PngRows(pixels, height, effort).compressed(pixels.rgba());
        return Png.page(new ImageSize(pixels.width(), height), pixels.alpha(), data);
    }
}
