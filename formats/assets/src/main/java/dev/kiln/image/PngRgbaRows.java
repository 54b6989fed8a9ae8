package dev.kiln.image;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;

/**
 * Undoes the {@link PngFilter}s of 8-bit RGBA rows, which most game art has, a whole pixel at a time. A pixel is an
 * int, or "spread": a long with 16 bits for each channel, so that sums and differences stay within their lanes.
 */
final class PngRgbaRows {
    private static final int TOP_BITS = 0x80808080;
    private static final long ONES = 0x0001_0001_0001_0001L;
    private static final long LOW_BYTES = 0xff * ONES;
    private static final long LANE_SIGNS = ONES << 15;

    private final IntBuffer out;
    private int[] row;
    private int[] above;

    PngRgbaRows(Pixels pixels) {
        out = ByteBuffer.wrap(pixels.rgba()).order(ByteOrder.nativeOrder()).asIntBuffer();
        row = new int[pixels.width()];
        above = new int[pixels.width()];
    }

    /** Writes the next row of the pixels from its filtered bytes, which start at {@code at}. */
    void add(int filter, byte[] filtered, int at) {
        ByteBuffer.wrap(filtered, at, 4 * row.length)
                .order(ByteOrder.nativeOrder())
                .asIntBuffer()
                .get(row);
        switch (filter) {
            case PngFilter.SUB -> undoSub(row);
            case PngFilter.UP -> undoUp(row, above);
            case PngFilter.AVERAGE -> undoAverage(row, above);
            case PngFilter.PAETH -> undoPaeth(row, above);
            default -> {}
        }
        out.put(row);
        int[] spare = above;
        above = row;
        row = spare;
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
            int mean = (left & above[i]) + ((left ^ above[i]) >>> 1 & ~TOP_BITS);
            left = sum(row[i], mean);
            row[i] = left;
        }
    }

    private static void undoPaeth(int[] row, int[] above) {
        int left = 0;
        int corner = 0;
        for (int i = 0; i < row.length; i++) {
            int up = above[i];
            left = sum(row[i], up == corner ? left : left == corner ? up : paeth(left, up, corner));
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
}
