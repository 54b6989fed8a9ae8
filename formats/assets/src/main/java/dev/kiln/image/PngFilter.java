package dev.kiln.image;

import dev.kiln.Internal;

/**
 * PNG's row filters, which store each byte as its difference from a prediction made from the pixels to its left and
 * above. They work on four channels at once: a pixel is an int, or is spread over a long with 16 bits for each channel.
 */
@Internal
public final class PngFilter {
    public static final int NONE = 0;
    public static final int SUB = 1;
    public static final int UP = 2;
    public static final int AVERAGE = 3;
    public static final int PAETH = 4;

    private static final int TOP_BITS = 0x80808080;
    private static final long ONES = 0x0001_0001_0001_0001L;
    private static final long LOW_BYTES = 0xff * ONES;
    private static final long LANE_SIGNS = ONES << 15;

    private PngFilter() {}

    /** Writes the filtered row to {@code out}, which may be {@code above}. */
    public static void apply(int filter, int[] row, int[] above, int[] out) {
        switch (filter) {
            case SUB -> applySub(row, out);
            case UP -> applyUp(row, above, out);
            case AVERAGE -> applyAverage(row, above, out);
            case PAETH -> applyPaeth(row, above, out);
            default -> System.arraycopy(row, 0, out, 0, row.length);
        }
    }

    private static void applySub(int[] row, int[] out) {
        int left = 0;
        for (int i = 0; i < row.length; i++) {
            out[i] = difference(row[i], left);
            left = row[i];
        }
    }

    private static void applyUp(int[] row, int[] above, int[] out) {
        for (int i = 0; i < row.length; i++) {
            out[i] = difference(row[i], above[i]);
        }
    }

    private static void applyPaeth(int[] row, int[] above, int[] out) {
        int left = 0;
        int corner = 0;
        for (int i = 0; i < row.length; i++) {
            int up = above[i];
            out[i] = difference(row[i], up == corner ? left : paeth(left, up, corner));
            left = row[i];
            corner = up;
        }
    }

    private static void applyAverage(int[] row, int[] above, int[] out) {
        int left = 0;
        for (int i = 0; i < row.length; i++) {
            int pixel = row[i];
            out[i] = difference(pixel, mean(left, above[i]));
            left = pixel;
        }
    }

    /** Restores a row in place. Each filter has a method of its own, since short loops are compiled sooner. */
    static void undo(int filter, int[] row, int[] above) {
        switch (filter) {
            case SUB -> undoSub(row);
            case UP -> undoUp(row, above);
            case AVERAGE -> undoAverage(row, above);
            case PAETH -> undoPaeth(row, above);
            default -> {}
        }
    }

    private static void undoSub(int[] row) {
        int left = 0;
        for (int i = 0; i < row.length; i++) {
            left = sum(row[i], left);
            row[i] = left;
        }
    }

    private static void undoUp(int[] row, int[] above) {
        for (int i = 0; i < row.length; i++) {
            row[i] = sum(row[i], above[i]);
        }
    }

    private static void undoAverage(int[] row, int[] above) {
        int left = 0;
        for (int i = 0; i < row.length; i++) {
            left = sum(row[i], mean(left, above[i]));
            row[i] = left;
        }
    }

    private static void undoPaeth(int[] row, int[] above) {
        int left = 0;
        int corner = 0;
        for (int i = 0; i < row.length; i++) {
            int up = above[i];
            // Flat areas need no call.
            left = sum(row[i], up == corner ? left : paeth(left, up, corner));
            row[i] = left;
            corner = up;
        }
    }

    /**
     * For each channel, the neighbour nearest to left + up - corner. That guess is the corner mirrored in the middle of
     * the other two, so a corner in the lowest third of their span, or below it, gives the higher one, a corner in the
     * highest third or above gives the lower one, and a corner between those is itself the nearest.
     */
    private static int paeth(int leftPixel, int upPixel, int cornerPixel) {
        if (upPixel == cornerPixel || leftPixel == cornerPixel) {
            return leftPixel ^ upPixel ^ cornerPixel;
        }
        long left = spread(leftPixel);
        long up = spread(upPixel);
        long corner = spread(cornerPixel);
        long low = left ^ (left ^ up) & atLeast(left, up);
        long high = left ^ up ^ low;
        long tripled = corner + corner + corner;
        long guess = corner ^ (corner ^ low) & atLeast(tripled, left + up + high);
        guess ^= (guess ^ high) & atLeast(left + up + low, tripled);
        return (int) (guess | guess >>> 24);
    }

    private static long spread(int pixel) {
        long bits = pixel & 0xffff_ffffL;
        return (bits | bits << 24) & LOW_BYTES;
    }

    /** 255 in each lane where the first is at least the second, else 0. */
    private static long atLeast(long first, long second) {
        long signs = (first | LANE_SIGNS) - second & LANE_SIGNS;
        return (signs >>> 7) - (signs >>> 15);
    }

    /** Adds each channel on its own, modulo 256. */
    private static int sum(int first, int second) {
        return (first & ~TOP_BITS) + (second & ~TOP_BITS) ^ (first ^ second) & TOP_BITS;
    }

    private static int difference(int first, int second) {
        return (first | TOP_BITS) - (second & ~TOP_BITS) ^ (first ^ ~second) & TOP_BITS;
    }

    private static int mean(int first, int second) {
        return (first & second) + ((first ^ second) >>> 1 & ~TOP_BITS);
    }
}
