package dev.kiln.compare;

import dev.kiln.geometry.Affine;
import java.util.Optional;

/** Finds how a baked attachment's image lies against its source's, from where their vertices lie on the two pages. */
final class AffineFit {
    /** In pixels. A coordinate of half precision can be off by half of one. */
    static final double SLACK = 0.6;

    private AffineFit() {}

    /**
     * A map that takes each point to within {@link #SLACK} of its partner. One that keeps pixels whole is preferred.
     * Empty if there is none.
     */
    static Optional<Affine> of(double[] from, double[] to) {
        int count = Math.min(from.length, to.length) / 2;
        Affine.Point start = centre(from, count);
        Affine.Point end = centre(to, count);
        Affine best = Affine.IDENTITY;
        double bestError = Double.POSITIVE_INFINITY;
        for (int form = 0; form < 8; form++) {
            int one = (form & 1) == 0 ? 1 : -1;
            int other = (form & 2) == 0 ? 1 : -1;
            Affine turn = form < 4 ? new Affine(one, 0, 0, other, 0, 0) : new Affine(0, one, other, 0, 0, 0);
            Affine.Point shift = end.minus(turn.apply(start.x(), start.y()));
            Affine map = turn.at(new Affine.Point(Math.rint(shift.x()), Math.rint(shift.y())));
            double error = worstError(map, from, to, count);
            if (error < bestError) {
                best = map;
                bestError = error;
            }
        }
        if (bestError <= SLACK) {
            return Optional.of(best);
        }
        Affine linear = moments(to, end, from, start, count)
                .times(moments(from, start, from, start, count).inverse());
        Affine map = linear.at(end.minus(linear.apply(start.x(), start.y())));
        return worstError(map, from, to, count) <= 2 * SLACK ? Optional.of(map) : Optional.empty();
    }

    private static Affine.Point centre(double[] points, int count) {
        double x = 0;
        double y = 0;
        for (int at = 0; at < 2 * count; at += 2) {
            x += points[at];
            y += points[at + 1];
        }
        return new Affine.Point(x / count, y / count);
    }

    /** The sum of the outer products of two sets of centred points. */
    private static Affine moments(double[] one, Affine.Point middle, double[] other, Affine.Point centre, int count) {
        double[] sums = new double[4];
        for (int at = 0; at < 2 * count; at += 2) {
            double x = one[at] - middle.x();
            double y = one[at + 1] - middle.y();
            sums[0] += x * (other[at] - centre.x());
            sums[1] += y * (other[at] - centre.x());
            sums[2] += x * (other[at + 1] - centre.y());
            sums[3] += y * (other[at + 1] - centre.y());
        }
        return new Affine(sums[0], sums[1], sums[2], sums[3], 0, 0);
    }

    /** Along either axis; not a number if the map is none. */
    private static double worstError(Affine map, double[] from, double[] to, int count) {
        double worst = 0;
        for (int at = 0; at < 2 * count; at += 2) {
            worst = Math.max(worst, Math.abs(map.mapX(from[at], from[at + 1]) - to[at]));
            worst = Math.max(worst, Math.abs(map.mapY(from[at], from[at + 1]) - to[at + 1]));
        }
        return worst;
    }
}
