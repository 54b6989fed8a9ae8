package dev.kiln.pose;

/** Small formulas that posing shares. */
final class SolverMath {
    private SolverMath() {}

    static double lerp(double from, double to, double weight) {
        return from + (to - from) * weight;
    }

    static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }

    static double clamp(double value, double low, double high) {
        return value < low ? low : value > high ? high : value;
    }

    /** {@link Math#rint} for values below 2^51, which is slow in JavaScript. The addition rounds the fraction off. */
    static double nearestInteger(double value) {
        return value + 0x1.8p52 - 0x1.8p52;
    }

    /** For a few numbers, where {@link System#arraycopy} is slow in JavaScript. */
    static void copy(float[] from, int fromStart, float[] to, int toStart, int count) {
        for (int i = 0; i < count; i++) {
            to[toStart + i] = from[fromStart + i];
        }
    }

    static void copy(double[] from, int fromStart, double[] to, int toStart, int count) {
        for (int i = 0; i < count; i++) {
            to[toStart + i] = from[fromStart + i];
        }
    }

    /** For arrays of one length. The browser player has faster ways for each type. */
    static void copyAll(double[] from, double[] to) {
        System.arraycopy(from, 0, to, 0, to.length);
    }

    static void copyAll(int[] from, int[] to) {
        System.arraycopy(from, 0, to, 0, to.length);
    }

    static void copyAll(Object[] from, Object[] to) {
        System.arraycopy(from, 0, to, 0, to.length);
    }

    /** The remainder from 0 up to a positive period. */
    static double cycle(double value, double period) {
        double rest = value % period;
        return rest < 0 ? rest + period : rest;
    }

    /** Mixes the sizes of two scales and takes the sign of the second at once, so that a flip does not squash. */
    static double lerpScale(double from, double to, double weight) {
        return lerp(Math.abs(from) * Math.signum(to == 0 ? from : to), to, weight);
    }
}
