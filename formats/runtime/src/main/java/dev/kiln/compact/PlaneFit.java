package dev.kiln.compact;

/**
 * Fits an affine map between two planes to pairs of points, by least squares. A vertex's place in one bone's
 * space is such a map of its texture coordinates, and of its place in any other bone's space.
 */
final class PlaneFit {
    /** The count at which {@link #confidence} stops. */
    static final int SURE = 5;

    /** Points whose determinant is below this fraction of their spread, squared, count as lying on one line. */
    private static final double FLAT = 1e-5;

    // Sums over the pairs, which take (p, q) to (x, y).
    private int count;
    private double sumP;
    private double sumQ;
    private double sumX;
    private double sumY;
    private double sumPp;
    private double sumPq;
    private double sumQq;
    private double sumPx;
    private double sumQx;
    private double sumPy;
    private double sumQy;

    /** The latest prediction. */
    double x;

    double y;

    /** The magnitude of the latest prediction's error, which the caller records. */
    int errorMagnitude;

    int confidence() {
        return Math.min(count, SURE);
    }

    void add(double p, double q, double toX, double toY) {
        count++;
        sumP += p;
        sumQ += q;
        sumX += toX;
        sumY += toY;
        sumPp += p * p;
        sumPq += p * q;
        sumQq += q * q;
        sumPx += p * toX;
        sumQx += q * toX;
        sumPy += p * toY;
        sumQy += q * toY;
    }

    void reset() {
        count = 0;
        sumP = sumQ = sumX = sumY = 0;
        sumPp = sumPq = sumQq = sumPx = sumQx = sumPy = sumQy = 0;
    }

    /** Sets {@link #x} and {@link #y}. It needs one pair at least. */
    void predict(double p, double q) {
        double weight = 1.0 / count;
        double meanP = sumP * weight;
        double meanQ = sumQ * weight;
        // Second moments about the mean.
        double pp = sumPp - meanP * sumP;
        double pq = sumPq - meanP * sumQ;
        double qq = sumQq - meanQ * sumQ;
        double px = sumPx - meanP * sumX;
        double qx = sumQx - meanQ * sumX;
        double py = sumPy - meanP * sumY;
        double qy = sumQy - meanQ * sumY;
        double offsetP = p - meanP;
        double offsetQ = q - meanQ;
        double spread = pp + qq;
        double determinant = pp * qq - pq * pq;
        if (count > 2 && determinant > FLAT * spread * spread) {
            double inverse = 1 / determinant;
            double alongP = (qq * offsetP - pq * offsetQ) * inverse;
            double alongQ = (pp * offsetQ - pq * offsetP) * inverse;
            x = sumX * weight + (px * alongP + qx * alongQ);
            y = sumY * weight + (py * alongP + qy * alongQ);
        } else {
            // Points on a line fix only a rotation and a scale, and a single point only a translation.
            boolean rotates = count > 1 && spread > 0;
            double cosine = rotates ? (px + qy) / spread : 1;
            double sine = rotates ? (py - qx) / spread : 0;
            x = sumX * weight + (cosine * offsetP - sine * offsetQ);
            y = sumY * weight + (sine * offsetP + cosine * offsetQ);
        }
    }
}
