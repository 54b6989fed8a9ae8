package dev.kiln.texture;

/**
 * One encoding of a page that a search has tried.
 *
 * @param encoding such as "lossy WebP, quality 80"
 * @param psnr in dB; infinite if no visible pixel has changed
 */
record PageTrial(byte[] file, String encoding, double psnr) {
    static PageTrial exact(byte[] file, String encoding) {
        return new PageTrial(file, encoding, Double.POSITIVE_INFINITY);
    }
}
