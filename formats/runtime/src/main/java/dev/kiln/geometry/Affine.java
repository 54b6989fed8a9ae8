package dev.kiln.geometry;

import dev.kiln.Internal;

/** A transform of the plane: its x axis (xx, xy), its y axis (yx, yy) and its origin (x, y). Angles are radians. */
@Internal
public record Affine(double xx, double xy, double yx, double yy, double x, double y) {
    public static final Affine IDENTITY = new Affine(1, 0, 0, 1, 0, 0);
    public static final Affine FLIP_Y = new Affine(1, 0, 0, -1, 0, 0);

    /** A position or a direction. */
    public record Point(double x, double y) {
        public Point minus(Point other) {
            return new Point(x - other.x, y - other.y);
        }

        public Point plus(Point direction, double times) {
            return new Point(x + direction.x * times, y + direction.y * times);
        }

        public Point towards(Point other, double fraction) {
            return plus(other.minus(this), fraction);
        }

        public double length() {
            return Affine.length(x, y);
        }

        public double angle() {
            return StrictMath.atan2(y, x);
        }

        public static Point atAngle(double radians) {
            return new Point(StrictMath.cos(radians), StrictMath.sin(radians));
        }
    }

    public static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }

    public static Affine rotation(double radians) {
        Point axis = Point.atAngle(radians);
        return new Affine(axis.x(), axis.y(), -axis.y(), axis.x(), 0, 0);
    }

    public static Affine translation(double x, double y) {
        return new Affine(1, 0, 0, 1, x, y);
    }

    public Point origin() {
        return new Point(x, y);
    }

    public Point xAxis() {
        return new Point(xx, xy);
    }

    public Point yAxis() {
        return new Point(yx, yy);
    }

    public double angle() {
        return xAxis().angle();
    }

    public double determinant() {
        return xx * yy - xy * yx;
    }

    public Point apply(double u, double v) {
        return new Point(mapX(u, v), mapY(u, v));
    }

    public double mapX(double u, double v) {
        return xx * u + yx * v + x;
    }

    public double mapY(double u, double v) {
        return xy * u + yy * v + y;
    }

    /** Not finite if there is none. */
    public Affine inverse() {
        double det = determinant();
        return new Affine(yy / det, -xy / det, -yx / det, xx / det, 0, 0).times(translation(-x, -y));
    }

    /** The point that {@link #apply} takes to {@code point}. Not finite if there is none. */
    public Point unapply(Point point) {
        Point offset = point.minus(origin());
        return new Point(
                (offset.x() * yy - offset.y() * yx) / determinant(),
                (offset.y() * xx - offset.x() * xy) / determinant());
    }

    /** First {@code inner}, then this. */
    public Affine times(Affine inner) {
        Point origin = apply(inner.x, inner.y);
        return new Affine(
                xx * inner.xx + yx * inner.xy,
                xy * inner.xx + yy * inner.xy,
                xx * inner.yx + yx * inner.yy,
                xy * inner.yx + yy * inner.yy,
                origin.x(),
                origin.y());
    }

    public Affine at(Point origin) {
        return new Affine(xx, xy, yx, yy, origin.x(), origin.y());
    }

    /** Turned about its own origin. */
    public Affine turned(double radians) {
        return rotation(radians).times(this).at(origin());
    }

    public Affine withAxesScaled(double alongX, double alongY) {
        return new Affine(xx * alongX, xy * alongX, yx * alongY, yy * alongY, x, y);
    }

    /** With rows for columns, and the same origin. */
    public Affine transposed() {
        return new Affine(xx, yx, xy, yy, x, y);
    }

    public boolean isFinite() {
        return Float.isFinite((float) (Math.abs(xx) + Math.abs(xy) + Math.abs(yx) + Math.abs(yy)))
                && Float.isFinite((float) (Math.abs(x) + Math.abs(y)));
    }
}
