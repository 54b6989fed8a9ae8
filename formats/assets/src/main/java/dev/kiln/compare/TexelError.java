package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import java.util.Comparator;

/**
 * How far two images are apart, in levels of 255 of the worst premultiplied channel.
 *
 * @param pixel the error of the worst pixel
 * @param block the error of the average colour of the worst block of 4 x 4 pixels
 * @param mean the error of the image's average colour, over the pixels that are not clear in both
 * @param approximate whether a page is resized or lossy, so that only averages can be asked to agree
 * @param slack added to each limit
 */
@Internal
public record TexelError(double pixel, double block, double mean, boolean approximate, double slack) {
    /** Premultiplying and tinting each round once. */
    public static final int PIXEL_LIMIT = 2;

    public static final int BLOCK_LIMIT = 56;
    public static final int MEAN_LIMIT = 16;

    /** Exact matches, then approximate ones, then failures. */
    public static final Comparator<TexelError> BEST_FIRST = Comparator.<TexelError>comparingInt(
                    it -> !it.matches() ? 2 : it.approximate ? 1 : 0)
            .thenComparingDouble(TexelError::shareOfLimit);

    static final TexelError NONE = new TexelError(0, 0, 0, false, 0);

    public boolean matches() {
        return shareOfLimit() <= 1;
    }

    private double shareOfLimit() {
        return approximate
                ? Math.max(block / (BLOCK_LIMIT + slack), mean / (MEAN_LIMIT + slack))
                : pixel / (PIXEL_LIMIT + slack);
    }

    TexelError orWorse(TexelError other) {
        return BEST_FIRST.compare(this, other) >= 0 ? this : other;
    }

    @Override
    public String toString() {
        return approximate
                ? "a 4 x 4 block is off by " + levels(block, BLOCK_LIMIT) + " and the average colour by "
                        + levels(mean, MEAN_LIMIT)
                : "a pixel is off by " + levels(pixel, PIXEL_LIMIT);
    }

    private String levels(double error, int limit) {
        return Decimals.format(error, 1) + " of 255 (" + Decimals.format(limit + slack, 0) + " allowed)";
    }
}
