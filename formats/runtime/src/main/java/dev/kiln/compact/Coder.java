package dev.kiln.compact;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** One direction of a chunk's entropy coding (range asymmetric numeral systems). See the package's description. */
abstract sealed class Coder permits Encoder, Decoder {
    /** The state stays from 2^16 up to 2^48, and moves to and from the data 32 bits at a time. */
    static final int WORD_BITS = 16;

    /** Roughly what a small record takes in memory. */
    static final int RECORD_BYTES = 64;

    private final boolean writing;
    private final Location where;

    // Counts of bytes are doubles: they cannot overflow, and a long is slow in JavaScript.
    private double reserved;
    private double unchecked = 1 << 20;

    Coder(boolean writing, Location where) {
        this.writing = writing;
        this.where = where;
    }

    final boolean isWriting() {
        return writing;
    }

    /** Codes a field's frequencies, just before its first symbol. Each direction lays the table out in its own way. */
    abstract int[] newTable();

    /** One of 16 symbols, by a field's frequencies. */
    abstract int symbol(int[] table, int value);

    /** At most 16 bits, uncompressed. */
    abstract int shortBits(int count, int value);

    /** At most 32 bits, uncompressed. */
    final int bits(int count, int value) {
        if (count <= WORD_BITS) {
            return shortBits(count, value);
        }
        int low = shortBits(WORD_BITS, value & 0xffff);
        return shortBits(count - WORD_BITS, value >>> WORD_BITS) << WORD_BITS | low;
    }

    /** A signed number of a known magnitude: the bits below its leading one, then its sign as the lowest bit. */
    final int difference(int magnitude, int value) {
        int leading = 1 << magnitude >>> 1;
        int bits = bits(magnitude, Math.abs(value) - leading << 1 | value >>> 31);
        int sign = -(bits & 1);
        return (leading + (bits >>> 1) ^ sign) - sign;
    }

    final Location where() {
        return where;
    }

    final SymbolContext field() {
        return new SymbolContext(this);
    }

    /** Accounts for memory before it is taken, since a few bytes can stand for a great many values. */
    final void reserve(double count, int bytesEach) {
        if (count < 0) {
            throw malformed("a count of " + (long) count);
        }
        reserved += count * bytesEach;
        if (reserved > unchecked) {
            Limit.DECOMPRESSED_BYTES.check((long) reserved, where);
            Limit.checkHeap((long) reserved, where);
            unchecked = reserved + (1 << 20);
        }
    }

    /** Returns the index, or throws unless it is from 0 up to but excluding {@code size}. */
    final int index(int index, int size) {
        if (index < 0 || index >= size) {
            throw malformed("choice " + index + " of " + size);
        }
        return index;
    }

    /** Codes {@code count} items; a reader's {@code given} is empty, so it passes on {@code blank} for each. */
    final <T> List<T> items(int count, List<T> given, T blank, UnaryOperator<T> codec) {
        reserve(count, RECORD_BYTES);
        List<T> items = new ArrayList<>(Math.min(count, 1024));
        for (int i = 0; i < count; i++) {
            items.add(codec.apply(i < given.size() ? given.get(i) : blank));
        }
        return items;
    }

    /** The given values for a writer; an array to fill for a reader. */
    final float[] array(Floats given, double size) {
        reserve(size, Float.BYTES);
        return isWriting() ? given.toArray() : new float[(int) size];
    }

    /** The given values for a writer; an array to fill for a reader. */
    final int[] array(Ints given, double size) {
        reserve(size, Integer.BYTES);
        return isWriting() ? given.toArray() : new int[(int) size];
    }

    final AssetException malformed(String found) {
        return new AssetException(
                Rule.CHUNK_INVALID,
                where,
                "the chunk does not decode: it has " + found,
                "The program that wrote it is at fault; convert the source again.");
    }
}
