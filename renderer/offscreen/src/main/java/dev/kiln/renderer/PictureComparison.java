package dev.kiln.renderer;

import dev.kiln.Internal;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;

/**
 * How far two pictures of one size differ. Colours are compared premultiplied, so what hides under alpha 0 does not
 * count. Errors are in steps of 255.
 *
 * @param meanError over the colour channels of all pixels; where a pixel's alpha differs by more, that counts instead
 * @param shareOff the fraction of pixels with a channel off by more than {@link #OFF_BY}
 * @param worstError the largest of any channel, found at {@code worstX} and {@code worstY}
 */
@Internal
public record PictureComparison(double meanError, double shareOff, int worstError, int worstX, int worstY) {
    public static final int OFF_BY = 16;
    /** Two correct rasterisers stay within this and {@link #MOST_SHARE_OFF}; a shift of half a pixel does not. */
    private static final double MOST_MEAN_ERROR = 0.3;

    public static final double MOST_SHARE_OFF = 0.002;

    /** Throws an {@link IllegalArgumentException} if the sizes differ. */
    public static PictureComparison of(Pixels expected, Pixels actual) {
        byte[] a = premultiplied(expected, actual);
        byte[] b = premultiplied(actual, expected);
        long sum = 0;
        int off = 0;
        int worst = 0;
        int worstPixel = 0;
        for (int at = 0; at < a.length; at += 4) {
            int colorSum = error(a, b, at) + error(a, b, at + 1) + error(a, b, at + 2);
            sum += Math.max(colorSum, 3 * error(a, b, at + 3));
            int largest = largestError(a, b, at);
            off += largest > OFF_BY ? 1 : 0;
            if (largest > worst) {
                worst = largest;
                worstPixel = at / 4;
            }
        }
        double count = a.length / 4.0;
        int width = expected.width();
        return new PictureComparison(sum / (3 * count), off / count, worst, worstPixel % width, worstPixel / width);
    }

    /** Whether the pictures are the same but for what rasterisers may differ in. */
    public boolean matches() {
        return meanError <= MOST_MEAN_ERROR && shareOff <= MOST_SHARE_OFF;
    }

    /** The expected picture in pale grey, with small differences in yellow and those past {@link #OFF_BY} in red. */
    public static Pixels difference(Pixels expected, Pixels actual) {
        byte[] a = premultiplied(expected, actual);
        byte[] b = premultiplied(actual, expected);
        Pixels picture = new Pixels(expected.width(), expected.height(), AlphaMode.STRAIGHT);
        for (int at = 0; at < a.length; at += 4) {
            int overWhite = ((a[at] & 0xff) + (a[at + 1] & 0xff) + (a[at + 2] & 0xff)) / 3 + 255 - (a[at + 3] & 0xff);
            int pale = 192 + Math.min(255, overWhite) / 4;
            int error = largestError(a, b, at);
            int color = error > OFF_BY ? 0xe00000 : error > 2 ? 0xffc800 : pale * 0x010101;
            picture.set(at / 4 % picture.width(), at / 4 / picture.width(), color << 8 | 0xff);
        }
        return picture;
    }

    private static byte[] premultiplied(Pixels picture, Pixels other) {
        if (picture.width() != other.width() || picture.height() != other.height()) {
            throw new IllegalArgumentException("the pictures differ in size");
        }
        return picture.converted(AlphaMode.PREMULTIPLIED).rgba();
    }

    private static int largestError(byte[] a, byte[] b, int pixel) {
        return Math.max(
                Math.max(error(a, b, pixel), error(a, b, pixel + 1)),
                Math.max(error(a, b, pixel + 2), error(a, b, pixel + 3)));
    }

    private static int error(byte[] a, byte[] b, int at) {
        return Math.abs((a[at] & 0xff) - (b[at] & 0xff));
    }
}
