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
        int found = -1;
        for (int span = times.length; span > 0; ) {
            int half = span + 1 >> 1;
            found = times[found + half] <= seconds ? found + half : found;
            span -= half;
        }
        return found;
    }
}
