package dev.kiln.reduce;

import dev.kiln.rig.Floats;

/** Rounds numbers to steps that are powers of two, on which they take few bits. */
record Rounding(double step) {
    static final Rounding NONE = new Rounding(0);

    private static final double COARSEST = 8;
    private static final double FINEST = 0x1p-18;

    /**
     * The coarsest rounding whose step is at most {@code most}.
     *
     * @param values there is no rounding if these are already decimals that are about as coarse
     */
    static Rounding within(double most, float[] values) {
        if (!(most >= FINEST)) {
            return NONE;
        }
        double step = Math.min(COARSEST, Math.scalb(1.0, Math.getExponent(most)));
        for (double perUnit = 1; perUnit * step < 1.25; perUnit *= 10) {
            if (areDecimals(values, perUnit)) {
                return NONE;
            }
        }
        return new Rounding(step);
    }

    /** To the nearest 1 / {@code perUnit}, and never to minus zero. */
    static float toDecimal(double value, double perUnit) {
        return (float) (Math.rint(value * perUnit) / perUnit) + 0f;
    }

    float apply(double value) {
        return step == 0 ? (float) value : toDecimal(value, 1 / step);
    }

    Floats apply(Floats values) {
        float[] rounded = values.toArray();
        for (int i = 0; i < rounded.length; i++) {
            rounded[i] = apply(rounded[i]);
        }
        return Floats.of(rounded);
    }

    private static boolean areDecimals(float[] values, double perUnit) {
        for (float value : values) {
            if (toDecimal(value, perUnit) != value) {
                return false;
            }
        }
        return true;
    }
}
