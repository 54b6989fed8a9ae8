package dev.kiln.image;

import dev.kiln.Internal;
import java.util.BitSet;

/**
 * What a picture's stored values say about its alpha mode. Premultiplied colour never exceeds alpha.
 *
 * @param translucent pixels that are neither clear nor opaque
 * @param overAlpha how many of those have a colour channel above their alpha
 * @param coloredClear clear pixels that are not black, as bleeding leaves them
 * @param coloredLevels how many different alphas occur among translucent pixels that are not black
 */
@Internal
public record AlphaEvidence(long translucent, long overAlpha, long coloredClear, int coloredLevels) {
    /** A few flat tints could stay below their alpha by chance; a soft edge of this many steps could not. */
    private static final int CONVINCING_LEVELS = 32;

    public static AlphaEvidence of(Pixels pixels) {
        byte[] rgba = pixels.rgba();
        long translucent = 0;
        long overAlpha = 0;
        long coloredClear = 0;
        BitSet levels = new BitSet(256);
        for (int at = 0; at < rgba.length; at += 4) {
            int alpha = rgba[at + 3] & 0xff;
            if (alpha == 0) {
                coloredClear += (rgba[at] | rgba[at + 1] | rgba[at + 2]) == 0 ? 0 : 1;
            } else if (alpha != 255) {
                int brightest = Math.max(rgba[at] & 0xff, Math.max(rgba[at + 1] & 0xff, rgba[at + 2] & 0xff));
                translucent++;
                overAlpha += brightest > alpha ? 1 : 0;
                if (brightest > 0) {
                    levels.set(alpha);
                }
            }
        }
        return new AlphaEvidence(translucent, overAlpha, coloredClear, levels.cardinality());
    }

    public boolean provesStraight() {
        return overAlpha > 0 || coloredClear > 0;
    }

    /** More than the strays that lossy compression leaves in a premultiplied picture. */
    public boolean isPlainlyStraight() {
        return overAlpha > translucent / 8;
    }

    public boolean suggestsPremultiplied() {
        return !provesStraight() && coloredLevels >= CONVINCING_LEVELS;
    }
}
