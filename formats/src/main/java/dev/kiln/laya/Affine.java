package dev.kiln.laya;

/** A transform of the plane: its x axis (xx, xy), its y axis (yx, yy) and its origin (x, y). Angles are radians. */
record Affine(double xx, double xy, double yx, double yy, double x, double y) {
    static final Affine IDENTITY = new Affine(1, 0, 0, 1, 0, 0);
    static final Affine FLIP_Y = new Affine(1, 0, 0, -1, 0, 0);

    /** A position or a direction. */
    record Point(double x, double y) {
        Point minus(Point other) {
            return new Point(x - other.x, y - other.y);
        }

        Point plus(Point direction, double times) {
            return new Point(x + direction.x * times, y + direction.y * times);
        }

        Point towards(Point other, double fraction) {
            return plus(other.minus(this), fraction);
        }

        double length() {
            return Affine.length(x, y);
        }

        double angle() {
            return StrictMath.atan2(y, x);
        }

        static Point atAngle(double radians) {
            return new Point(StrictMath.cos(radians), StrictMath.sin(radians));
        }
    }

    static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }

    static Affine rotation(double radians) {
        Point axis = Point.atAngle(radians);
        return new Affine(axis.x(), axis.y(), -axis.y(), axis.x(), 0, 0);
    }

    Point origin() {
        return new Point(x, y);
    }

    Point xAxis() {
        return new Point(xx, xy);
    }

    Point yAxis() {
        return new Point(yx, yy);
    }

    double angle() {
        return xAxis().angle();
    }

    double determinant() {
        return xx * yy - xy * yx;
    }

    Point apply(double u, double v) {
        return new Point(xx * u + yx * v + x, xy * u + yy * v + y);
    }

    /** The point that {@link #apply} takes to {@code point}. Not finite if there is none. */
    Point unapply(Point point) {
        Point offset = point.minus(origin());
        return new Point(
                (offset.x() * yy - offset.y() * yx) / determinant(),
                (offset.y() * xx - offset.x() * xy) / determinant());
    }

    /** First {@code inner}, then this. */
    Affine times(Affine inner) {
        Point origin = apply(inner.x, inner.y);
        return new Affine(
                xx * inner.xx + yx * inner.xy,
                xy * inner.xx + yy * inner.xy,
                xx * inner.yx + yx * inner.yy,
                xy * inner.yx + yy * inner.yy,
                origin.x(),
                origin.y());
    }

    Affine at(Point origin) {
        return new Affine(xx, xy, yx, yy, origin.x(), origin.y());
    }

    /** Turned about its own origin. */
    Affine turned(double radians) {
        return rotation(radians).times(this).at(origin());
    }

    Affine withAxesScaled(double alongX, double alongY) {
        return new Affine(xx * alongX, xy * alongX, yx * alongY, yy * alongY, x, y);
    }

    /** With rows for columns, and the same origin. */
    Affine transposed() {
        return new Affine(xx, yx, xy, yy, x, y);
    }

    boolean isFinite() {
        return Float.isFinite((float) (Math.abs(xx) + Math.abs(xy) + Math.abs(yx) + Math.abs(yy)))
                && Float.isFinite((float) (Math.abs(x) + Math.abs(y)));
    }
}
