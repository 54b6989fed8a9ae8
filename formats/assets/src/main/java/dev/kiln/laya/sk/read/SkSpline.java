package dev.kiln.laya.sk.read;

import dev.kiln.geometry.Affine.Point;
import java.util.List;

/** An open chain of cubic curves, measured as Laya's engine does: in four chords a curve, then in ten within one. */
final class SkSpline {
    private static final int COARSE_CHORDS = 4;
    private static final int FINE_CHORDS = 10;
    /** The engine steps off the very start of a curve, where it would have no direction. */
    private static final double LEAST_PARAMETER = 1e-4;

    /** A position with the path's direction there, in radians. */
    record Tangent(Point position, double heading) {}

    private final List<Point> points;
    private final double[] ends;

    /** The first knot, then two handles and a knot for each of one or more curves. */
    SkSpline(List<Point> points) {
        this.points = points;
        ends = new double[points.size() / 3];
        for (int curve = 0; curve < ends.length; curve++) {
            ends[curve] = (curve == 0 ? 0 : ends[curve - 1]) + chordEnds(curve, COARSE_CHORDS)[COARSE_CHORDS - 1];
        }
    }

    double length() {
        return ends[ends.length - 1];
    }

    /** Past either end the path goes straight on. */
    Tangent at(double distance) {
        if (distance < 0) {
            return beyond(points.get(0), points.get(1).minus(points.get(0)), distance);
        }
        if (distance > length()) {
            Point end = points.get(points.size() - 1);
            return beyond(end, end.minus(points.get(points.size() - 2)), distance - length());
        }
        double place = locate(ends, distance);
        int curve = Math.min((int) place, ends.length - 1);
        double[] chords = chordEnds(curve, FINE_CHORDS);
        double parameter = locate(chords, (place - curve) * chords[FINE_CHORDS - 1]) / FINE_CHORDS;
        return tangentAt(curve, parameter == 0 ? LEAST_PARAMETER : parameter);
    }

    private static Tangent beyond(Point end, Point direction, double distance) {
        return new Tangent(end.plus(Point.atAngle(direction.angle()), distance), direction.angle());
    }

    /** The index of the stretch that holds a distance, plus the fraction of that stretch. */
    private static double locate(double[] stretchEnds, double distance) {
        int index = 0;
        while (index < stretchEnds.length - 1 && distance > stretchEnds[index]) {
            index++;
        }
        double start = index == 0 ? 0 : stretchEnds[index - 1];
        return index + (distance - start) / (stretchEnds[index] - start);
    }

    private double[] chordEnds(int curve, int count) {
        double[] chordEnds = new double[count];
        Point from = points.get(3 * curve);
        for (int i = 0; i < count; i++) {
            Point to = tangentAt(curve, (i + 1.0) / count).position();
            chordEnds[i] = (i == 0 ? 0 : chordEnds[i - 1]) + to.minus(from).length();
            from = to;
        }
        return chordEnds;
    }

    /** De Casteljau's construction, whose last two points span the tangent. */
    private Tangent tangentAt(int curve, double t) {
        Point first = points.get(3 * curve).towards(points.get(3 * curve + 1), t);
        Point second = points.get(3 * curve + 1).towards(points.get(3 * curve + 2), t);
        Point third = points.get(3 * curve + 2).towards(points.get(3 * curve + 3), t);
        Point before = first.towards(second, t);
        Point after = second.towards(third, t);
        return new Tangent(before.towards(after, t), after.minus(before).angle());
    }
}
