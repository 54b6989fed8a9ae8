package dev.kiln.compact;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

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
        int[] used = IntStream.range(0, SYMBOLS).filter(it -> counts[it] > 0).toArray();
        int[] frequencies = Arrays.stream(counts).map(Integer::signum).toArray();
        int[] best = {};
        double least = Double.POSITIVE_INFINITY;
        for (int total = used.length; total <= (used.length == 1 ? 1 : 1 << MOST_BITS); total++) {
            double cost = Integer.bitCount(total) == 1 ? cost(counts, frequencies, total) : least;
            if (cost < least) {
                best = frequencies.clone();
                least = cost;
            }
            frequencies[gainsMost(used, counts, frequencies)]++;
        }
        return best;
    }

    /** The symbol that gains most by 1 more. */
    private static int gainsMost(int[] used, int[] counts, int[] frequencies) {
        int best = used.length == 0 ? 0 : used[0];
        for (int symbol : used) {
            if (counts[symbol] * (2L * frequencies[best] + 1) > counts[best] * (2L * frequencies[symbol] + 1)) {
                best = symbol;
            }
        }
        return best;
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
