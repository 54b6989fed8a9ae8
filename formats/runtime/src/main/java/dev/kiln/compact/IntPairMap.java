package dev.kiln.compact;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A hash map from pairs of ints to objects that does not box its keys, for look-ups inside the decoding loops. */
final class IntPairMap<V> {
    private static final int GOLDEN_RATIO = 0x9e3779b9;

    /** Two for each value. */
    private int[] keys = new int[64];

    private @Nullable Object[] values = new Object[32];
    private int size;

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable
    V get(int first, int second) {
        return (V) values[placeOf(first, second)];
    }

    void put(int first, int second, V value) {
        if (2 * size >= values.length) {
            int[] oldKeys = keys;
            @Nullable Object[] oldValues = values;
            keys = new int[4 * oldKeys.length];
            values = new Object[4 * oldValues.length];
            size = 0;
            for (int i = 0; i < oldValues.length; i++) {
                if (oldValues[i] != null) {
                    store(oldKeys[2 * i], oldKeys[2 * i + 1], oldValues[i]);
                }
            }
        }
        store(first, second, value);
    }

    V getOrAdd(int first, int second, Supplier<V> fresh) {
        V value = get(first, second);
        if (value == null) {
            value = fresh.get();
            put(first, second, value);
        }
        return value;
    }

    private void store(int first, int second, @Nullable Object value) {
        int place = placeOf(first, second);
        size += values[place] == null ? 1 : 0;
        keys[2 * place] = first;
        keys[2 * place + 1] = second;
        values[place] = value;
    }

    private int placeOf(int first, int second) {
        int mask = values.length - 1;
        int place = (first * GOLDEN_RATIO + second) * GOLDEN_RATIO >>> Integer.numberOfLeadingZeros(mask);
        while (values[place] != null && (keys[2 * place] != first || keys[2 * place + 1] != second)) {
            place = place + 1 & mask;
        }
        return place;
    }
}
