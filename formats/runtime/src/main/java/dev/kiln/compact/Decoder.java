package dev.kiln.compact;

import dev.kiln.diagnostic.Location;
import java.util.Arrays;
import java.util.function.IntBinaryOperator;

/** Reads a chunk. It ignores the values that it is passed. */
final class Decoder extends Coder {
    private static final int STATE_BYTES = 6;

    // A table has an entry for each slot: its symbol, its place among that symbol's slots, and their number.
    private static final int PLACE_SHIFT = 8;
    private static final int SIZE_SHIFT = 16;

    /** The tables of fields that have only one symbol. */
    private static final int[][] CERTAIN = new int[FrequencyTable.SYMBOLS][];

    static {
        Arrays.setAll(CERTAIN, symbol -> new int[] {symbol | 1 << SIZE_SHIFT});
    }

    /** With a spare one at the end, since the next is fetched whether or not it is needed. */
    private final int[] words;

    private final int[] frequencies = new int[FrequencyTable.SYMBOLS];
    private final IntBinaryOperator plainBits = this::shortBits;
    private int position;

    // The state's upper 32 bits and lower 16. A long would be slow in JavaScript.
    private int high;
    private int low;

    Decoder(byte[] bytes, int offset, int size, Location where) {
        super(false, where);
        if (size < STATE_BYTES || (size - STATE_BYTES) % Integer.BYTES != 0) {
            throw malformed("a length of " + size);
        }
        low = KilnContainer.u16(bytes, offset);
        high = KilnContainer.i32(bytes, offset + 2);
        words = new int[(size - STATE_BYTES) / Integer.BYTES + 1];
        for (int i = 0; i < words.length - 1; i++) {
            words[i] = KilnContainer.i32(bytes, offset + STATE_BYTES + Integer.BYTES * i);
        }
    }

    @Override
    int[] newTable() {
        Arrays.fill(frequencies, 0);
        int total = 0;
        for (int size : FrequencyTable.code(plainBits, frequencies)) {
            total += size;
        }
        int[] table = new int[total];
        for (int symbol = 0, at = 0; at < total; symbol++) {
            int size = frequencies[symbol];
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
        int entry = table[low & table.length - 1];
        advance(Integer.numberOfTrailingZeros(table.length), entry >>> SIZE_SHIFT, entry >>> PLACE_SHIFT & 0xff);
        return entry & FrequencyTable.SYMBOLS - 1;
    }

    @Override
    int shortBits(int count, int unused) {
        int value = low & (1 << count) - 1;
        advance(count, 1, 0);
        return value;
    }

    /** Throws unless the data ended exactly here. */
    void finish() {
        if (position != words.length - 1 || high != 1 || low != 0) {
            throw malformed("the wrong length for its content");
        }
    }

    /** Sets the state to (state >> shift) * factor + addend, and moves a word in if that is below 2^16. */
    private void advance(int shift, int factor, int addend) {
        int at = position;
        if (at >= words.length) {
            throw malformed("too little data");
        }
        int lower = ((high << WORD_BITS | low) >>> shift & 0xffff) * factor + addend;
        int upper = (high >>> shift) * factor + (lower >>> WORD_BITS);
        // A branch here would often be mispredicted, so a mask is used: all ones if the upper part is 0.
        int refills = (upper - 1 & ~upper) >> 31;
        high = upper | (lower << WORD_BITS | words[at] >>> WORD_BITS) & refills;
        low = (lower & ~refills | words[at] & refills) & 0xffff;
        position = at - refills;
    }
}
