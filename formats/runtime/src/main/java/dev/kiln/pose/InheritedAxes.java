package dev.kiln.pose;

import dev.kiln.rig.Inherit;

/** The matrix that a bone's local axes are placed in: its parent's, or what the bone's inherit mode leaves of it. */
final class InheritedAxes extends WorldTransform {
    private static final double SHORTEST_AXIS = 1e-5;

    /** How much of the bone's rotation these axes already hold, in degrees. */
    double turned;

    private final double shortestSquared;

    InheritedAxes(boolean coarseZero) {
        shortestSquared = coarseZero ? 1e-4 : 1e-10;
    }

    /** From the parent's matrix and the bone's own rotation. */
    void set(Inherit inherit, WorldTransform parent, double rotation) {
        setAxes(parent.a, parent.b, parent.c, parent.d);
        turned = 0;
        switch (inherit) {
            case NORMAL -> {}
            case ONLY_TRANSLATION -> setAxes(1, 0, 0, 1);
            case NO_ROTATION_OR_REFLECTION -> squareUp(Math.abs(determinant()));
            case NO_SCALE -> keepDirection(rotation, determinant() < 0 ? -1 : 1);
            case NO_SCALE_OR_REFLECTION -> keepDirection(rotation, 1);
        }
    }

    /** Keeps the x axis, and sets the y axis at right angles to it so that the two span {@code area}. */
    void squareUp(double area) {
        double lengthSquared = a * a + c * c;
        if (lengthSquared > shortestSquared) {
            double ratio = area / lengthSquared;
            turned = Angles.of(a, c);
            setAxes(a, -c * ratio, c, a * ratio);
        } else {
            turned = 90 - Angles.of(b, d);
            setAxes(0, -b, 0, d);
        }
    }

    /** Unit axes, with x where the parent sends the bone's direction. */
    private void keepDirection(double rotation, double handedness) {
        double cos = Angles.cos(rotation);
        double sin = Angles.sin(rotation);
        double axisX = a * cos + b * sin;
        double axisY = c * cos + d * sin;
        double length = SolverMath.length(axisX, axisY);
        double unit = length > SHORTEST_AXIS ? 1 / length : length;
        turned = rotation;
        setAxes(axisX * unit, -axisY * unit * handedness, axisY * unit, axisX * unit * handedness);
    }
}
