package dev.kiln.pose;

import dev.kiln.rig.Timed;
import java.util.List;

/** Finds keys by their times. */
final class KeyTimes {
    private KeyTimes() {}

    static float[] of(List<? extends Timed> keys) {
        float[] times = new float[keys.size()];
        for (int key = 0; key < times.length; key++) {
            times[key] = keys.get(key).seconds();
        }
        return times;
    }

    /** The last key at or before a time; -1 if there is none. */
    static int find(float[] times, float seconds) {
        return find(times, seconds, -1, times.length - 1);
    }

    /** The same, where it is known to be one of the keys from {@code first} to {@code last}. */
    static int find(float[] times, float seconds, int first, int last) {
        int found = first;
        for (int span = last - first; span > 0; ) {
            int half = span + 1 >> 1;
            found = times[found + half] <= seconds ? found + half : found;
            span -= half;
        }
        return found;
    }
}
