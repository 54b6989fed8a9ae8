package dev.kiln.renderer;

import dev.kiln.pose.DrawList;

/** An upright box in world units, y up. */
public record Bounds(double left, double bottom, double right, double top) {
    /** Holds no point. */
    public static final Bounds EMPTY = new Bounds(
            Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY);

    /** Around all the triangles of a list, clear or not. {@link Stage#extendToVisible} looks at the pixels. */
    public static Bounds of(DrawList list) {
        Bounds bounds = EMPTY;
        for (int i = 0; i < list.indexCount(); i++) {
            int at = list.indices()[i] * DrawList.STRIDE + DrawList.POSITION;
            bounds = bounds.including(list.vertices()[at], list.vertices()[at + 1]);
        }
        return bounds;
    }

    public boolean isEmpty() {
        return left > right;
    }

    public double width() {
        return isEmpty() ? 0 : right - left;
    }

    public double height() {
        return isEmpty() ? 0 : top - bottom;
    }

    public boolean contains(double x, double y) {
        return x >= left && x <= right && y >= bottom && y <= top;
    }

    /** Grown to hold a point, if that is finite. */
    public Bounds including(double x, double y) {
        if (contains(x, y) || !Double.isFinite(x + y)) {
            return this;
        }
        return new Bounds(Math.min(left, x), Math.min(bottom, y), Math.max(right, x), Math.max(top, y));
    }
}
