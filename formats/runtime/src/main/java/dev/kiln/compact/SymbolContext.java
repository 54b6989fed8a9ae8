package dev.kiln.compact;

import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A field of the format: a series of symbols that are coded with one frequency table. */
final class SymbolContext {
    /** The expected magnitude at which magnitudes up to 14 are their own symbols. */
    static final int NEUTRAL = 10;

    /** The magnitude that announces 32 plain bits. */
    static final int LITERAL = 31;

    private static final int ESCAPE = FrequencyTable.SYMBOLS - 1;

    private final Coder coder;
    private int @Nullable [] table;
    private @Nullable SymbolContext overflow;
    private int magnitude;

    SymbolContext(Coder coder) {
        this.coder = coder;
    }

    /** The number of bits in {@code to - from} without its sign: 0 for 0, 1 for ±1, 2 for ±2 and ±3. */
    static int magnitudeOf(int from, int to) {
        return Math.min(LITERAL, Integer.SIZE - Integer.numberOfLeadingZeros(Math.max(from, to) - Math.min(from, to)));
    }

    /** From 0 to 15. */
    int symbol(int value) {
        if (table == null) {
            table = coder.newTable();
        }
        return coder.symbol(table, value);
    }

    boolean flag(boolean value) {
        return coder.index(symbol(value ? 1 : 0), 2) == 1;
    }

    <E extends Enum<E>> E choice(E value, E[] all) {
        return all[coder.index(natural(value.ordinal()), all.length)];
    }

    /** Which case of a sealed type: the index in {@code blanks} of the one that has the class of {@code given}. */
    <T> int kind(T given, List<T> blanks) {
        int number = 0;
        while (coder.isWriting() && !blanks.get(number).getClass().isInstance(given)) {
            number++;
        }
        return coder.index(symbol(number), blanks.size());
    }

    /** Any int; small ones that are not negative cost least. */
    int natural(int value) {
        int small = symbol(value >= 0 && value < ESCAPE ? value : ESCAPE);
        return small < ESCAPE ? small : overflow().large(value - ESCAPE) + ESCAPE;
    }

    /** Any int; those near {@code predicted} cost least. */
    int near(int value, int predicted) {
        int size = magnitude(coder.isWriting() ? magnitudeOf(predicted, value) : 0, NEUTRAL);
        return size == LITERAL
                ? coder.bits(Integer.SIZE, value)
                : predicted + coder.difference(size, value - predicted);
    }

    /**
     * Any float; those on the grid and near {@code predicted} cost least.
     *
     * @param expected the likely magnitude of the difference, in steps of the grid
     */
    float real(FloatGrid grid, float value, double predicted, int expected) {
        int base = grid.steps(predicted);
        int steps = coder.isWriting() ? grid.steps(value) : base;
        int size = magnitude(!coder.isWriting() || grid.holds(value) ? magnitudeOf(base, steps) : LITERAL, expected);
        if (size == LITERAL) {
            return Float.intBitsToFloat(coder.bits(Integer.SIZE, Float.floatToRawIntBits(value)));
        }
        return grid.value(base + coder.difference(size, steps - base));
    }

    /** The magnitude of the latest difference. */
    int lastMagnitude() {
        return magnitude;
    }

    <T> List<T> list(List<T> given, T blank, UnaryOperator<T> codec) {
        return coder.items(natural(given.size()), given, blank, codec);
    }

    /** The bit length, then the bits below the leading one. */
    private int large(int value) {
        int length = magnitude(value < 0 ? LITERAL : magnitudeOf(0, value), NEUTRAL);
        if (length == LITERAL) {
            return coder.bits(Integer.SIZE, value);
        }
        int leading = 1 << length >>> 1;
        return length == 0 ? 0 : leading + coder.bits(length - 1, value - leading);
    }

    private int magnitude(int size, int expected) {
        int shifted = size - expected + NEUTRAL;
        int symbol = symbol(size == 0 ? 0 : shifted > 0 && shifted < ESCAPE ? shifted : ESCAPE);
        if (symbol == ESCAPE) {
            magnitude = overflow().symbol(size >> 1) << 1 | coder.shortBits(1, size & 1);
        } else {
            magnitude = symbol == 0 ? 0 : coder.index(symbol + expected - NEUTRAL, LITERAL + 1);
        }
        return magnitude;
    }

    private SymbolContext overflow() {
        if (overflow == null) {
            overflow = new SymbolContext(coder);
        }
        return overflow;
    }
}
