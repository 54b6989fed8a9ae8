package dev.kiln.flax;

import dev.kiln.rig.Floats;

/** The 2D map from (u, v) to (a·u + b·v + x, c·u + d·v + y). Its axes are (a, c) and (b, d). */
record Affine(double a, double b, double c, double d, double x, double y) {
    static final Affine IDENTITY = new Affine(1, 0, 0, 1, 0, 0);

    static Affine translation(double x, double y) {
        return new Affine(1, 0, 0, 1, x, y);
    }

    double mapX(double u, double v) {
        return a * u + b * v + x;
    }

    double mapY(double u, double v) {
        return c * u + d * v + y;
    }

    double determinant() {
        return a * d - b * c;
    }

    /** The map that does {@code first} and then this. */
    Affine after(Affine first) {
        return new Affine(
                a * first.a + b * first.c,
                a * first.b + b * first.d,
                c * first.a + d * first.c,
                c * first.b + d * first.d,
                mapX(first.x, first.y),
                mapY(first.x, first.y));
    }

    Affine inverse() {
        double det = determinant();
        Affine linear = new Affine(d / det, -b / det, -c / det, a / det, 0, 0);
        return linear.after(translation(-x, -y));
    }

    /** Whether inverting it in single precision would lose too much. */
    boolean isNearlySingular() {
        double size = a * a + b * b + c * c + d * d;
        return size < 1e-6 || Math.abs(determinant()) < 1e-2 * size;
    }

    /** How far the y axis reaches along the x axis: the part of the map that no Flax node can hold. */
    double shear() {
        double length = Math.sqrt(a * a + c * c);
        return length == 0 ? 0 : (a * b + c * d) / length;
    }

    /** The same x axis, and of the y axis only the part at right angles to it. */
    Affine withoutShear() {
        double squared = a * a + c * c;
        double along = squared == 0 ? 0 : (a * b + c * d) / squared;
        return new Affine(a, b - along * a, c, d - along * c, x, y);
    }

    /** As the engine's matrix for row vectors. */
    Floats toMatrix() {
        return Floats.of(
                (float) a, (float) c, 0, 0, (float) b, (float) d, 0, 0, 0, 0, 1, 0, (float) x, (float) y, 0, 1);
    }
}
