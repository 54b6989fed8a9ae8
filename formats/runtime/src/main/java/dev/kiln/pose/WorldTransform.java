package dev.kiln.pose;

/** A bone's world transform, which takes (u, v) to (a·u + b·v + x, c·u + d·v + y). */
class WorldTransform {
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

    static WorldTransform identity() {
        WorldTransform world = new WorldTransform();
        world.a = 1;
        world.d = 1;
        return world;
    }

    final void collapse() {
        a = 0;
        b = 0;
        c = 0;
        d = 0;
        x = 0;
        y = 0;
    }

    final double pointX(double u, double v) {
        return a * u + b * v + x;
    }

    final double pointY(double u, double v) {
        return c * u + d * v + y;
    }

    final double angle(Axis axis) {
        return axis == Axis.X ? Angles.of(a, c) : Angles.of(b, d);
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
        return a * d - b * c > 0 ? 1 : -1;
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
