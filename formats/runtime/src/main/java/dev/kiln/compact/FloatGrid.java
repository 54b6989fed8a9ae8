package dev.kiln.compact;

import java.util.ArrayList;
import java.util.List;

/** Floats that are a whole number of equal steps. */
final class FloatGrid {
    /** Every float: a step is one unit in the last place. */
    static final FloatGrid FLOATS = new FloatGrid(0, false);

    static final int MOST_DECIMALS = 7;

    private static final int FINEST_BINARY = 18;
    private static final int COARSEST_BINARY = -3;

    /** Adding this to a double below 2^51 rounds it to a whole number, half to even, in the low bits of the sum. */
    private static final double ROUNDER = 0x1.8p52;

    /** What a float that is off the grid costs, and one on the grid of all floats, roughly, in bits. */
    private static final int OFF_GRID_BITS = 36;

    private static final int FLOAT_BITS = 26;

    /** The numbered grids: all floats, decimals, the 255ths of colours, then powers of two. */
    private static final List<FloatGrid> NUMBERED = numbered();

    private final double stepsPerUnit;
    private final double step;
    private final boolean fourDecimals;

    private FloatGrid(double stepsPerUnit, boolean fourDecimals) {
        this.stepsPerUnit = stepsPerUnit;
        this.step = 1 / stepsPerUnit;
        this.fourDecimals = fourDecimals;
    }

    static FloatGrid decimals(int places) {
        return NUMBERED.get(1 + places);
    }

    /** The times of frames, exactly or as text with four decimals gives them. */
    static FloatGrid frames(float rate, boolean fourDecimals) {
        return new FloatGrid(rate, fourDecimals);
    }

    /** Codes a numbered grid. A writer picks the one on which {@code values} cost least. */
    static FloatGrid code(Coder coder, SymbolContext field, float[] values) {
        int number = field.natural(coder.isWriting() ? cheapest(values) : 0);
        return NUMBERED.get(coder.index(number, NUMBERED.size()));
    }

    /** An estimate of the bits that values take on the best numbered grid. */
    static long leastCost(float[] values) {
        return NUMBERED.get(cheapest(values)).cost(values, Long.MAX_VALUE);
    }

    /** The nearest step. A value that is out of an int's range gives a meaningless one, but always the same. */
    int steps(double value) {
        if (stepsPerUnit == 0) {
            int bits = Float.floatToRawIntBits((float) value);
            return bits ^ bits >> 31 >>> 1;
        }
        double sum = value * stepsPerUnit + ROUNDER;
        // Both give the same within an int's range. The first needs no long, which is slow in JavaScript.
        return Math.abs(sum - ROUNDER) < Integer.MAX_VALUE
                ? (int) (sum - ROUNDER)
                : (int) Double.doubleToRawLongBits(sum);
    }

    float value(int steps) {
        if (stepsPerUnit == 0) {
            return Float.intBitsToFloat(steps ^ steps >> 31 >>> 1);
        }
        double exact = steps * step;
        return (float) (fourDecimals ? Math.floor(exact * 10_000 + 0.5) / 10_000 : exact);
    }

    boolean holds(float value) {
        return Float.floatToRawIntBits(value(steps(value))) == Float.floatToRawIntBits(value);
    }

    /** The nearest float on the grid; the value itself if it is out of range. */
    float snap(double value) {
        return Math.abs(value * stepsPerUnit) < Integer.MAX_VALUE ? value(steps(value)) : (float) value;
    }

    /** The magnitude of the difference of two values, in steps. */
    int magnitude(double from, double to) {
        return SymbolContext.magnitudeOf(steps(from), steps(to));
    }

    /** An estimate in bits. It stops counting once it reaches {@code enough}. */
    long cost(float[] values, long enough) {
        long bits = 0;
        for (int i = 0; i < values.length && bits < enough; i++) {
            if (i > 0 && values[i] == values[i - 1] || values[i] == 0) {
                continue;
            }
            if (stepsPerUnit == 0) {
                bits += FLOAT_BITS;
            } else {
                bits += holds(values[i]) ? 1 + SymbolContext.magnitudeOf(0, steps(values[i])) : OFF_GRID_BITS;
            }
        }
        return bits;
    }

    private static int cheapest(float[] values) {
        // Two decimals, the commonest grid, is kept unless another saves more than naming it costs.
        int best = 3;
        long least = NUMBERED.get(best).cost(values, Long.MAX_VALUE) - 4;
        for (int number = 0; number < NUMBERED.size(); number++) {
            long cost = NUMBERED.get(number).cost(values, least);
            if (cost < least) {
                best = number;
                least = cost;
            }
        }
        return best;
    }

    private static List<FloatGrid> numbered() {
        List<FloatGrid> grids = new ArrayList<>(List.of(FLOATS));
        for (int steps = 1; grids.size() <= MOST_DECIMALS + 1; steps *= 10) {
            grids.add(new FloatGrid(steps, false));
        }
        grids.add(new FloatGrid(255, false));
        for (int power = 1; power <= FINEST_BINARY; power++) {
            grids.add(new FloatGrid(1 << power, false));
        }
        for (int power = -1; power >= COARSEST_BINARY; power--) {
            grids.add(new FloatGrid(1.0 / (1 << -power), false));
        }
        return List.copyOf(grids);
    }
}
