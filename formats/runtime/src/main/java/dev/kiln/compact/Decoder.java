package dev.kiln.compact;

import dev.kiln.diagnostic.Location;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;

/** Reads a chunk. The values that it is passed mean nothing. */
final class Decoder extends Coder {
    private static final int STATE_BYTES = 6;

    // A table has an entry for each share: its symbol, its place among that symbol's shares, and their number.
    private static final int PLACE_SHIFT = 8;
    private static final int SIZE_SHIFT = 16;

    /** The tables of fields that have only one symbol. */
    private static final int[][] CERTAIN = IntStream.range(0, FrequencyTable.SYMBOLS)
            .mapToObj(symbol -> new int[] {symbol | 1 << SIZE_SHIFT})
            .toArray(int[][]::new);

    /** With a spare one at the end, since the next is fetched whether or not it is needed. */
    private final int[] words;

    private final int[] shares = new int[FrequencyTable.SYMBOLS];
    private final IntBinaryOperator plainBits = this::shortBits;
    private int position;
    private long state;

    Decoder(byte[] bytes, int offset, int size, Location where) {
        super(false, where);
        if (size < STATE_BYTES || (size - STATE_BYTES) % Integer.BYTES != 0) {
            throw malformed("a length of " + size);
        }
        ByteBuffer data = ByteBuffer.wrap(bytes, offset, size).order(ByteOrder.LITTLE_ENDIAN);
        state = data.getChar() | Integer.toUnsignedLong(data.getInt()) << WORD_BITS;
        words = new int[data.remaining() / Integer.BYTES + 1];
        data.asIntBuffer().get(words, 0, words.length - 1);
    }

    @Override
    int[] newTable() {
        Arrays.fill(shares, 0);
        int total = 0;
        for (int size : FrequencyTable.code(plainBits, shares)) {
            total += size;
        }
        int[] table = new int[total];
        for (int symbol = 0, at = 0; at < total; symbol++) {
            int size = shares[symbol];
            if (size == total) {
                return CERTAIN[symbol];
            }
            for (int place = 0; place < size; place++) {
                table[at++] = symbol | place << PLACE_SHIFT | size << SIZE_SHIFT;
            }
        }
        return table;
    }

    @Override
    int symbol(int[] table, int unused) {
        int entry = table[(int) state & table.length - 1];
        long rest = state >>> Integer.numberOfTrailingZeros(table.length);
        advance((entry >>> SIZE_SHIFT) * rest + (entry >>> PLACE_SHIFT & 0xff));
        return entry & FrequencyTable.SYMBOLS - 1;
    }

    @Override
    int shortBits(int count, int unused) {
        int value = (int) state & (1 << count) - 1;
        advance(state >>> count);
        return value;
    }

    /** Throws unless the data ended exactly here. */
    void finish() {
        if (position != words.length - 1 || state != LOWEST_STATE) {
            throw malformed("the wrong length for its content");
        }
    }

    private void advance(long next) {
        int at = position;
        if (at >= words.length) {
            throw malformed("too little data");
        }
        // Whether the state runs low cannot be foreseen, so a mask serves instead of a branch.
        long isLow = next - LOWEST_STATE >> 63;
        state = next << (Integer.SIZE & isLow) | Integer.toUnsignedLong(words[at]) & isLow;
        position = at - (int) isLow;
    }
}
