package dev.kiln.pose;

/**
 * The two angles that put the tip of a two-bone chain on a target. The first bone's scales make the tip run on an
 * ellipse about the elbow: (upper + lower·scaleX·cos β, lower·scaleY·sin β) for the elbow angle β.
 */
final class ChainAngles {
    /** The direction of the first bone, in degrees. */
    double shoulder;
    /** β, in degrees. */
    double elbow;

    private double tipX;
    private double tipY;

    void solve(double x, double y, double upper, double lower, double scaleX, double scaleY, boolean bendPositive) {
        double distanceSquared = x * x + y * y;
        double along = lower * scaleX;
        double across = lower * scaleY;
        if (scaleX == scaleY) {
            onCircle(distanceSquared, upper, along);
        } else if (meetsEllipse(distanceSquared, upper, along, across)) {
            elbow = Angles.of((tipX - upper) * scaleY, tipY * scaleX);
        } else {
            asNearAsPossible(distanceSquared, upper, along, across);
        }
        double side = bendPositive ? 1 : -1;
        elbow *= side;
        shoulder = scaleX == scaleY
                ? Angles.of(x * tipX + y * tipY * side, y * tipX - x * tipY * side)
                : Angles.of(x, y) - side * Angles.of(tipX, tipY);
    }

    /** The law of cosines. */
    private void onCircle(double distanceSquared, double upper, double lower) {
        double span = 2 * upper * lower;
        double cosine =
                span == 0 ? 1 : SolverMath.clamp((distanceSquared - upper * upper - lower * lower) / span, -1, 1);
        elbow = Angles.acos(cosine);
        tipX = upper + lower * cosine;
        tipY = lower * Math.sqrt(1 - cosine * cosine);
    }

    /** Crosses the ellipse with the circle of the target's distance, which is a quadratic in the tip's x. */
    private boolean meetsEllipse(double distanceSquared, double upper, double along, double across) {
        double alongSquared = along * along;
        double acrossSquared = across * across;
        double quadratic = acrossSquared - alongSquared;
        double linear = -2 * acrossSquared * upper;
        double constant = acrossSquared * (upper * upper - alongSquared) + alongSquared * distanceSquared;
        double discriminant = linear * linear - 4 * quadratic * constant;
        if (discriminant < 0) {
            return false;
        }
        // The root of smaller size, in the form that loses no digits.
        double root = 2 * constant / (Math.sqrt(discriminant) - linear);
        if (root * root <= distanceSquared) {
            tipX = root;
            tipY = Math.sqrt(distanceSquared - root * root);
            return true;
        }
        return false;
    }

    /** Out of reach: takes the nearest or the farthest point of the ellipse, whichever is the less wrong. */
    private void asNearAsPossible(double distanceSquared, double upper, double along, double across) {
        double nearCosine = -1;
        double farCosine = 1;
        double near = (upper - along) * (upper - along);
        double far = (upper + along) * (upper + along);
        double turning = along * upper / (across * across - along * along);
        if (turning >= -1 && turning <= 1) {
            double x = upper + along * turning;
            double atTurning = x * x + across * across * (1 - turning * turning);
            if (atTurning < near) {
                near = atTurning;
                nearCosine = turning;
            }
            if (atTurning > far) {
                far = atTurning;
                farCosine = turning;
            }
        }
        double cosine = distanceSquared <= (near + far) / 2 ? nearCosine : farCosine;
        elbow = Angles.acos(cosine);
        tipX = upper + along * cosine;
        tipY = across * Math.sqrt(1 - cosine * cosine);
    }
}
