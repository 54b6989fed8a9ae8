package dev.kiln.compact;

import dev.kiln.diagnostic.Location;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Writes a chunk. The steps are noted first, because they must be applied from the last to the first. */
final class Encoder extends Coder {
    /** Two for each step: the start of its range, then its size above eight bits for the total's power of two. */
    private int[] steps = new int[1024];

    private int count;

    Encoder(Location where) {
        super(where);
    }

    @Override
    boolean isWriting() {
        return true;
    }

    @Override
    int symbol(long[] table, int value) {
        int start = Frequencies.start(table, value);
        add(start, Frequencies.start(table, value + 1) - start, Frequencies.BITS);
        Frequencies.learn(table, value);
        return value;
    }

    @Override
    int shortBits(int count, int value) {
        add(value, 1, count);
        return value;
    }

    private void add(int start, int size, int totalBits) {
        if (count + 2 > steps.length) {
            steps = Arrays.copyOf(steps, 2 * steps.length);
        }
        steps[count++] = start;
        steps[count++] = size << 8 | totalBits;
    }

    byte[] finish() {
        // At most one word for each step, and three for the last state.
        ByteBuffer words = ByteBuffer.allocate(count + 6).order(ByteOrder.LITTLE_ENDIAN);
        int first = words.capacity();
        long state = LOWEST_STATE;
        for (int at = count - 2; at >= 0; at -= 2) {
            int size = steps[at + 1] >>> 8;
            int totalBits = steps[at + 1] & 0xff;
            if (state >= (LOWEST_STATE << WORD_BITS >>> totalBits) * size) {
                first -= 2;
                words.putShort(first, (short) state);
                state >>>= WORD_BITS;
            }
            state = (state / size << totalBits) + state % size + steps[at];
        }
        first -= 6;
        words.putShort(first, (short) state).putInt(first + 2, (int) (state >>> WORD_BITS));
        return Arrays.copyOfRange(words.array(), first, words.capacity());
    }
}
