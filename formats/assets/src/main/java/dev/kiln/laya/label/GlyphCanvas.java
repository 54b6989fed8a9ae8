package dev.kiln.laya.label;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Paints letters with smooth edges. It is plain arithmetic, so that every machine gives the same pixels. */
final class GlyphCanvas {
    private static final int SCANS_PER_ROW = 4;
    /** In pixels: how far a curve's straight pieces may stray. */
    private static final double FLATNESS = 0.05;

    /** An edge meets a scan line at x, going down or up. */
    private record Crossing(double x, int winding) {}

    final LabelStyle.Ink ink;

    private final int width;
    private final int height;
    private final double density;
    /** How much of each pixel the letters cover, and how much their stroke does, from 0 to 1. */
    private final float[] fill;

    private final float[] stroke;
    private final Pixels pixels;

    /** Callers measure in units, of {@code density} pixels each. */
    GlyphCanvas(ImageSize size, double density, LabelStyle.Ink ink) {
        this.ink = ink;
        this.density = density;
        width = size.width();
        height = size.height();
        fill = new float[width * height];
        stroke = new float[width * height];
        pixels = new Pixels(width, height, AlphaMode.STRAIGHT);
    }

    /** {@code thickening} is in units, on each side. */
    void addOutline(Path2D outline, AffineTransform toUnits, double thickening) {
        AffineTransform toPixels = AffineTransform.getScaleInstance(density, density);
        toPixels.concatenate(toUnits);
        List<Line2D> edges = edgesOf(outline.getPathIterator(toPixels, FLATNESS));
        fillBetween(edges);
        for (Line2D edge : edges) {
            if (thickening > 0) {
                widen(edge, thickening * density, fill);
            }
            if (ink.stroke() > 0) {
                widen(edge, (thickening + ink.stroke() / 2) * density, stroke);
            }
        }
    }

    private static List<Line2D> edgesOf(PathIterator path) {
        List<Line2D> edges = new ArrayList<>();
        double[] start = new double[2];
        double[] from = start;
        for (; !path.isDone(); path.next()) {
            double[] point = new double[6];
            int step = path.currentSegment(point);
            double[] to = step == PathIterator.SEG_LINETO ? point : start;
            if (from[0] != to[0] || from[1] != to[1]) {
                edges.add(new Line2D.Double(from[0], from[1], to[0], to[1]));
            }
            start = step == PathIterator.SEG_MOVETO ? point : start;
            from = step == PathIterator.SEG_CLOSE ? start : point;
        }
        return edges;
    }

    /** By the non-zero rule. */
    private void fillBetween(List<Line2D> edges) {
        Map<Integer, List<Crossing>> scans = new TreeMap<>();
        for (Line2D edge : edges) {
            double top = Math.max(0, Math.min(edge.getY1(), edge.getY2()));
            double bottom = Math.min(height, Math.max(edge.getY1(), edge.getY2()));
            double slope = (edge.getX2() - edge.getX1()) / (edge.getY2() - edge.getY1());
            for (int scan = (int) Math.ceil(top * SCANS_PER_ROW - 0.5); scan < bottom * SCANS_PER_ROW - 0.5; scan++) {
                double x = edge.getX1() + slope * ((scan + 0.5) / SCANS_PER_ROW - edge.getY1());
                scans.computeIfAbsent(scan, unused -> new ArrayList<>())
                        .add(new Crossing(x, edge.getY2() > edge.getY1() ? 1 : -1));
            }
        }
        scans.forEach((scan, crossings) -> {
            crossings.sort(Comparator.comparingDouble(Crossing::x));
            int winding = 0;
            for (int i = 0; i + 1 < crossings.size(); i++) {
                winding += crossings.get(i).winding;
                if (winding != 0) {
                    cover(
                            scan / SCANS_PER_ROW,
                            Math.max(0, crossings.get(i).x),
                            Math.min(width, crossings.get(i + 1).x));
                }
            }
        });
    }

    private void cover(int row, double left, double right) {
        for (int x = (int) left; x < right; x++) {
            fill[row * width + x] += (float) (Math.min(right, x + 1) - Math.max(left, x)) / SCANS_PER_ROW;
        }
    }

    /** Covers what lies within a distance in pixels of an edge. */
    private void widen(Line2D edge, double distance, float[] coverage) {
        int left = (int) Math.max(0, Math.min(edge.getX1(), edge.getX2()) - distance - 1);
        double right = Math.min(width, Math.max(edge.getX1(), edge.getX2()) + distance + 1);
        double bottom = Math.min(height, Math.max(edge.getY1(), edge.getY2()) + distance + 1);
        for (int y = (int) Math.max(0, Math.min(edge.getY1(), edge.getY2()) - distance - 1); y < bottom; y++) {
            for (int x = left; x < right; x++) {
                if (coverage[y * width + x] < 1) {
                    float covered = (float) (distance + 0.5 - edge.ptSegDist(x + 0.5, y + 0.5));
                    coverage[y * width + x] = Math.max(coverage[y * width + x], covered);
                }
            }
        }
    }

    /** Each of the picture's pixels is {@code scale} units wide. */
    void addPicture(Pixels picture, double left, double top, double scale) {
        double step = scale * density;
        double right = Math.min(width, left * density + picture.width() * step);
        double bottom = Math.min(height, top * density + picture.height() * step);
        for (int y = (int) Math.max(0, Math.ceil(top * density)); y < bottom; y++) {
            for (int x = (int) Math.max(0, Math.ceil(left * density)); x < right; x++) {
                int column = Math.min(picture.width() - 1, (int) ((x - left * density) / step));
                int row = Math.min(picture.height() - 1, (int) ((y - top * density) / step));
                pixels.set(x, y, over(picture.get(column, row), 1, pixels.get(x, y)));
            }
        }
    }

    /** The letters over their stroke. Clear pixels have the colour of the edge, so that filtering adds no fringe. */
    Pixels finish() {
        int clear = (ink.stroke() > 0 ? ink.strokeColor() : ink.color()) & ~0xff;
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int below = (pixels.get(x, y) & 0xff) == 0 ? clear : pixels.get(x, y);
                int stroked = over(ink.strokeColor(), stroke[y * width + x], below);
                pixels.set(x, y, over(ink.color(), fill[y * width + x], stroked));
            }
        }
        return pixels;
    }

    /** Colours are straight 0xRRGGBBAA. */
    private static int over(int top, float coverage, int below) {
        float upper = Math.min(1, coverage) * (top & 0xff);
        if (upper <= 0) {
            return below;
        }
        float lower = (below & 0xff) * (1 - upper / 255);
        int color = Math.round(upper + lower);
        for (int shift = 8; shift < 32; shift += 8) {
            float mixed = ((top >>> shift & 0xff) * upper + (below >>> shift & 0xff) * lower) / (upper + lower);
            color |= Math.round(mixed) << shift;
        }
        return color;
    }
}
