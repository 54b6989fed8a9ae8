package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;

/** Rigs of one bone, for tests that can be worked out by hand. */
final class TinyRigs {
    private TinyRigs() {}

    static CompiledRig with(Animation... animations) {
        List<Bone> bones = List.of(new Bone("root", -1, Bone.Local.IDENTITY));
        return CompiledRig.of(
                new Rig(new Origin("test", ""), bones, List.of(), List.of(), List.of(), List.of(animations)));
    }

    /** Linear keys from alternating times and values. */
    static Timeline keys(Property property, double... timesAndValues) {
        List<Key> keys = new ArrayList<>();
        for (int i = 0; i < timesAndValues.length; i += 2) {
            keys.add(new Key((float) timesAndValues[i], Floats.of((float) timesAndValues[i + 1]), Curve.LINEAR));
        }
        return new Timeline.Values(property, 0, keys);
    }

    static Timeline event(String name, float seconds) {
        return new Timeline.Events(List.of(new Timeline.EventKey(seconds, new Event(name))));
    }

    static Animation animation(String name, Timeline... timelines) {
        return Animation.endingAtLastKey(name, List.of(timelines));
    }
}
