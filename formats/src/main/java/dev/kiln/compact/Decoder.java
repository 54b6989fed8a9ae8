package dev.kiln.compact;

import dev.kiln.diagnostic.Location;

/** Reads a chunk. The values that it is passed mean nothing. */
final class Decoder extends Coder {
    private static final int SLOT_MASK = (1 << Frequencies.BITS) - 1;

    private final byte[] bytes;
    private final int end;
    private int position;
    private long state;

    Decoder(byte[] bytes, int offset, int size, Location where) {
        super(where);
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + size;
        state = word() | word() << WORD_BITS | word() << 2 * WORD_BITS;
    }

    @Override
    boolean isWriting() {
        return false;
    }

    @Override
    int symbol(long[] table, int unused) {
        int slot = (int) state & SLOT_MASK;
        int symbol = Frequencies.symbolAt(table, slot);
        int start = Frequencies.start(table, symbol);
        int size = Frequencies.start(table, symbol + 1) - start;
        Frequencies.learn(table, symbol);
        advance(size * (state >>> Frequencies.BITS) + slot - start);
        return symbol;
    }

    @Override
    int shortBits(int count, int unused) {
        int value = (int) state & (1 << count) - 1;
        advance(state >>> count);
        return value;
    }

    /** Throws unless the data ended exactly here. */
    void finish() {
        if (position != end || state != LOWEST_STATE) {
            throw malformed("data left over");
        }
    }

    private void advance(long next) {
        state = next < LOWEST_STATE ? next << WORD_BITS | word() : next;
    }

    private long word() {
        int at = position;
        if (at + 2 > end) {
            throw malformed("too little data");
        }
        position = at + 2;
        return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8;
    }
}
