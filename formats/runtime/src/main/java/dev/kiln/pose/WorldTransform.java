package dev.kiln.pose;

/** The world transform of a bone or a point, which takes (u, v) to (a·u + b·v + x, c·u + d·v + y). */
public class WorldTransform {
    /** The x axis is (a, c), and the y axis is (b, d). */
    enum Axis {
        X,
        Y
    }

    double a;
    double b;
    double c;
    double d;
    double x;
    double y;

    WorldTransform() {}

    public final double a() {
        return a;
    }

    public final double b() {
        return b;
    }

    public final double c() {
        return c;
    }

    public final double d() {
        return d;
    }

    public final double x() {
        return x;
    }

    public final double y() {
        return y;
    }

    /** The direction of its x axis, in degrees anticlockwise, from -180 to 180. */
    public final double rotation() {
        return angle(Axis.X);
    }

    final void setAxes(double newA, double newB, double newC, double newD) {
        a = newA;
        b = newB;
        c = newC;
        d = newD;
    }

    final void copyFrom(WorldTransform other) {
        setAxes(other.a, other.b, other.c, other.d);
        x = other.x;
        y = other.y;
    }

    final double determinant() {
        return a * d - b * c;
    }

    /** The x, along these axes, of a world vector. */
    final double localX(double worldX, double worldY) {
        return (worldX * d - worldY * b) / determinant();
    }

    final double localY(double worldX, double worldY) {
        return (worldY * a - worldX * c) / determinant();
    }

    /** The world x of a point in its own space. */
    public final double pointX(double u, double v) {
        return a * u + b * v + x;
    }

    public final double pointY(double u, double v) {
        return c * u + d * v + y;
    }

    final double angle(Axis axis) {
        return axis == Axis.X ? Angles.of(a, c) : Angles.of(b, d);
    }

    /** The angle from the x axis to a world vector, up to whole turns. */
    final double angleTo(double worldX, double worldY) {
        double along = a * worldX + c * worldY;
        double across = a * worldY - c * worldX;
        return Math.abs(across) < along ? Angles.ofSlope(across / along) : Angles.of(worldX, worldY) - angle(Axis.X);
    }

    final double length(Axis axis) {
        return axis == Axis.X ? SolverMath.length(a, c) : SolverMath.length(b, d);
    }

    /** The angle from the x axis to the y axis: 90 without shear or mirroring, up to whole turns. */
    final double opening() {
        return angle(Axis.Y) - angle(Axis.X);
    }

    /** 1, or -1 if it mirrors. */
    final double handedness() {
        return determinant() > 0 ? 1 : -1;
    }

    final void scale(Axis axis, double factor) {
        if (axis == Axis.X) {
            a *= factor;
            c *= factor;
        } else {
            b *= factor;
            d *= factor;
        }
    }

    /** Moves an axis's length part of the way to {@code wanted}, or if relative, to that many times itself. */
    final void scaleTowards(Axis axis, double wanted, double mix, boolean relative) {
        double length = relative ? 1 : length(axis);
        if (length != 0) {
            scale(axis, SolverMath.lerp(length, wanted, mix) / length);
        }
    }

    /** Turns both axes. */
    final void turn(double degrees) {
        double cos = Angles.cos(degrees);
        double sin = Angles.sin(degrees);
        turn(Axis.X, cos, sin);
        turn(Axis.Y, cos, sin);
    }

    final void turn(Axis axis, double degrees) {
        turn(axis, Angles.cos(degrees), Angles.sin(degrees));
    }

    private void turn(Axis axis, double cos, double sin) {
        if (axis == Axis.X) {
            double turnedA = a * cos - c * sin;
            c = a * sin + c * cos;
            a = turnedA;
        } else {
            double turnedB = b * cos - d * sin;
            d = b * sin + d * cos;
            b = turnedB;
        }
    }
}
