package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.bake.RisingRun;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Timelines as a file of some version stores them, in either encoding. */
@Internal
public final class StoredKeys {
    private StoredKeys() {}

    /** The offsets of a deform key from {@code start} on, without the zeros at either end. */
    public record Run(int start, Floats offsets) {}

    /** A file has no duration but its last key, which a rig with fewer keys than its source may have lost. */
    public static List<Timeline> withFullDuration(Animation animation) {
        List<Timeline> timelines = new ArrayList<>(animation.timelines());
        float end = animation.duration();
        if (Animation.endingAtLastKey("", timelines).duration() >= end) {
            return timelines;
        }
        for (int i = 0; i < timelines.size(); i++) {
            if (timelines.get(i) instanceof Timeline.Values values) {
                List<Key> keys = new ArrayList<>(values.keys());
                Key last = keys.remove(keys.size() - 1);
                keys.add(new Key(last.seconds(), last.values(), Curve.LINEAR));
                keys.add(new Key(end, last.values(), Curve.LINEAR));
                timelines.set(i, new Timeline.Values(values.property(), values.target(), keys));
                return timelines;
            }
        }
        // Ahead of all others, a key that keeps the root where it is changes nothing.
        timelines.add(0, new Timeline.Values(Property.SHEAR, 0, List.of(new Key(end, Floats.of(0, 0), Curve.LINEAR))));
        return timelines;
    }

    /** With the curves and angles of Spine 3 where the version has those; see {@link SharedCurves}. */
    public static Timeline in(SpineVersion version, Timeline timeline) {
        if (version.has(VersionTrait.CHANNELS)) {
            return timeline;
        } else if (timeline instanceof Timeline.Values it) {
            return new Timeline.Values(
                    it.property(),
                    it.target(),
                    it.property() == Property.ROTATE
                            ? SharedCurves.ofRotation(it.keys())
                            : SharedCurves.ofValues(it.keys()));
        } else if (timeline instanceof Timeline.Deform it) {
            return new Timeline.Deform(it.attachment(), SharedCurves.ofProgress(it.keys()));
        } else if (timeline instanceof Timeline.IkValues it) {
            List<Key> keys = new ArrayList<>();
            List<Constraint.IkFlags> flags = new ArrayList<>();
            for (int i = 0; i < it.keys().size(); i++) {
                List<Key> span = SharedCurves.span(it.keys(), i);
                keys.addAll(span);
                flags.addAll(Collections.nCopies(span.size(), it.flags().get(i)));
            }
            return new Timeline.IkValues(it.constraint(), keys, flags);
        }
        return timeline;
    }

    public static Run run(Floats offsets) {
        int start = 0;
        int end = offsets.size();
        while (start < end && offsets.get(start) == 0) {
            start++;
        }
        while (end > start && offsets.get(end - 1) == 0) {
            end--;
        }
        return new Run(start, Floats.of(Arrays.copyOfRange(offsets.toArray(), start, end)));
    }

    /**
     * How far a draw order key moves each slot, by its position in the folder or among all. Slots that are not listed
     * keep their order, so the longest run that is in order already is left out.
     */
    public static SortedMap<Integer, Integer> moves(Ints folder, Timeline.OrderKey key) {
        Map<Integer, Integer> inFolder = new HashMap<>();
        folder.stream().forEach(slot -> inFolder.put(slot, inFolder.size()));
        int[] order = key.slots().stream()
                .map(slot -> inFolder.getOrDefault(slot, slot))
                .toArray();
        BitSet kept = RisingRun.longest(order);
        SortedMap<Integer, Integer> offsets = new TreeMap<>();
        for (int position = kept.nextClearBit(0); position < order.length; position = kept.nextClearBit(position + 1)) {
            offsets.put(order[position], position - order[position]);
        }
        return offsets;
    }
}
