package dev.kiln.flax.math;

import dev.kiln.Internal;

/** IEEE 754 half-precision numbers, which Java 17 lacks. */
@Internal
public final class Half {
    private static final int SIGN = 0x8000;
    private static final int INFINITY = 0x7c00;
    private static final int FRACTION_BITS = 10;
    private static final int LEAST_EXPONENT = -14;

    private Half() {}

    public static float toFloat(int bits) {
        int exponent = bits >> FRACTION_BITS & 0x1f;
        int fraction = bits & 0x3ff;
        float size;
        if (exponent == 0x1f) {
            size = fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
        } else {
            int significand = exponent == 0 ? fraction : fraction | 1 << FRACTION_BITS;
            size = Math.scalb((float) significand, Math.max(exponent, 1) - 1 + LEAST_EXPONENT - FRACTION_BITS);
        }
        return (bits & SIGN) == 0 ? size : -size;
    }

    /** The bits of the nearest half to a number; ties go to the even one. */
    public static int fromFloat(float value) {
        int sign = Float.floatToIntBits(value) >>> 16 & SIGN;
        int exponent = Math.max(Math.getExponent(value), LEAST_EXPONENT);
        // The significand's leading 1 carries into the exponent field, and so does rounding up to the next power of 2.
        long significand = (long) Math.rint(Math.scalb((double) Math.abs(value), FRACTION_BITS - exponent));
        long size = ((long) (exponent - LEAST_EXPONENT) << FRACTION_BITS) + Math.min(significand, INFINITY);
        return sign | (int) Math.min(size, INFINITY);
    }

    public static float round(float value) {
        return toFloat(fromFloat(value));
    }
}
