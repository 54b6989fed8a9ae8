package dev.kiln.spine.downgrade;

import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Timeline;
import dev.kiln.spine.bake.BakeLog;
import dev.kiln.spine.version.KeyEdits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * A colour's curve may overshoot 0 or 1, where playing cuts it off. Keys hold bytes and cannot overshoot, so such a
 * curve needs a key wherever it crosses those bounds before it is split.
 */
final class ColorOvershoot {
    private ColorOvershoot() {}

    static Timeline.Values cutOff(Timeline.Values timeline, BakeLog log) {
        List<Key> given = timeline.keys();
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i + 1 < given.size(); i++) {
            List<Key> corners = new ArrayList<>(KeyEdits.polyline(given.get(i), given.get(i + 1)));
            corners.add(given.get(i + 1));
            if (given.get(i).toNext() instanceof Curve.Stepped
                    || corners.stream().allMatch(it -> clamped(it).equals(it))) {
                keys.add(clamped(given.get(i)));
                continue;
            }
            for (int corner = 0; corner + 1 < corners.size(); corner++) {
                addLine(corners.get(corner), corners.get(corner + 1), keys);
            }
        }
        keys.add(clamped(given.get(given.size() - 1)));
        return keys.equals(given)
                ? timeline
                : log.sampled(new Timeline.Values(timeline.property(), timeline.target(), keys));
    }

    /** A straight piece without its end. */
    private static void addLine(Key from, Key to, List<Key> keys) {
        SortedSet<Float> fractions = new TreeSet<>(List.of(0f));
        for (int channel = 0; channel < from.values().size(); channel++) {
            float start = from.values().get(channel);
            float change = to.values().get(channel) - start;
            Collections.addAll(fractions, -start / change, (1 - start) / change);
        }
        fractions.subSet(0f, 1f).forEach(fraction -> keys.add(clamped(KeyEdits.between(from, to, fraction))));
    }

    private static Key clamped(Key key) {
        float[] values = key.values().toArray();
        for (int channel = 0; channel < values.length; channel++) {
            values[channel] = Math.max(0, Math.min(1, values[channel]));
        }
        return new Key(key.seconds(), Floats.of(values), key.toNext());
    }
}
