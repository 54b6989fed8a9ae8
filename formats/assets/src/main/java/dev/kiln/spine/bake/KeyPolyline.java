package dev.kiln.spine.bake;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.spine.version.KeyEdits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The corners of the straight pieces along which keys are played. Times rise strictly: a jump takes one bit of time.
 */
final class KeyPolyline {
    final List<Float> times = new ArrayList<>();
    final List<float[]> values = new ArrayList<>();

    /** By corner, the key that stands on it. */
    final Map<Integer, Key> keys = new HashMap<>();

    /** With {@code progress}, the keys are a deform's: all values follow one curve from 0 to 1. */
    KeyPolyline(List<Key> source, boolean progress) {
        int width = source.stream().mapToInt(key -> key.values().size()).max().orElse(0);
        for (int i = 0; i < source.size(); i++) {
            Key key = source.get(i);
            float[] from = Arrays.copyOf(key.values().toArray(), width);
            Key next = source.get(Math.min(i + 1, source.size() - 1));
            if (i + 1 < source.size() && next.seconds() == key.seconds()) {
                addBefore(key.seconds(), from);
                continue;
            }
            keys.put(times.size(), key);
            add(key.seconds(), from);
            if (key.toNext() instanceof Curve.Stepped) {
                addBefore(next.seconds(), from);
            } else if (progress) {
                addProgress(key, next, from);
            } else {
                KeyEdits.polyline(key, next).stream()
                        .skip(1)
                        .forEach(it -> add(it.seconds(), it.values().toArray()));
            }
        }
    }

    private void addProgress(Key key, Key next, float[] from) {
        float[] to = Arrays.copyOf(next.values().toArray(), from.length);
        List<Key> corners = KeyEdits.polyline(
                new Key(key.seconds(), Floats.of(0), key.toNext()),
                new Key(next.seconds(), Floats.of(1), Curve.LINEAR));
        for (Key corner : corners.subList(1, corners.size())) {
            float[] between = new float[from.length];
            for (int c = 0; c < between.length; c++) {
                between[c] = Curve.Bezier.fromFraction(corner.values().get(0), from[c], to[c]);
            }
            add(corner.seconds(), between);
        }
    }

    private void add(float time, float[] at) {
        times.add(time);
        values.add(at);
    }

    private void addBefore(float time, float[] at) {
        if (!times.isEmpty() && Math.nextDown(time) > times.get(times.size() - 1)) {
            add(Math.nextDown(time), at);
        }
    }

    int size() {
        return times.size();
    }

    /** A channel's value at a time between two corners. */
    double value(int channel, double seconds, int from, int to) {
        int found = Collections.binarySearch(times.subList(from, to + 1), (float) seconds);
        int end = Math.max(from + 1, Math.min(to, from + (found < 0 ? -1 - found : found)));
        double along = (seconds - times.get(end - 1)) / ((double) times.get(end) - times.get(end - 1));
        return values.get(end - 1)[channel] + along * (values.get(end)[channel] - values.get(end - 1)[channel]);
    }
}
