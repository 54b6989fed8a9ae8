package dev.kiln.compact;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** How often each of 16 symbols comes in one field, as whole frequencies that add up to a power of two. */
final class FrequencyTable {
    static final int SYMBOLS = 16;

    private static final int MOST_BITS = 7;
    private static final double LOG_2 = StrictMath.log(2);

    private FrequencyTable() {}

    /** Codes frequencies in plain bits. {@code bits} acts as {@link Coder#shortBits}. A reader passes zeros. */
    static int[] code(IntBinaryOperator bits, int[] frequencies) {
        int total = 0;
        int last = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            total += frequencies[symbol];
            last = frequencies[symbol] > 0 ? symbol : last;
        }
        if (bits.applyAsInt(1, total == 1 ? 1 : 0) == 1) {
            frequencies[bits.applyAsInt(4, last)] = 1;
            return frequencies;
        }
        int left = 2 << bits.applyAsInt(3, Integer.numberOfTrailingZeros(total) - 1);
        for (int symbol = 0; symbol < SYMBOLS - 1 && left > 0; symbol++) {
            if (bits.applyAsInt(1, frequencies[symbol] > 0 ? 1 : 0) == 1) {
                int width = Integer.SIZE - Integer.numberOfLeadingZeros(left - 1);
                frequencies[symbol] = Math.min(left, bits.applyAsInt(width, frequencies[symbol] - 1) + 1);
                left -= frequencies[symbol];
            }
        }
        frequencies[SYMBOLS - 1] = left;
        return frequencies;
    }

    /** The frequencies with which the symbols and the frequencies themselves take the fewest bits. */
    static int[] fit(int[] counts) {
        long used = Arrays.stream(counts).filter(count -> count > 0).count();
        int[] best = {};
        double least = Double.POSITIVE_INFINITY;
        for (int total = 1; total <= (used == 1 ? 1 : 1 << MOST_BITS); total *= 2) {
            if (total >= used) {
                int[] frequencies = normalize(counts, total);
                double cost = cost(counts, frequencies, total);
                if (cost < least) {
                    best = frequencies;
                    least = cost;
                }
            }
        }
        return best;
    }

    /** Gives 1 to each symbol in use, and then each further 1 to the symbol that gains most by it. */
    private static int[] normalize(int[] counts, int total) {
        int[] frequencies = Arrays.stream(counts).map(Integer::signum).toArray();
        for (int given = Arrays.stream(frequencies).sum(); given < total; given++) {
            int best = 0;
            for (int symbol = 1; symbol < SYMBOLS; symbol++) {
                if (counts[symbol] * (2L * frequencies[best] + 1) > counts[best] * (2L * frequencies[symbol] + 1)) {
                    best = symbol;
                }
            }
            frequencies[best]++;
        }
        return frequencies;
    }

    private static double cost(int[] counts, int[] frequencies, int total) {
        double[] bits = {0};
        code(
                (count, value) -> {
                    bits[0] += count;
                    return value;
                },
                frequencies);
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            if (counts[symbol] > 0) {
                bits[0] += counts[symbol] * StrictMath.log((double) total / frequencies[symbol]) / LOG_2;
            }
        }
        return bits[0];
    }
}
