package dev.kiln.pose;

/**
 * Trigonometry in degrees, good to about 1e-11. It is plain arithmetic on small tables, so it gives the same bits on
 * every JDK and processor, at a fraction of {@link StrictMath}'s cost.
 */
final class Angles {
    private static final int SINE_STEPS = 256;
    private static final int TANGENT_STEPS = 16;
    private static final double[] SINES = new double[SINE_STEPS];
    /** In degrees, of 0, 1/16, ... 1. */
    private static final double[] ARC_TANGENTS = new double[TANGENT_STEPS + 1];

    static {
        for (int step = 0; step < SINE_STEPS; step++) {
            SINES[step] = step == SINE_STEPS / 2 ? 0 : StrictMath.sin(2 * Math.PI * step / SINE_STEPS);
        }
        for (int step = 0; step <= TANGENT_STEPS; step++) {
            ARC_TANGENTS[step] = Math.toDegrees(StrictMath.atan(step / (double) TANGENT_STEPS));
        }
    }

    private Angles() {}

    static double sin(double degrees) {
        return sineAhead(degrees, 0);
    }

    static double cos(double degrees) {
        return sineAhead(degrees, SINE_STEPS / 4);
    }

    /** The nearest table angle plus a small rest, joined by the angle sum formula. */
    private static double sineAhead(double degrees, int stepsAhead) {
        double steps = Math.rint(degrees * (SINE_STEPS / 360.0));
        double rest = Math.toRadians(degrees - steps * (360.0 / SINE_STEPS));
        double square = rest * rest;
        double sineOfRest = rest - rest * square * (1.0 / 6);
        double cosineOfRest = 1 - square * (0.5 - square * (1.0 / 24));
        int step = (int) steps + stepsAhead;
        return SINES[step & SINE_STEPS - 1] * cosineOfRest + SINES[step + SINE_STEPS / 4 & SINE_STEPS - 1] * sineOfRest;
    }

    /** The direction of a vector, in (-180, 180]. */
    static double of(double x, double y) {
        double run = Math.abs(x);
        double rise = Math.abs(y);
        if (run == 0 && rise == 0) {
            // An axis that was scaled to nothing still tells left from right by the sign of its zero.
            return Math.copySign(1, x) < 0 ? 180 : 0;
        }
        double angle = rise <= run ? arcTangent(rise / run) : 90 - arcTangent(run / rise);
        if (x < 0) {
            angle = 180 - angle;
        }
        return y < 0 ? -angle : angle;
    }

    /** For a slope from 0 to 1: the nearest table angle plus the series for what is left. */
    private static double arcTangent(double slope) {
        int step = (int) (slope * TANGENT_STEPS + 0.5);
        double nearest = step * (1.0 / TANGENT_STEPS);
        double rest = (slope - nearest) / (1 + slope * nearest);
        double square = rest * rest;
        return ARC_TANGENTS[step] + Math.toDegrees(rest * (1 - square * (1.0 / 3 - square * 0.2)));
    }

    static double acos(double cosine) {
        return of(cosine, Math.sqrt(1 - cosine * cosine));
    }

    /** The same direction in [-180, 180). */
    static double wrap(double degrees) {
        return degrees - 360 * Math.floor(degrees / 360 + 0.5);
    }

    /** At most one turn nearer to 0. Unlike {@link #wrap} it leaves 600 at 240, which partial mixes show. */
    static double fold(double degrees) {
        if (degrees > 180) {
            return degrees - 360;
        }
        return degrees < -180 ? degrees + 360 : degrees;
    }
}
