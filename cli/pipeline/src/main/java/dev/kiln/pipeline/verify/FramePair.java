package dev.kiln.pipeline.verify;

import dev.kiln.Internal;
import dev.kiln.compare.PoseLocation;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import dev.kiln.renderer.PictureComparison;
import java.util.Comparator;

/**
 * One moment, drawn from both assets.
 *
 * @param poseError the distance of its worst vertex, in units
 * @param matches whether the pictures differ by no more than that error explains
 */
@Internal
public record FramePair(
        PoseLocation spot,
        double poseError,
        Pixels expected,
        Pixels actual,
        PictureComparison comparison,
        boolean matches) {
    /** In pixels. Pictures whose vertices lie closer than this must agree as two rasterisers do. */
    private static final double UNSEEN_SHIFT = 0.02;

    private static final int WIDEST_SHIFT = 8;

    /** Pictures that fail come first, then the greater difference. */
    static final Comparator<FramePair> WORST_FIRST =
            Comparator.comparing(FramePair::matches).thenComparingDouble(pair -> -pair.comparison.meanError());

    /** {@code shift} is how far, in pixels, the accepted pose error may have moved anything. */
    static FramePair of(PoseLocation spot, double poseError, Pixels expected, Pixels actual, double shift) {
        PictureComparison comparison = PictureComparison.of(expected, actual);
        boolean matches = comparison.matches()
                || shift > UNSEEN_SHIFT
                        && shareUnexplained(expected, actual, (int) Math.min(WIDEST_SHIFT, Math.ceil(shift)))
                                <= PictureComparison.MOST_SHARE_OFF;
        return new FramePair(spot, poseError, expected, actual, comparison, matches);
    }

    /** The share of pixels that are far from every blend of the expected picture's pixels around them. */
    private static double shareUnexplained(Pixels expected, Pixels actual, int reach) {
        int unexplained = 0;
        for (int y = 0; y < actual.height(); y++) {
            for (int x = 0; x < actual.width(); x++) {
                int color = actual.get(x, y);
                if (color != expected.get(x, y) && !liesAmong(color, expected, x, y, reach)) {
                    unexplained++;
                }
            }
        }
        return unexplained / ((double) actual.width() * actual.height());
    }

    private static boolean liesAmong(int color, Pixels picture, int x, int y, int reach) {
        for (int shift = 8; shift < 32; shift += 8) {
            int low = 255;
            int high = 0;
            for (int j = Math.max(0, y - reach); j <= Math.min(picture.height() - 1, y + reach); j++) {
                for (int i = Math.max(0, x - reach); i <= Math.min(picture.width() - 1, x + reach); i++) {
                    low = Math.min(low, picture.get(i, j) >>> shift & 255);
                    high = Math.max(high, picture.get(i, j) >>> shift & 255);
                }
            }
            int channel = color >>> shift & 255;
            if (channel < low - PictureComparison.OFF_BY || channel > high + PictureComparison.OFF_BY) {
                return false;
            }
        }
        return true;
    }

    String describe() {
        return "mean error " + Decimals.format(comparison.meanError(), 3) + " of 255, "
                + Decimals.format(100 * comparison.shareOff(), 3) + "% of pixels off by more than "
                + PictureComparison.OFF_BY + (comparison.worstError() > 0 ? ", at " + spot : "");
    }
}
