package dev.kiln.check;

import dev.kiln.pose.DrawList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;

/** Measures area drawn over area covered, by counting the triangles over each point of a grid. */
final class Overdraw {
    private static final int GRID = 96;

    /** Sample points lie off the centres of their cells, so that none falls on an edge that two triangles share. */
    private static final double OFFSET_X = 0.4871;

    private static final double OFFSET_Y = 0.5313;

    private Overdraw() {}

    /** 1 if nothing overlaps; 0 if nothing is drawn. */
    static double of(DrawList list) {
        double[] xs = toGrid(list, 0, OFFSET_X);
        double[] ys = toGrid(list, 1, OFFSET_Y);
        BitSet covered = new BitSet(GRID * GRID);
        long drawn = 0;
        int[] corners = list.indices();
        for (int at = 0; at < list.indexCount(); at += 3) {
            double low = Math.min(ys[corners[at]], Math.min(ys[corners[at + 1]], ys[corners[at + 2]]));
            double high = Math.max(ys[corners[at]], Math.max(ys[corners[at + 1]], ys[corners[at + 2]]));
            for (int row = (int) Math.ceil(low); row < high; row++) {
                double left = GRID;
                double right = -1;
                for (int edge = 0; edge < 3; edge++) {
                    int from = corners[at + edge];
                    int to = corners[at + (edge + 1) % 3];
                    if ((ys[from] <= row) != (ys[to] <= row)) {
                        double x = xs[from] + (row - ys[from]) / (ys[to] - ys[from]) * (xs[to] - xs[from]);
                        left = Math.min(left, x);
                        right = Math.max(right, x);
                    }
                }
                int first = (int) Math.ceil(left);
                int end = (int) Math.ceil(right);
                if (first < end) {
                    drawn += end - first;
                    covered.set(row * GRID + first, row * GRID + end);
                }
            }
        }
        return drawn == 0 ? 0 : Math.round(100.0 * drawn / covered.cardinality()) / 100.0;
    }

    /** One coordinate of every vertex, scaled so that the sample points are the whole numbers below the grid's size. */
    private static double[] toGrid(DrawList list, int axis, double offset) {
        double[] values = new double[list.vertexCount()];
        Arrays.setAll(values, vertex -> list.vertices()[vertex * DrawList.STRIDE + DrawList.POSITION + axis]);
        DoubleSummaryStatistics range = Arrays.stream(values).summaryStatistics();
        double span = range.getMax() - range.getMin();
        boolean usable = span > 0 && Double.isFinite(span);
        Arrays.setAll(values, vertex -> usable ? (values[vertex] - range.getMin()) / span * GRID - offset : 0);
        return values;
    }
}
