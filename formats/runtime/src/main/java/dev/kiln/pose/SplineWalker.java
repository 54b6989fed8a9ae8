package dev.kiln.pose;

import dev.kiln.geometry.Cubic;
import dev.kiln.rig.Attachment;

/** Finds the point at a distance along a spline. Lengths are sums of few chords, to match Spine. */
final class SplineWalker {
    private static final int CHORDS_TO_MEASURE = 4;
    private static final int CHORDS_TO_LOCATE = 10;
    private static final double NEAR_START = 0.001;
    private static final double JUST_INSIDE = 0.0001;

    /** The spline's world vertices, which the caller fills in before {@link #measure}. */
    final float[] vertices;

    // The latest point found, and the direction of the spline there.
    double x;
    double y;
    double headingX;
    double headingY;

    private final boolean startsInside;
    private final double[] curveEnds;
    private final double[] chordEnds = new double[CHORDS_TO_LOCATE];
    private int vertexCount;
    private int curveCount;
    private int chordedCurve;
    // The four control points of one curve: start, first handle, second handle and end.
    private int loadedCurve;
    private double x0;
    private double y0;
    private double x1;
    private double y1;
    private double x2;
    private double y2;
    private double x3;
    private double y3;
    private boolean closed;
    private boolean constantSpeed;

    /** {@code startsInside} takes each curve's start just inside it, and every heading from the curve itself. */
    SplineWalker(int mostVertices, boolean startsInside) {
        this.startsInside = startsInside;
        vertices = new float[2 * mostVertices];
        curveEnds = new double[mostVertices / 3];
    }

    /** Returns the length of the whole spline, which needs at least one curve. */
    double measure(Attachment.Spline spline) {
        vertexCount = spline.vertices().count();
        curveCount = curveCount(spline);
        closed = spline.closed();
        constantSpeed = spline.constantSpeed();
        chordedCurve = -1;
        loadedCurve = -1;
        double total = 0;
        for (int curve = 0; curve < curveCount; curve++) {
            total = constantSpeed
                    ? total + sumChords(curve, CHORDS_TO_MEASURE)
                    : spline.lengths().get(curve);
            curveEnds[curve] = total;
        }
        return total;
    }

    static int curveCount(Attachment.Spline spline) {
        return spline.vertices().count() / 3 - (spline.closed() ? 0 : 1);
    }

    void moveTo(double distance) {
        double total = curveEnds[curveCount - 1];
        if (!closed && distance < 0) {
            continueStraight(1, 1, distance);
        } else if (!closed && distance > total) {
            continueStraight(vertexCount - 2, vertexCount - 3, distance - total);
        } else {
            double within = closed && total > 0 ? SolverMath.cycle(distance, total) : distance;
            int curve = spanOf(curveEnds, curveCount, within);
            double fraction = fractionOf(curveEnds, curve, within);
            moveOnCurve(curve, constantSpeed ? evenParameter(curve, fraction) : fraction);
        }
    }

    private double evenParameter(int curve, double fraction) {
        if (chordedCurve != curve) {
            chordedCurve = curve;
            sumChords(curve, CHORDS_TO_LOCATE);
        }
        double distance = fraction * chordEnds[CHORDS_TO_LOCATE - 1];
        int chord = spanOf(chordEnds, CHORDS_TO_LOCATE, distance);
        return (chord + fractionOf(chordEnds, chord, distance)) / CHORDS_TO_LOCATE;
    }

    private static int spanOf(double[] ends, int count, double distance) {
        int span = 0;
        while (span < count - 1 && distance > ends[span]) {
            span++;
        }
        return span;
    }

    private static double fractionOf(double[] ends, int span, double distance) {
        double start = span == 0 ? 0 : ends[span - 1];
        return ends[span] > start ? (distance - start) / (ends[span] - start) : 0;
    }

    private double sumChords(int curve, int chords) {
        load(curve);
        double fromX = x0;
        double fromY = y0;
        double sum = 0;
        for (int chord = 0; chord < chords; chord++) {
            double t = (chord + 1.0) / chords;
            double toX = Cubic.at(x0, x1, x2, x3, t);
            double toY = Cubic.at(y0, y1, y2, y3, t);
            sum += SolverMath.length(toX - fromX, toY - fromY);
            chordEnds[chord] = sum;
            fromX = toX;
            fromY = toY;
        }
        return sum;
    }

    private void moveOnCurve(int curve, double parameter) {
        double t = startsInside && parameter == 0 ? JUST_INSIDE : parameter;
        double headingAt = !startsInside && t < NEAR_START ? 0 : t;
        load(curve);
        x = Cubic.at(x0, x1, x2, x3, t);
        y = Cubic.at(y0, y1, y2, y3, t);
        headingX = slope(x0, x1, x2, x3, headingAt);
        headingY = slope(y0, y1, y2, y3, headingAt);
    }

    /** Goes on from a knot in the direction from vertex {@code behind} to the one after it. */
    private void continueStraight(int knot, int behind, double distance) {
        headingX = (double) vertices[2 * behind + 2] - vertices[2 * behind];
        headingY = (double) vertices[2 * behind + 3] - vertices[2 * behind + 1];
        double heading = Angles.of(headingX, headingY);
        x = vertices[2 * knot] + distance * Angles.cos(heading);
        y = vertices[2 * knot + 1] + distance * Angles.sin(heading);
    }

    /** A third of the derivative. */
    private static double slope(double start, double firstHandle, double secondHandle, double end, double t) {
        double u = 1 - t;
        return u * u * (firstHandle - start) + 2 * u * t * (secondHandle - firstHandle) + t * t * (end - secondHandle);
    }

    private void load(int curve) {
        if (curve == loadedCurve) {
            return;
        }
        loadedCurve = curve;
        int start = 6 * curve + 2;
        // The last curve of a closed spline ends on the first knot.
        int secondHandle = start + 4 < 2 * vertexCount ? start + 4 : 0;
        x0 = vertices[start];
        y0 = vertices[start + 1];
        x1 = vertices[start + 2];
        y1 = vertices[start + 3];
        x2 = vertices[secondHandle];
        y2 = vertices[secondHandle + 1];
        x3 = vertices[secondHandle + 2];
        y3 = vertices[secondHandle + 3];
    }
}
