package dev.kiln.compact;

import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** How often each of 16 symbols comes in one field, as whole shares of a power of two. */
final class FrequencyTable {
    static final int SYMBOLS = 16;

    private static final int MOST_BITS = 7;
    private static final double LOG_2 = StrictMath.log(2);

    private FrequencyTable() {}

    /** Codes shares in plain bits. {@code bits} is {@link Coder#shortBits} or a stand-in. A reader's are 0. */
    static int[] code(IntBinaryOperator bits, int[] shares) {
        int total = 0;
        int last = 0;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            total += shares[symbol];
            last = shares[symbol] > 0 ? symbol : last;
        }
        if (bits.applyAsInt(1, total == 1 ? 1 : 0) == 1) {
            shares[bits.applyAsInt(4, last)] = 1;
            return shares;
        }
        int left = 2 << bits.applyAsInt(3, Integer.numberOfTrailingZeros(total) - 1);
        for (int symbol = 0; symbol < SYMBOLS - 1 && left > 0; symbol++) {
            if (bits.applyAsInt(1, shares[symbol] > 0 ? 1 : 0) == 1) {
                int width = Integer.SIZE - Integer.numberOfLeadingZeros(left - 1);
                shares[symbol] = Math.min(left, bits.applyAsInt(width, shares[symbol] - 1) + 1);
                left -= shares[symbol];
            }
        }
        shares[SYMBOLS - 1] = left;
        return shares;
    }

    /** The shares with which the symbols and the shares themselves take the fewest bits. */
    static int[] fit(int[] counts) {
        long used = Arrays.stream(counts).filter(count -> count > 0).count();
        int[] best = {};
        double least = Double.POSITIVE_INFINITY;
        for (int total = 1; total <= (used == 1 ? 1 : 1 << MOST_BITS); total *= 2) {
            if (total >= used) {
                int[] shares = shareOut(counts, total);
                double cost = cost(counts, shares, total);
                if (cost < least) {
                    best = shares;
                    least = cost;
                }
            }
        }
        return best;
    }

    /** One share for each symbol in use, and then each further share to the symbol that gains most by it. */
    private static int[] shareOut(int[] counts, int total) {
        int[] shares = Arrays.stream(counts).map(Integer::signum).toArray();
        for (int given = Arrays.stream(shares).sum(); given < total; given++) {
            int neediest = 0;
            for (int symbol = 1; symbol < SYMBOLS; symbol++) {
                if (counts[symbol] * (2L * shares[neediest] + 1) > counts[neediest] * (2L * shares[symbol] + 1)) {
                    neediest = symbol;
                }
            }
            shares[neediest]++;
        }
        return shares;
    }

    private static double cost(int[] counts, int[] shares, int total) {
        double[] bits = {0};
        code(
                (count, value) -> {
                    bits[0] += count;
                    return value;
                },
                shares);
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            if (counts[symbol] > 0) {
                bits[0] += counts[symbol] * StrictMath.log((double) total / shares[symbol]) / LOG_2;
            }
        }
        return bits[0];
    }
}
