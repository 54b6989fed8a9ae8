package dev.kiln.packer.layout;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** A shape as horizontal runs of pixels. Runs that follow each other lie far apart, so a collision shows early. */
final class RowRuns {
    /** The ints of a run: its row, its first x and its length. */
    static final int RUN_SIZE = 3;

    final int width;
    final int height;
    final int[] runs;
    /** Where the longest run starts in {@link #runs}. */
    final int longest;
    /** The row of its centre of mass. */
    final int centreY;

    private record Run(int row, int start, int length) {}

    /** The mask must not be empty. */
    RowRuns(TexelMask mask) {
        width = mask.width();
        height = mask.height();
        List<Run> found = new ArrayList<>();
        for (int y = 0; y < height; y++) {
            BitSet row = mask.row(y);
            for (int start = row.nextSetBit(0); start >= 0; start = row.nextSetBit(row.nextClearBit(start))) {
                found.add(new Run(y, start, row.nextClearBit(start) - start));
            }
        }
        found.sort(Comparator.comparingInt(run -> Integer.reverse(run.row) >>> 1));
        runs = new int[RUN_SIZE * found.size()];
        int at = 0;
        int best = 0;
        long moment = 0;
        for (Run run : found) {
            runs[at] = run.row;
            runs[at + 1] = run.start;
            runs[at + 2] = run.length;
            best = run.length > runs[best + 2] ? at : best;
            moment += (long) run.row * run.length;
            at += RUN_SIZE;
        }
        longest = best;
        centreY = (int) (moment / mask.area());
    }
}
