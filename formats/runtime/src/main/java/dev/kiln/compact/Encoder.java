package dev.kiln.compact;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.ByteWriter;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Writes a chunk. Its steps are only noted at first: each field's odds are known at the end, and the steps must be
 * applied from the last to the first.
 */
final class Encoder extends Coder {
    // A step is its value in the low 16 bits, one of these kinds or a number of plain bits, and its field's number.
    private static final int SYMBOL = WORD_BITS + 1;
    private static final int ODDS = WORD_BITS + 2;

    /** For each field, the count of each symbol and then its own number. */
    private final List<int[]> tallies = new ArrayList<>();

    private final LongStream.Builder steps = LongStream.builder();
    private final IntStream.Builder wordsBackwards = IntStream.builder();
    private long state = LOWEST_STATE;

    Encoder(Location where) {
        super(true, where);
    }

    @Override
    int[] newTable() {
        int[] tally = new int[FrequencyTable.SYMBOLS + 1];
        tally[FrequencyTable.SYMBOLS] = tallies.size();
        tallies.add(tally);
        steps.add(step(tally[FrequencyTable.SYMBOLS], ODDS, 0));
        return tally;
    }

    @Override
    int symbol(int[] tally, int value) {
        tally[Objects.checkIndex(value, FrequencyTable.SYMBOLS)]++;
        steps.add(step(tally[FrequencyTable.SYMBOLS], SYMBOL, value));
        return value;
    }

    @Override
    int shortBits(int count, int value) {
        steps.add(step(0, count, Objects.checkIndex(value, 1 << count)));
        return value;
    }

    byte[] finish() {
        List<int[]> odds = tallies.stream()
                .map(tally -> FrequencyTable.fit(Arrays.copyOf(tally, FrequencyTable.SYMBOLS)))
                .toList();
        apply(steps.build().toArray(), odds);
        ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
        out.u16((int) state).i32((int) (state >>> WORD_BITS));
        int[] words = wordsBackwards.build().toArray();
        for (int i = words.length - 1; i >= 0; i--) {
            out.i32(words[i]);
        }
        return out.toByteArray();
    }

    private void apply(long[] all, List<int[]> odds) {
        for (int i = all.length - 1; i >= 0; i--) {
            int field = (int) (all[i] >>> Integer.SIZE);
            int kind = (int) all[i] >>> WORD_BITS;
            int value = (int) all[i] & 0xffff;
            if (kind == ODDS) {
                apply(stepsOf(odds.get(field)), odds);
            } else if (kind == SYMBOL) {
                int[] shares = odds.get(field);
                int start = sum(shares, value);
                push(start, shares[value], Integer.numberOfTrailingZeros(sum(shares, FrequencyTable.SYMBOLS)));
            } else {
                push(value, 1, kind);
            }
        }
    }

    /** Adds a range out of 2^totalBits to the state, first moving a word out if the state would grow too large. */
    private void push(int start, int size, int totalBits) {
        if (state >= (LOWEST_STATE << Integer.SIZE >>> totalBits) * size) {
            wordsBackwards.add((int) state);
            state >>>= Integer.SIZE;
        }
        state = (state / size << totalBits) + state % size + start;
    }

    private static long[] stepsOf(int[] shares) {
        LongStream.Builder bits = LongStream.builder();
        FrequencyTable.code(
                (count, value) -> {
                    bits.add(step(0, count, value));
                    return value;
                },
                shares);
        return bits.build().toArray();
    }

    private static long step(int field, int kind, int value) {
        return (long) field << Integer.SIZE | (long) kind << WORD_BITS | value;
    }

    private static int sum(int[] shares, int end) {
        int sum = 0;
        for (int symbol = 0; symbol < end; symbol++) {
            sum += shares[symbol];
        }
        return sum;
    }
}
