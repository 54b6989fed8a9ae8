package dev.kiln.compare;

import dev.kiln.diagnostic.Location;
import dev.kiln.geometry.Affine;
import dev.kiln.image.Images;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.BitSet;

/** Compares what two pages show under some triangles, on the pixels of the page that has fewer there. */
final class TexelComparison {
    /** Two triangles, each as x, y three times. */
    static final double[] UNIT_SQUARE = {0, 0, 1, 0, 1, 1, 1, 1, 0, 1, 0, 0};

    private static final double ROUNDING = 1e-3;
    private static final int MOST_SAMPLES_PER_SIDE = 16;
    /** The average colour of a smaller image is taken as if it had this many pixels, the rest being right. */
    private static final int FEWEST_AVERAGED = 64;

    private final PageView coarse;
    private final PageView fine;
    private final Affine toFine;
    private final ImageAllowance.Scaling scaling;
    private final boolean aligned;
    private final int samplesPerSide;
    private final Rectangle area;
    private final BitSet covered = new BitSet();

    private final double[] totals = new double[4];
    private long shown;
    private double worstPixel;
    private double worstBlock;

    private TexelComparison(
            PageView coarse,
            PageView fine,
            Affine toFine,
            double[] triangles,
            Rectangle2D sprite,
            ImageAllowance.Scaling scaling) {
        this.scaling = scaling;
        this.coarse = coarse;
        this.fine = fine;
        this.toFine = toFine;
        aligned = keepsPixels(toFine);
        double stretch = Math.max(toFine.xAxis().length(), toFine.yAxis().length());
        samplesPerSide = aligned ? 1 : (int) Math.min(MOST_SAMPLES_PER_SIDE, Math.ceil(2 * stretch));
        Rectangle2D painted = coarse.drawn != null && fine.drawn != null
                ? coarse.drawn.createUnion(boundsOf(toFine.inverse(), cornersOf(fine.drawn)))
                : new Rectangle(coarse.image.width(), coarse.image.height());
        area = wholePixelsIn(sprite)
                .intersection(painted.getBounds())
                .intersection(boundsOf(Affine.IDENTITY, triangles).getBounds());
        if (!area.isEmpty()) {
            Images.checkSize(
                    area.width,
                    area.height,
                    Location.of(coarse.pages.textures().places().file()));
            for (int at = 0; at < triangles.length; at += 6) {
                cover(Arrays.copyOfRange(triangles, at, at + 6));
            }
            measure();
        }
    }

    /**
     * Compares the pixels whose centres lie in the triangles.
     *
     * @param toExpected with {@code toActual}, from the sprite's unit square to that side's page
     * @param triangles in that square, each as x, y three times
     */
    static TexelError of(
            PageView expected,
            Affine toExpected,
            PageView actual,
            Affine toActual,
            double[] triangles,
            ImageAllowance allowance) {
        double slack = allowance.levels();
        boolean swap = Math.abs(toActual.determinant()) < Math.abs(toExpected.determinant());
        Affine toCoarse = swap ? toActual : toExpected;
        TexelComparison done = new TexelComparison(
                swap ? actual : expected,
                swap ? expected : actual,
                (swap ? toExpected : toActual).times(toCoarse.inverse()),
                transformed(toCoarse, triangles),
                boundsOf(toCoarse, UNIT_SQUARE),
                allowance.scaling());
        boolean approximate = !done.aligned
                || done.worstPixel > TexelError.PIXEL_LIMIT + slack
                        && (actual.pages.isLossy(actual.page, expected.pages, expected.page)
                                || allowance.eitherLossy()
                                        && expected.pages.isLossy(expected.page, actual.pages, actual.page));
        double mean = Arrays.stream(done.totals).map(Math::abs).max().orElse(0) / Math.max(FEWEST_AVERAGED, done.shown);
        return new TexelError(done.worstPixel, done.worstBlock, mean, approximate, slack);
    }

    private void cover(double[] corners) {
        Rectangle box = boundsOf(Affine.IDENTITY, corners).getBounds().intersection(area);
        for (int y = box.y; y < box.y + box.height; y++) {
            double left = Double.POSITIVE_INFINITY;
            double right = Double.NEGATIVE_INFINITY;
            for (int from = 0; from < 6; from += 2) {
                int to = (from + 2) % 6;
                double along = (y + 0.5 - corners[from + 1]) / (corners[to + 1] - corners[from + 1]);
                if (along >= 0 && along <= 1) {
                    double x = corners[from] + along * (corners[to] - corners[from]);
                    left = Math.min(left, x);
                    right = Math.max(right, x);
                }
            }
            double first = Math.max(area.x, Math.ceil(left - 0.5 - ROUNDING));
            double end = Math.min(area.getMaxX(), Math.floor(right + 0.5 + ROUNDING));
            if (first < end) {
                int row = (y - area.y) * area.width - area.x;
                covered.set(row + (int) first, row + (int) end);
            }
        }
    }

    /** Blocks start at every second pixel, so each is four cells of 2 x 2. */
    private void measure() {
        float[] above = new float[4 * (area.width / 2 + 3)];
        float[] cells = new float[above.length];
        float[] one = new float[4];
        float[] other = new float[4];
        for (int row = 0; row < area.height; row++) {
            for (int column = 0; column < area.width; column++) {
                if (covered.get(row * area.width + column) && sample(area.x + column, area.y + row, one, other)) {
                    shown++;
                    for (int channel = 0; channel < 4; channel++) {
                        float gap = one[channel] - other[channel];
                        worstPixel = Math.max(worstPixel, Math.abs(gap));
                        totals[channel] += gap;
                        cells[4 * (column / 2) + channel] += gap;
                    }
                }
            }
            if (row % 2 == 1 || row == area.height - 1) {
                for (int at = 0; at + 4 < cells.length; at++) {
                    float sum = above[at] + above[at + 4] + cells[at] + cells[at + 4];
                    worstBlock = Math.max(worstBlock, Math.abs(sum) / 16);
                }
                System.arraycopy(cells, 0, above, 0, cells.length);
                Arrays.fill(cells, 0);
            }
        }
    }

    /** Both sides' colours over one coarse pixel. Returns false if there is nothing to compare. */
    private boolean sample(int x, int y, float[] one, float[] other) {
        if (!aligned && coarse.straddlesEdge(x, y)) {
            return false;
        }
        Arrays.fill(one, 0);
        Arrays.fill(other, 0);
        coarse.addTexel(x + 0.5, y + 0.5, 1, one);
        if (aligned || scaling == ImageAllowance.Scaling.SMOOTH) {
            average(x, y, other);
        } else {
            nearestInRange(x, y, one, other);
        }
        coarse.shade(one);
        fine.shade(other);
        return !isClear(one) || !isClear(other);
    }

    private void average(int x, int y, float[] other) {
        float weight = 1f / (samplesPerSide * samplesPerSide);
        for (int j = 0; j < samplesPerSide; j++) {
            for (int i = 0; i < samplesPerSide; i++) {
                double across = x + (i + 0.5) / samplesPerSide;
                double down = y + (j + 0.5) / samplesPerSide;
                fine.addTexel(toFine.mapX(across, down), toFine.mapY(across, down), weight, other);
            }
        }
    }

    /** The colour nearest to {@code one} within the range of the fine pixels that it may have come from. */
    private void nearestInRange(int x, int y, float[] one, float[] other) {
        int margin = scaling == ImageAllowance.Scaling.BY_CELLS ? samplesPerSide : 0;
        float[] low = {255, 255, 255, 255};
        float[] high = new float[4];
        for (int j = -margin; j < samplesPerSide + margin; j++) {
            for (int i = -margin; i < samplesPerSide + margin; i++) {
                double across = x + (i + 0.5) / samplesPerSide;
                double down = y + (j + 0.5) / samplesPerSide;
                Arrays.fill(other, 0);
                fine.addTexel(toFine.mapX(across, down), toFine.mapY(across, down), 1, other);
                for (int channel = 0; channel < 4; channel++) {
                    low[channel] = Math.min(low[channel], other[channel]);
                    high[channel] = Math.max(high[channel], other[channel]);
                }
            }
        }
        for (int channel = 0; channel < 4; channel++) {
            other[channel] = Math.max(low[channel], Math.min(high[channel], one[channel]));
        }
    }

    private static boolean isClear(float[] color) {
        return color[3] == 0 && color[0] == 0 && color[1] == 0 && color[2] == 0;
    }

    /** Whether it only moves, turns or mirrors whole pixels. */
    private static boolean keepsPixels(Affine map) {
        double[] cells = {map.xx(), map.xy(), map.yx(), map.yy(), map.x(), map.y()};
        return Math.abs(Math.abs(map.determinant()) - 1) < 1e-6
                && Arrays.stream(cells).allMatch(cell -> Math.abs(cell - Math.rint(cell)) < ROUNDING);
    }

    private static Rectangle wholePixelsIn(Rectangle2D bounds) {
        int left = (int) Math.ceil(bounds.getMinX() - ROUNDING);
        int top = (int) Math.ceil(bounds.getMinY() - ROUNDING);
        int right = (int) Math.floor(bounds.getMaxX() + ROUNDING);
        int bottom = (int) Math.floor(bounds.getMaxY() + ROUNDING);
        return new Rectangle(left, top, right - left, bottom - top);
    }

    private static double[] cornersOf(Rectangle2D box) {
        return new double[] {box.getMinX(), box.getMinY(), box.getMaxX(), box.getMaxY()};
    }

    static double[] transformed(Affine map, double[] points) {
        double[] result = new double[points.length];
        for (int at = 0; at < points.length; at += 2) {
            result[at] = map.mapX(points[at], points[at + 1]);
            result[at + 1] = map.mapY(points[at], points[at + 1]);
        }
        return result;
    }

    static Rectangle2D boundsOf(Affine map, double[] points) {
        double[] mapped = transformed(map, points);
        Rectangle2D bounds = new Rectangle2D.Double();
        for (int at = 0; at < mapped.length; at += 2) {
            if (at == 0) {
                bounds.setRect(mapped[0], mapped[1], 0, 0);
            }
            bounds.add(mapped[at], mapped[at + 1]);
        }
        return bounds;
    }
}
