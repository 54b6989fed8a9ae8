package dev.kiln.texture;

import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import java.nio.file.Path;

/** Measures pictures against a page: the PSNR of premultiplied RGBA, over the pixels that are visible in the page. */
final class PageError {
    private static final double PEAK = 255.0 * 255;

    private final Pixels page;
    private final int[] stored;

    PageError(Pixels page) {
        this.page = page;
        stored = storedColors(page);
    }

    /** As 0xAABBGGRR. */
    static int[] storedColors(Pixels pixels) {
        int[] colors = new int[pixels.width() * pixels.height()];
        pixels.abgr().get(colors);
        return colors;
    }

    static Pixels decode(byte[] file, AlphaMode alpha) {
        return Images.decode(new Source(Path.of("page"), file)).declared(alpha);
    }

    /** Of a pixel's four channels together. */
    static double squaredErrorAt(double psnr) {
        return 4 * PEAK / StrictMath.pow(10, psnr / 10);
    }

    /** In dB; infinite if no visible pixel differs. */
    double psnr(Pixels other) {
        return psnr(other, 0, 0, page.width(), page.height());
    }

    /** Over the part of a region's rectangle that lies on the page. */
    double psnr(Pixels other, Region region) {
        return psnr(
                other,
                Math.max(0, region.x()),
                Math.max(0, region.y()),
                (int) Math.min(page.width(), (long) region.x() + region.widthOnPage()),
                (int) Math.min(page.height(), (long) region.y() + region.heightOnPage()));
    }

    /** The most that the mean of a channel is off in a block of 4 x 4 pixels, in levels. Blocks overlap by half. */
    double worstBlock(Pixels other) {
        int[] wanted = page.premultipliedAbgr();
        int[] found = other.premultipliedAbgr();
        int width = page.width();
        int columns = width / 2 + 2;
        // The channels' differences, summed over cells of 2 x 2 pixels.
        short[] cells = new short[4 * columns * (page.height() / 2 + 2)];
        for (int at = 0; at < wanted.length; at++) {
            int cell = 4 * ((at / width / 2) * columns + at % width / 2);
            for (int channel = 0; wanted[at] != found[at] && channel < 4; channel++) {
                cells[cell + channel] +=
                        (short) (Colors.channel(wanted[at], channel) - Colors.channel(found[at], channel));
            }
        }
        int worst = 0;
        for (int at = 0, below = 4 * columns; below + 4 < cells.length; at++, below++) {
            worst = Math.max(worst, Math.abs(cells[at] + cells[at + 4] + cells[below] + cells[below + 4]));
        }
        return worst / 16.0;
    }

    /** A GPU premultiplies in floats and a browser in bytes. The worse result counts, so that a floor holds in both. */
    private double psnr(Pixels other, int left, int top, int right, int bottom) {
        boolean straight = page.alpha() == AlphaMode.STRAIGHT;
        boolean otherStraight = other.alpha() == AlphaMode.STRAIGHT;
        int[] row = new int[other.width()];
        long visible = 0;
        long inBytes = 0;
        double inFloats = 0;
        for (int y = top; y < bottom && left < right; y++) {
            other.abgr().get(y * other.width() + left, row, left, right - left);
            for (int x = left; x < right; x++) {
                int wanted = stored[y * page.width() + x];
                int found = row[x];
                if ((straight ? wanted >>> 24 : wanted) == 0) {
                    continue;
                }
                visible++;
                int error = Colors.distance(
                        straight ? Pixels.premultiplied(wanted) : wanted,
                        otherStraight ? Pixels.premultiplied(found) : found);
                inBytes += error;
                inFloats += (wanted & found) >>> 24 == 255
                        ? error
                        : unroundedDistance(wanted, straight, found, otherStraight);
            }
        }
        double error = Math.max((double) inBytes, inFloats);
        return error == 0 ? Double.POSITIVE_INFINITY : 10 * StrictMath.log10(4 * PEAK * visible / error);
    }

    private static double unroundedDistance(int one, boolean oneStraight, int other, boolean otherStraight) {
        int oneFactor = oneStraight ? one >>> 24 : 255;
        int otherFactor = otherStraight ? other >>> 24 : 255;
        long alpha = 255L * ((one >>> 24) - (other >>> 24));
        long sum = alpha * alpha;
        for (int shift = 0; shift < 24; shift += 8) {
            long difference = (one >>> shift & 0xff) * (long) oneFactor - (other >>> shift & 0xff) * (long) otherFactor;
            sum += difference * difference;
        }
        return sum / PEAK;
    }
}
