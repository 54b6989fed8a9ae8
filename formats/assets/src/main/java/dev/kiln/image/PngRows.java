package dev.kiln.image;

import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * Filters a picture's rows for compression. No filter suits all art: flat colour does best with none, and painted art
 * with Paeth's. So each band of rows takes the filter with which a sample of it really compresses best. A sample is
 * too short to show how often flat art repeats itself, so on such a page a filter must win by a margin.
 */
final class PngRows {
    /** Not a filter, but for each row whichever of them leaves the smallest differences. */
    private static final int ADAPTIVE = 5;

    /** A page counts as flat art once more than this share of its visible pixels repeat their left neighbour. */
    private static final double FLAT_SHARE = 0.6;

    /** The margin on a wholly flat page, as a share of the sample's bytes. */
    private static final double WIDEST_MARGIN = 0.6;

    private static final int ROWS_FOR_FLATNESS = 32;

    /** Of each {@code bandRows} rows, {@code sampleRows} are compressed at {@code level} with each of the filters. */
    private record Trial(int bandRows, int sampleRows, int level, List<Integer> filters) {}

    private final Pixels pixels;
    private final int height;
    private final Trial trial;
    private final int level;
    private final int rowBytes;
    private final int[] row;
    private final int[] above;
    private final int[] differences;

    /** Takes the first {@code height} rows. */
    PngRows(Pixels pixels, int height, Effort effort) {
        this.pixels = pixels;
        this.height = height;
        level = switch (effort) {
            case FAST -> 2;
            case NORMAL -> 7;
            case MAX -> 12;
        };
        trial = switch (effort) {
            case FAST -> new Trial(256, 8, 1, List.of(PngFilter.NONE, PngFilter.SUB, PngFilter.UP));
            case NORMAL -> new Trial(128, 8, 5, List.of(PngFilter.NONE, PngFilter.UP, PngFilter.PAETH));
            case MAX ->
                new Trial(64, 64, 7, List.of(PngFilter.NONE, PngFilter.SUB, PngFilter.UP, PngFilter.PAETH, ADAPTIVE));
        };
        rowBytes = 4 * pixels.width();
        row = new int[pixels.width()];
        above = new int[pixels.width()];
        differences = new int[pixels.width()];
    }

    /**
     * Filters every row into {@code room}, each after the byte that names its filter, and compresses them. It works
     * from the bottom up, so the room may be the picture's own bytes.
     */
    byte[] compressed(byte[] room) {
        byte[] sample = new byte[(1 + rowBytes) * Math.min(trial.sampleRows, height)];
        // A sample that is the whole band needs no correction.
        double margin = trial.sampleRows < trial.bandRows ? margin() : 0;
        for (int top = (height - 1) / trial.bandRows * trial.bandRows; top >= 0; top -= trial.bandRows) {
            int rows = Math.min(trial.bandRows, height - top);
            filterRows(bestFilter(top, rows, sample, margin), top, rows, room, top * (1 + rowBytes));
        }
        return Zlib.deflate(room, (1 + rowBytes) * height, level);
    }

    private double margin() {
        int visible = 1;
        int repeated = 0;
        for (int y = 0; y < height; y += 1 + height / ROWS_FOR_FLATNESS) {
            pixels.abgr().get(y * row.length, row);
            for (int x = 1; x < row.length; x++) {
                if (row[x] >>> 24 != 0) {
                    visible++;
                    repeated += row[x] == row[x - 1] ? 1 : 0;
                }
            }
        }
        return WIDEST_MARGIN * Math.max(0, (double) repeated / visible - FLAT_SHARE) / (1 - FLAT_SHARE);
    }

    private int bestFilter(int top, int rows, byte[] sample, double margin) {
        int sampleRows = Math.min(rows, trial.sampleRows);
        int best = PngFilter.NONE;
        double leastBytes = Double.POSITIVE_INFINITY;
        for (int filter : trial.filters) {
            filterRows(filter, top + (rows - sampleRows) / 2, sampleRows, sample, 0);
            double bytes = Zlib.deflate(sample, sampleRows * (1 + rowBytes), trial.level).length
                    * (filter == PngFilter.NONE ? 1 : 1 + margin);
            if (bytes < leastBytes) {
                leastBytes = bytes;
                best = filter;
            }
        }
        return best;
    }

    private void filterRows(int filter, int top, int rows, byte[] out, int start) {
        IntBuffer source = pixels.abgr();
        IntBuffer[] views = Pixels.asIntsFromEachByte(out);
        for (int y = top + rows - 1, at = start + (rows - 1) * (1 + rowBytes); y >= top; y--, at -= 1 + rowBytes) {
            source.get(y * row.length, row);
            if (y == 0) {
                Arrays.fill(above, 0);
            } else {
                source.get((y - 1) * row.length, above);
            }
            int chosen = filter == ADAPTIVE ? smoothestFilter() : filter;
            PngFilter.apply(chosen, row, above, differences);
            out[at] = (byte) chosen;
            views[(at + 1) & 3].put((at + 1) >> 2, differences);
        }
    }

    private int smoothestFilter() {
        int best = PngFilter.NONE;
        long leastSum = Long.MAX_VALUE;
        for (int filter = PngFilter.NONE; filter <= PngFilter.PAETH; filter++) {
            PngFilter.apply(filter, row, above, differences);
            long sum = 0;
            for (int four : differences) {
                sum += Math.abs((byte) four)
                        + Math.abs((byte) (four >> 8))
                        + Math.abs((byte) (four >> 16))
                        + Math.abs(four >> 24);
            }
            if (sum < leastSum) {
                leastSum = sum;
                best = filter;
            }
        }
        return best;
    }
}
