package dev.kiln.spine.bake;

import dev.kiln.geometry.Cubic;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fits a Bézier, as Spine plays it in ten straight pieces, to the corners between two keys. */
final class BezierFit {
    private static final int PIECES = Curve.Bezier.SEGMENTS;

    /** Fractions are rounded to this many parts of a span, to be short in text. */
    private static final double PARTS = 1e4;

    private final KeyPolyline line;
    private final int from;
    private final int to;
    private final double start;
    private final double length;
    private final double firstTime;
    private final double secondTime;

    /** At each piece's end, the fraction of the time. */
    private final double[] ends = new double[PIECES + 1];

    /** The handles' times are fractions of the span, from 0 to 1. */
    BezierFit(KeyPolyline line, int from, int to, double firstTime, double secondTime) {
        this.line = line;
        this.from = from;
        this.to = to;
        this.firstTime = rounded(firstTime);
        this.secondTime = rounded(secondTime);
        start = line.times.get(from);
        length = line.times.get(to) - start;
        Arrays.setAll(ends, i -> Cubic.at(0, this.firstTime, this.secondTime, 1, i / (double) PIECES));
    }

    private static double rounded(double fraction) {
        return Math.rint(fraction * PARTS) / PARTS;
    }

    /**
     * A curve from one key's values to another's that stays within the allowance; null if this one does not.
     *
     * @param shared whether all channels must have one shape, as in Spine 3 and in a deform
     * @param progress whether to give that shape alone, from 0 to 1
     */
    @Nullable
    Curve within(double allowance, float[] first, float[] last, boolean shared, boolean progress) {
        double[][] seen = new double[first.length][PIECES + 1];
        double[] along = new double[PIECES + 1];
        double squared = 0;
        for (int c = 0; c < first.length; c++) {
            double change = (double) last[c] - first[c];
            squared += change * change;
            for (int i = 0; i <= PIECES; i++) {
                seen[c][i] = line.value(c, start + ends[i] * length, from, to);
                along[i] += (seen[c][i] - first[c]) * change;
            }
        }
        if (shared && squared == 0) {
            return null;
        }
        double[] shape = handles(along, 0, squared);
        float[] fractions = {(float) rounded(shape[0] / squared), (float) rounded(shape[1] / squared)};
        float[] handles = new float[4 * first.length];
        for (int c = 0; c < first.length; c++) {
            double[] own = handles(seen[c], first[c], last[c]);
            for (int h = 0; h < 2; h++) {
                handles[4 * c + 2 * h] = Curve.Bezier.fromFraction(
                        (float) (h == 0 ? firstTime : secondTime), line.times.get(from), line.times.get(to));
                handles[4 * c + 2 * h + 1] = shared
                        ? Curve.Bezier.fromFraction(fractions[h], first[c], last[c])
                        : SpineKeyFitter.rounded(own[h], allowance);
            }
            if (!follows(
                    c, seen[c], new double[] {first[c], handles[4 * c + 1], handles[4 * c + 3], last[c]}, allowance)) {
                return null;
            }
        }
        return new Curve.Bezier(
                progress ? Floats.of(handles[0], fractions[0], handles[2], fractions[1]) : Floats.of(handles));
    }

    /** The two handles that bring the pieces' ends nearest to {@code wanted}, by least squares. */
    private static double[] handles(double[] wanted, double first, double last) {
        double same = 0;
        double cross = 0;
        double early = 0;
        double late = 0;
        for (int i = 1; i < PIECES; i++) {
            double t = i / (double) PIECES;
            double earlyWeight = Cubic.at(0, 1, 0, 0, t);
            double lateWeight = Cubic.at(0, 0, 1, 0, t);
            double rest = wanted[i] - Cubic.at(first, 0, 0, last, t);
            same += earlyWeight * earlyWeight;
            cross += earlyWeight * lateWeight;
            early += earlyWeight * rest;
            late += lateWeight * rest;
        }
        double determinant = same * same - cross * cross;
        return new double[] {(early * same - late * cross) / determinant, (late * same - early * cross) / determinant};
    }

    /** Both are straight between their corners, so the gap is widest at a corner of one. */
    private boolean follows(int channel, double[] seen, double[] controls, double allowance) {
        double[] heights = new double[PIECES + 1];
        for (int i = 0; i <= PIECES; i++) {
            heights[i] = Cubic.at(controls[0], controls[1], controls[2], controls[3], i / (double) PIECES);
            if (!(Math.abs(heights[i] - seen[i]) <= allowance)) {
                return false;
            }
        }
        for (int corner = from + 1, piece = 1; corner < to; corner++) {
            double time = (line.times.get(corner) - start) / length;
            while (piece < PIECES && ends[piece] < time) {
                piece++;
            }
            double along = (time - ends[piece - 1]) / (ends[piece] - ends[piece - 1]);
            double height = heights[piece - 1] + along * (heights[piece] - heights[piece - 1]);
            if (!(Math.abs(height - line.values.get(corner)[channel]) <= allowance)) {
                return false;
            }
        }
        return true;
    }
}
