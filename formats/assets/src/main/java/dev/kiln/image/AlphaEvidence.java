package dev.kiln.image;

import dev.kiln.Internal;
import java.util.BitSet;

/**
 * What a picture's stored values say about its alpha mode. Premultiplied colour never exceeds alpha, until a palette
 * optimiser moves some of it over, merges levels of alpha, and gives the clear pixels a colour of its own.
 *
 * @param translucent pixels that are neither clear nor opaque
 * @param overAlpha how many of those have a colour channel above their alpha by more than the tolerance
 * @param coloredClear clear pixels that are not nearly black
 * @param bled whether those differ in colour, as bleeding leaves them
 * @param coloredLevels how many different alphas occur among translucent pixels that are not nearly black
 * @param faintest the lowest alpha of a translucent pixel
 */
@Internal
public record AlphaEvidence(
        long translucent, long overAlpha, long coloredClear, boolean bled, int coloredLevels, int faintest) {
    /** Of 255. Twice the most that pngquant moved a colour over its alpha on Spine's example pages. */
    private static final int TOLERANCE = 16;

    /** One pixel in this many may be further off. */
    private static final int OUTLIER_RATIO = 500;

    /** A few flat tints could stay below their alpha by chance; a soft edge of this many steps could not. */
    private static final int CONVINCING_LEVELS = 32;

    /** Nor could one of the few steps that a palette leaves, if it fades as far as {@link #FAINT}. */
    private static final int PALETTE_LEVELS = 6;

    private static final int FAINT = 48;

    public static AlphaEvidence of(Pixels pixels) {
        byte[] rgba = pixels.rgba();
        long translucent = 0;
        long overAlpha = 0;
        long coloredClear = 0;
        int clearColor = 0;
        boolean bled = false;
        int faintest = 255;
        BitSet levels = new BitSet(256);
        for (int at = 0; at < rgba.length; at += 4) {
            int alpha = rgba[at + 3] & 0xff;
            if (alpha == 255) {
                continue;
            }
            int brightest = Math.max(rgba[at] & 0xff, Math.max(rgba[at + 1] & 0xff, rgba[at + 2] & 0xff));
            if (alpha > 0) {
                translucent++;
                overAlpha += brightest > alpha + TOLERANCE ? 1 : 0;
                faintest = Math.min(faintest, alpha);
                if (brightest > TOLERANCE) {
                    levels.set(alpha);
                }
            } else if (brightest > TOLERANCE) {
                int color = (rgba[at] & 0xff) << 16 | (rgba[at + 1] & 0xff) << 8 | rgba[at + 2] & 0xff;
                bled |= coloredClear++ > 0 && color != clearColor;
                clearColor = color;
            }
        }
        return new AlphaEvidence(translucent, overAlpha, coloredClear, bled, levels.cardinality(), faintest);
    }

    public boolean provesStraight() {
        return overAlpha > translucent / OUTLIER_RATIO || bled;
    }

    /** More than the outliers that lossy compression leaves in a premultiplied picture. */
    public boolean isPlainlyStraight() {
        return overAlpha > translucent / 8;
    }

    public boolean suggestsPremultiplied() {
        return !provesStraight() && coloredLevels >= (faintest <= FAINT ? PALETTE_LEVELS : CONVINCING_LEVELS);
    }
}
