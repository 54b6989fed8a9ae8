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
 * Writes a chunk. Its steps are only recorded at first: each field's frequencies are known at the end, and the steps
 * must be applied from the last to the first.
 */
final class Encoder extends Coder {
    private static final long LOWEST_STATE = 1L << WORD_BITS;

    // A step is its value in the low 16 bits, one of these kinds or a number of plain bits, and its field's number.
    private static final int SYMBOL = WORD_BITS + 1;
    private static final int TABLE = WORD_BITS + 2;

    /** For each field, the count of each symbol and then its own number. */
    private final List<int[]> counts = new ArrayList<>();

    private final LongStream.Builder steps = LongStream.builder();
    private final IntStream.Builder wordsBackwards = IntStream.builder();
    private long state = LOWEST_STATE;

    Encoder(Location where) {
        super(true, where);
    }

    @Override
    int[] newTable() {
        int[] count = new int[FrequencyTable.SYMBOLS + 1];
        count[FrequencyTable.SYMBOLS] = counts.size();
        counts.add(count);
        steps.add(step(count[FrequencyTable.SYMBOLS], TABLE, 0));
        return count;
    }

    @Override
    int symbol(int[] count, int value) {
        count[Objects.checkIndex(value, FrequencyTable.SYMBOLS)]++;
        steps.add(step(count[FrequencyTable.SYMBOLS], SYMBOL, value));
        return value;
    }

    @Override
    int shortBits(int count, int value) {
        steps.add(step(0, count, Objects.checkIndex(value, 1 << count)));
        return value;
    }

    byte[] finish() {
        List<int[]> tables = counts.stream()
                .map(count -> FrequencyTable.fit(Arrays.copyOf(count, FrequencyTable.SYMBOLS)))
                .toList();
        apply(steps.build().toArray(), tables);
        ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
        out.u16((int) state).i32((int) (state >>> WORD_BITS));
        int[] words = wordsBackwards.build().toArray();
        for (int i = words.length - 1; i >= 0; i--) {
            out.i32(words[i]);
        }
        return out.toByteArray();
    }

    private void apply(long[] all, List<int[]> tables) {
        for (int i = all.length - 1; i >= 0; i--) {
            int field = (int) (all[i] >>> Integer.SIZE);
            int kind = (int) all[i] >>> WORD_BITS;
            int value = (int) all[i] & 0xffff;
            if (kind == TABLE) {
                apply(stepsOf(tables.get(field)), tables);
            } else if (kind == SYMBOL) {
                int[] frequencies = tables.get(field);
                int start = sum(frequencies, value);
                push(
                        start,
                        frequencies[value],
                        Integer.numberOfTrailingZeros(sum(frequencies, FrequencyTable.SYMBOLS)));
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

    private static long[] stepsOf(int[] frequencies) {
        LongStream.Builder bits = LongStream.builder();
        FrequencyTable.code(
                (count, value) -> {
                    bits.add(step(0, count, value));
                    return value;
                },
                frequencies);
        return bits.build().toArray();
    }

    private static long step(int field, int kind, int value) {
        return (long) field << Integer.SIZE | (long) kind << WORD_BITS | value;
    }

    private static int sum(int[] frequencies, int end) {
        int sum = 0;
        for (int symbol = 0; symbol < end; symbol++) {
            sum += frequencies[symbol];
        }
        return sum;
    }
}
