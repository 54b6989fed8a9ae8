package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.image.AlphaMode;

/**
 * One texture of an atlas.
 *
 * @param file the image's name, relative to the atlas
 * @param width in pixels, as declared: regions are measured against it even if the image was resized since
 * @param scale the factor applied to the sprites when they were packed
 */
public record Page(String file, int width, int height, AlphaMode alpha, Sampling sampling, float scale) {
    /** A linearly filtered page at full scale. */
    public Page(String file, int width, int height, AlphaMode alpha) {
        this(file, width, height, alpha, Sampling.LINEAR, 1);
    }

    public Page withFile(String other) {
        return new Page(other, width, height, alpha, sampling, scale);
    }

    /** Whether a region's rectangle lies wholly on it. */
    @Internal
    public boolean holds(Region region) {
        return Math.min(Math.min(region.x(), region.y()), Math.min(region.width(), region.height())) >= 0
                && (long) region.x() + region.widthOnPage() <= width
                && (long) region.y() + region.heightOnPage() <= height;
    }

    /** How the atlas asks engines to sample the page. */
    public record Sampling(Filter minify, Filter magnify, boolean repeatX, boolean repeatY) {
        public static final Sampling LINEAR = new Sampling(Filter.LINEAR, Filter.LINEAR, false, false);
    }

    /** OpenGL's texture filters: within a level first, then between levels. */
    public enum Filter {
        NEAREST,
        LINEAR,
        MIPMAP_NEAREST_NEAREST,
        MIPMAP_LINEAR_NEAREST,
        MIPMAP_NEAREST_LINEAR,
        MIPMAP_LINEAR_LINEAR
    }
}
