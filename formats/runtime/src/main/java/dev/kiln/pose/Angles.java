package dev.kiln.pose;

/**
 * Trigonometry in degrees, good to about 1e-11. It is plain arithmetic on small tables, so it gives the same bits on
 * every JDK and processor, at a fraction of {@link StrictMath}'s cost.
 *
 * <p>180 degrees are 3.1415927 radians here, to match Spine, which keeps π in a float. The small difference decides
 * on which side an exact tie falls, such as a mirrored bone under a partial mix.
 */
final class Angles {
    private static final double HALF_TURN = 3.1415927;
    /** In radians: how much more than a right angle 90 degrees are. */
    static final double RIGHT_ANGLE_EXCESS = (HALF_TURN - Math.PI) / 2;

    private static final double RADIANS_PER_DEGREE = HALF_TURN / 180;
    private static final int SINE_STEPS = 256;
    private static final int TANGENT_STEPS = 16;
    private static final double[] SINES = new double[SINE_STEPS];
    /** In radians, of -1, -15/16, ... 1. */
    private static final double[] ARC_TANGENTS = new double[2 * TANGENT_STEPS + 1];

    static {
        for (int step = 0; step < SINE_STEPS; step++) {
            SINES[step] = step == SINE_STEPS / 2 ? 0 : StrictMath.sin(2 * Math.PI * step / SINE_STEPS);
        }
        for (int step = -TANGENT_STEPS; step <= TANGENT_STEPS; step++) {
            ARC_TANGENTS[TANGENT_STEPS + step] = StrictMath.atan(step / (double) TANGENT_STEPS);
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
        double steps = SolverMath.nearestInteger(degrees * (SINE_STEPS / 360.0));
        double rest = degrees * RADIANS_PER_DEGREE - steps * (2 * Math.PI / SINE_STEPS);
        double square = rest * rest;
        double sineOfRest = rest - rest * square * (1.0 / 6);
        double cosineOfRest = 1 - square * (0.5 - square * (1.0 / 24));
        int step = (int) steps + stepsAhead;
        return SINES[step & SINE_STEPS - 1] * cosineOfRest + SINES[step + SINE_STEPS / 4 & SINE_STEPS - 1] * sineOfRest;
    }

    /** The direction of a vector, from -180 to 180. */
    static double of(double x, double y) {
        double run = Math.abs(x);
        double rise = Math.abs(y);
        double angle = rise > run ? Math.PI / 2 - arcTangent(run / rise) : rise == 0 ? 0 : arcTangent(rise / run);
        angle = hasMinusSign(x) ? Math.PI - angle : angle;
        return (hasMinusSign(y) ? -angle : angle) * (1 / RADIANS_PER_DEGREE);
    }

    /** The same for a slope from -1 to 1. It has no branch, which a swinging bone would often have mispredicted. */
    static double ofSlope(double slope) {
        return arcTangent(slope) * (1 / RADIANS_PER_DEGREE);
    }

    /** True for -0 too: the signs of its zeros give a direction to an axis that was scaled to nothing. */
    private static boolean hasMinusSign(double value) {
        return value < 0 || value == 0 && 1 / value < 0;
    }

    /** For a slope from -1 to 1: the nearest table angle plus the series for what is left. */
    private static double arcTangent(double slope) {
        double step = SolverMath.nearestInteger(slope * TANGENT_STEPS);
        double nearest = step * (1.0 / TANGENT_STEPS);
        double rest = (slope - nearest) / (1 + slope * nearest);
        double square = rest * rest;
        return ARC_TANGENTS[TANGENT_STEPS + (int) step] + rest * (1 - square * (1.0 / 3 - square * 0.2));
    }

    static double acos(double cosine) {
        return of(cosine, Math.sqrt(1 - cosine * cosine));
    }

    /** The same direction in [-180, 180). */
    static double wrap(double degrees) {
        return Math.abs(degrees) < 179 ? degrees : degrees - 360 * Math.floor(degrees / 360 + 0.5);
    }

    /** At most one turn nearer to 0. Unlike {@link #wrap} it leaves 600 at 240, which partial mixes show. */
    static double fold(double degrees) {
        if (degrees > 180) {
            return degrees - 360;
        }
        return degrees < -180 ? degrees + 360 : degrees;
    }
}
