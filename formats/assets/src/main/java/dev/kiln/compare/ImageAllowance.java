package dev.kiln.compare;

/**
 * What may account for a difference between two images, besides the checked page's encoding.
 *
 * @param levels of 255, added to each limit
 * @param eitherLossy whether the expected page's encoding may account for it too
 */
record ImageAllowance(double levels, Scaling scaling, boolean eitherLossy) {
    /** How the image was resized, if it was. */
    enum Scaling {
        /** A pixel is the average of those that it covers. */
        SMOOTH,
        /** A pixel is any of those that it covers. */
        NEAREST,
        /** Each cell of a nine-patch is rounded to whole pixels, so a pixel may also come from next to its place. */
        BY_CELLS
    }
}
