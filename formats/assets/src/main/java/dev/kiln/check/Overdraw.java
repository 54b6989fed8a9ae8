package dev.kiln.check;

import dev.kiln.pose.DrawList;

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
        // The first row at or above each vertex.
        int[] rowOf = new int[ys.length];
        for (int vertex = 0; vertex < ys.length; vertex++) {
            rowOf[vertex] = ceiling(ys[vertex]);
        }
        // For each row, how many more triangles cover a point than cover the one before it.
        int[] steps = new int[GRID * (GRID + 1)];
        int[] corners = list.indices();
        for (int at = 0; at < list.indexCount(); at += 3) {
            int first = rowOf[corners[at]];
            int second = rowOf[corners[at + 1]];
            int third = rowOf[corners[at + 2]];
            int end = Math.max(first, Math.max(second, third));
            for (int row = Math.min(first, Math.min(second, third)); row < end; row++) {
                int left = GRID;
                int right = 0;
                for (int edge = 0; edge < 3; edge++) {
                    int from = corners[at + edge];
                    int to = corners[at + (edge == 2 ? 0 : edge + 1)];
                    if ((rowOf[from] <= row) != (rowOf[to] <= row)) {
                        int x = ceiling(xs[from] + (row - ys[from]) / (ys[to] - ys[from]) * (xs[to] - xs[from]));
                        left = Math.min(left, x);
                        right = Math.max(right, x);
                    }
                }
                steps[row * (GRID + 1) + left]++;
                steps[row * (GRID + 1) + right]--;
            }
        }
        long drawn = 0;
        int covered = 0;
        int depth = 0;
        for (int step : steps) {
            depth += step;
            drawn += depth;
            covered += depth > 0 ? 1 : 0;
        }
        return drawn == 0 ? 0 : Math.round(100.0 * drawn / covered) / 100.0;
    }

    /** For values above -1. {@link Math#ceil} is slow before the optimising compiler has run. */
    private static int ceiling(double value) {
        int whole = (int) value;
        return whole < value ? whole + 1 : whole;
    }

    /** One coordinate of every vertex, scaled so that the sample points are the whole numbers below the grid's size. */
    private static double[] toGrid(DrawList list, int axis, double offset) {
        double[] values = new double[list.vertexCount()];
        float[] vertices = list.vertices();
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;
        for (int vertex = 0; vertex < values.length; vertex++) {
            double value = vertices[vertex * DrawList.STRIDE + DrawList.POSITION + axis];
            values[vertex] = value;
            least = value >= least ? least : Math.min(least, value);
            most = value <= most ? most : Math.max(most, value);
        }
        double span = most - least;
        boolean usable = span > 0 && Double.isFinite(span);
        for (int vertex = 0; vertex < values.length; vertex++) {
            values[vertex] = usable ? (values[vertex] - least) / span * GRID - offset : 0;
        }
        return values;
    }
}
