package dev.kiln.compact;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A hash map from longs to objects that does not box its keys, for look-ups inside the decoding loops. */
final class LongMap<V> {
    private static final long GOLDEN_RATIO = 0x9e3779b97f4a7c15L;

    private long[] keys = new long[32];
    private @Nullable Object[] values = new Object[32];
    private int size;

    /** One key for two indexes. */
    static long key(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    @SuppressWarnings("unchecked") // Only put stores values.
    @Nullable
    V get(long key) {
        return (V) values[placeOf(key)];
    }

    void put(long key, V value) {
        if (2 * size >= keys.length) {
            grow();
        }
        int place = placeOf(key);
        size += values[place] == null ? 1 : 0;
        keys[place] = key;
        values[place] = value;
    }

    V getOrAdd(long key, Supplier<V> fresh) {
        V value = get(key);
        if (value == null) {
            value = fresh.get();
            put(key, value);
        }
        return value;
    }

    private int placeOf(long key) {
        int mask = keys.length - 1;
        int place = (int) (key * GOLDEN_RATIO >>> Long.numberOfLeadingZeros(mask));
        while (values[place] != null && keys[place] != key) {
            place = place + 1 & mask;
        }
        return place;
    }

    private void grow() {
        long[] oldKeys = keys;
        @Nullable Object[] oldValues = values;
        keys = new long[4 * oldKeys.length];
        values = new Object[keys.length];
        for (int i = 0; i < oldKeys.length; i++) {
            if (oldValues[i] != null) {
                int place = placeOf(oldKeys[i]);
                keys[place] = oldKeys[i];
                values[place] = oldValues[i];
            }
        }
    }
}
