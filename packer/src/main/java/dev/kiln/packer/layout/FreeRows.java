package dev.kiln.packer.layout;

import java.util.Arrays;

/** What is still free of a bin, as gaps in each row of pixels. */
final class FreeRows {
    static final int NOWHERE = -1;

    /** For each row the start and end of each gap, from the left. */
    private int[][] gaps = {};
    /** For each row how many ints of its gaps are in use. */
    private int[] sizes = {};

    private int[] widestGaps = {};
    private int width;
    private long tests;

    void reset(int binWidth, int binHeight) {
        if (gaps.length < binHeight) {
            gaps = new int[binHeight][8];
            sizes = new int[binHeight];
            widestGaps = new int[binHeight];
        }
        width = binWidth;
        for (int y = 0; y < binHeight; y++) {
            gaps[y][0] = 0;
            gaps[y][1] = width;
            sizes[y] = 2;
            widestGaps[y] = width;
        }
        tests += Math.max(0, binHeight);
    }

    /** How many times a run has been held against a row: the measure of the work done. */
    long tests() {
        return tests;
    }

    /** The leftmost x at which the shape fits with its top in row {@code y}. */
    int leftmostFit(RowRuns shape, int y) {
        int[] runs = shape.runs;
        int at = shape.longest;
        int x = 0;
        // Each run pushes the shape right until it fits, and this ends when a whole round pushes no further.
        for (int fitting = 0; fitting < runs.length; fitting += RowRuns.RUN_SIZE) {
            tests++;
            int start = startOfRoom(y + runs[at], x + runs[at + 1], runs[at + 2]);
            if (start == NOWHERE || start - runs[at + 1] + shape.width > width) {
                return NOWHERE;
            }
            if (start > x + runs[at + 1]) {
                x = start - runs[at + 1];
                fitting = 0;
            }
            at = at + RowRuns.RUN_SIZE == runs.length ? 0 : at + RowRuns.RUN_SIZE;
        }
        return x;
    }

    /** The first x from {@code from} on at which a row has this many free pixels. */
    private int startOfRoom(int y, int from, int length) {
        int[] row = gaps[y];
        for (int gap = 0, end = widestGaps[y] < length ? 0 : sizes[y]; gap < end; gap += 2) {
            int start = Math.max(from, row[gap]);
            if (row[gap + 1] - start >= length) {
                return start;
            }
        }
        return NOWHERE;
    }

    /** The shape must fit there. */
    void occupy(RowRuns shape, int x, int y) {
        int[] runs = shape.runs;
        for (int at = 0; at < runs.length; at += RowRuns.RUN_SIZE) {
            occupy(y + runs[at], x + runs[at + 1], x + runs[at + 1] + runs[at + 2]);
        }
        tests += runs.length / RowRuns.RUN_SIZE;
    }

    private void occupy(int y, int start, int end) {
        if (sizes[y] + 2 > gaps[y].length) {
            gaps[y] = Arrays.copyOf(gaps[y], 2 * gaps[y].length);
        }
        int[] row = gaps[y];
        int gap = 0;
        while (row[gap + 1] < end) {
            gap += 2;
        }
        int oldWidth = row[gap + 1] - row[gap];
        if (row[gap] < start && end < row[gap + 1]) {
            System.arraycopy(row, gap, row, gap + 2, sizes[y] - gap);
            sizes[y] += 2;
            row[gap + 1] = start;
            row[gap + 2] = end;
        } else if (row[gap] < start) {
            row[gap + 1] = start;
        } else {
            row[gap] = end;
        }
        if (oldWidth == widestGaps[y]) {
            int widest = 0;
            for (int other = 0; other < sizes[y]; other += 2) {
                widest = Math.max(widest, row[other + 1] - row[other]);
            }
            widestGaps[y] = widest;
        }
    }
}
