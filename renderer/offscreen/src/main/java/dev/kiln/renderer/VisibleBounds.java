package dev.kiln.renderer;

import dev.kiln.pose.DrawList;
import dev.kiln.renderer.scene.TextureLevel;
import java.util.Arrays;

/**
 * Grows a box around what a draw list really shows. Art often has wide clear margins, so each triangle that reaches
 * out of the box is searched on its page, row by row from both ends, for its outermost visible texels.
 */
final class VisibleBounds {
    /** Of 255, after the draw's own alpha: anything fainter is rounded away. */
    private static final float FAINTEST = 0.5f;

    /** In texels: how far filtering spreads a texel past its edge. */
    private static final double BLUR = 0.5;

    private static final int[] CLEAR = new int[Short.MAX_VALUE];
    /** In texels: how much of a clear margin is passed over at once. */
    private static final int STRIDE = 32;

    private final DrawList list;
    private final double[] x = new double[3];
    private final double[] y = new double[3];
    /** With {@link #v}, the corners on the page, in texels. */
    private final double[] u = new double[3];

    private final double[] v = new double[3];
    private Bounds bounds;
    private double xPerU;
    private double xPerV;
    private double yPerU;
    private double yPerV;

    private VisibleBounds(Bounds start, DrawList list) {
        this.bounds = start;
        this.list = list;
    }

    /** With {@code firstOnly} it stops once the box is not empty. */
    static Bounds extend(Bounds start, DrawList list, PageCache pages, boolean firstOnly) {
        VisibleBounds search = new VisibleBounds(start, list);
        for (TriangleRun run : TriangleRun.allOf(list)) {
            for (int index = run.from(); index < run.to(); index += 3) {
                if (firstOnly && !search.bounds.isEmpty()) {
                    return search.bounds;
                }
                if (search.reachesOut(index)) {
                    search.searchTriangle(index, run, pages.texture(run.page()), firstOnly);
                }
            }
        }
        return search.bounds;
    }

    private boolean reachesOut(int index) {
        boolean outside = false;
        for (int corner = 0; corner < 3; corner++) {
            int at = list.indices()[index + corner] * DrawList.STRIDE + DrawList.POSITION;
            x[corner] = list.vertices()[at];
            y[corner] = list.vertices()[at + 1];
            outside |= !bounds.contains(x[corner], y[corner]);
        }
        return outside && Math.abs(twiceArea(x, y)) > 0;
    }

    private static double twiceArea(double[] across, double[] down) {
        return (across[1] - across[0]) * (down[2] - down[0]) - (across[2] - across[0]) * (down[1] - down[0]);
    }

    private void searchTriangle(int index, TriangleRun run, TextureLevel page, boolean firstOnly) {
        for (int corner = 0; corner < 3; corner++) {
            int at = list.indices()[index + corner] * DrawList.STRIDE + DrawList.UV;
            u[corner] = (double) list.vertices()[at] * page.width();
            v[corner] = (double) list.vertices()[at + 1] * page.height();
        }
        double area = twiceArea(u, v);
        boolean onPage = min(u) > -1 && min(v) > -1 && max(u) < page.width() + 1 && max(v) < page.height() + 1;
        if (!onPage || area == 0) {
            bounds = bounds.including(x[0], y[0]).including(x[1], y[1]).including(x[2], y[2]);
            return;
        }
        xPerU = twiceArea(x, v) / area;
        yPerU = twiceArea(y, v) / area;
        xPerV = twiceArea(u, x) / area;
        yPerV = twiceArea(u, y) / area;
        int faintest = (int) Math.ceil(Math.min(256, FAINTEST / run.tint().alpha()));
        boolean byColor = run.isLight() && !run.tint().hasDark();
        double top = min(v);
        double bottom = max(v);
        for (int row = Math.max(0, (int) top); row < bottom && row < page.height(); row++) {
            searchRow(page, row, row > top ? row : top, row + 1 < bottom ? row + 1 : bottom, faintest, byColor);
            if (firstOnly && !bounds.isEmpty()) {
                return;
            }
        }
    }

    /** {@code upper} and {@code lower} are the part of the row that the triangle spans. */
    private void searchRow(TextureLevel page, int row, double upper, double lower, int faintest, boolean byColor) {
        double middle = (upper + lower) / 2;
        double left = Double.POSITIVE_INFINITY;
        double right = Double.NEGATIVE_INFINITY;
        for (int a = 0; a < 3; a++) {
            int b = a == 2 ? 0 : a + 1;
            if (v[a] <= middle != v[b] <= middle) {
                double crossing = u[a] + (u[b] - u[a]) * (middle - v[a]) / (v[b] - v[a]);
                left = crossing < left ? crossing : left;
                right = crossing > right ? crossing : right;
            }
        }
        int[] texels = page.texels();
        int start = row * page.width();
        int first = Math.max(0, (int) left);
        int last = Math.min(page.width() - 1, (int) Math.ceil(Math.max(right, 0)) - 1);
        int length = Math.min(last - first + 1, CLEAR.length);
        int clear = length > 0 ? Arrays.mismatch(texels, start + first, start + first + length, CLEAR, 0, length) : 0;
        first += clear < 0 ? length : clear;
        while (last - STRIDE > first
                && Arrays.equals(texels, start + last + 1 - STRIDE, start + last + 1, CLEAR, 0, STRIDE)) {
            last -= STRIDE;
        }
        while (first <= last && (texels[start + first] == 0 || strength(texels[start + first], byColor) < faintest)) {
            first++;
        }
        while (last > first && (texels[start + last] == 0 || strength(texels[start + last], byColor) < faintest)) {
            last--;
        }
        if (first <= last) {
            include(first - BLUR, upper - BLUR);
            include(first - BLUR, lower + BLUR);
            include(last + 1 + BLUR, upper - BLUR);
            include(last + 1 + BLUR, lower + BLUR);
        }
    }

    private static int strength(int texel, boolean byColor) {

        int brightest = Math.max(texel & 0xff, Math.max(texel >>> 8 & 0xff, texel >>> 16 & 0xff));
        return byColor ? brightest : Math.max(brightest, texel >>> 24);
    }

    /** Takes a texel's corner to the world, where it is held within the triangle's own box. */
    private void include(double pageU, double pageV) {
        double worldX = x[0] + (pageU - u[0]) * xPerU + (pageV - v[0]) * xPerV;
        double worldY = y[0] + (pageU - u[0]) * yPerU + (pageV - v[0]) * yPerV;
        if (!bounds.contains(worldX, worldY)) {
            bounds = bounds.including(
                    Math.max(min(x), Math.min(worldX, max(x))), Math.max(min(y), Math.min(worldY, max(y))));
        }
    }

    private static double min(double[] three) {
        double lesser = three[0] < three[1] ? three[0] : three[1];
        return lesser < three[2] ? lesser : three[2];
    }

    private static double max(double[] three) {
        double greater = three[0] > three[1] ? three[0] : three[1];
        return greater > three[2] ? greater : three[2];
    }
}
