package dev.kiln.spine.bake;

import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.JumpTimes;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Makes the timelines of a baked bone from samples of its local transform. */
final class BakedTimelines {
    private static final Map<Property, Integer> FIRST_CHANNELS = new EnumMap<>(Map.of(
            Property.ROTATE, BoneLocals.ROTATION,
            Property.TRANSLATE, BoneLocals.X,
            Property.SCALE, BoneLocals.SCALE_X,
            Property.SHEAR, BoneLocals.SHEAR_X));

    private BakedTimelines() {}

    static boolean moves(Timeline timeline, int bone) {
        return timeline instanceof Timeline.Values values
                ? values.property().target() == Property.Target.BONE && values.target() == bone
                : timeline instanceof Timeline.Inherits inherits && inherits.bone() == bone;
    }

    /** Those of the bone's {@code own} timelines that are right already stay as they are. */
    static List<Timeline> of(
            int index, Bone bone, List<Timeline> own, SampleGrid grid, BoneLocals locals, BakeLog log) {
        double[] setup = BoneLocals.of(bone.setup());
        List<AdaptiveSampler.Sample> samples = AdaptiveSampler.of(grid, locals, setup);
        List<Timeline> timelines = new ArrayList<>();
        FIRST_CHANNELS.forEach((property, first) -> {
            List<Key> keys = AdaptiveSampler.keys(samples, local -> keyed(property, first, local, setup));
            PropertyTimelines before = PropertyTimelines.ofBone(property, index, own);
            boolean right = IntStream.range(0, property.channels())
                    .allMatch(channel -> IntStream.range(0, keys.size()).allMatch(i -> {
                        Key key = keys.get(i);
                        double gap = key.values().get(channel) - before.value(channel, key.seconds());
                        double unit = property.isScale() ? setup[first + channel] : 1;
                        float sampled = grid.framesOnly ? grid.times[i] : key.seconds();
                        return Math.abs(gap * unit) <= locals.precision(first + channel, sampled);
                    }));
            if (right) {
                timelines.addAll(before.timelines());
            } else {
                List<Key> stepped = grid.framesOnly ? withJumps(keys, before.timelines()) : keys;
                timelines.add(log.sampled(new Timeline.Values(property, index, stepped)));
            }
        });
        return timelines;
    }

    private static Floats keyed(Property property, int first, double[] local, double[] setup) {
        return AdaptiveSampler.toFloats(IntStream.range(first, first + property.channels())
                .mapToDouble(i -> !property.isScale() ? local[i] - setup[i] : setup[i] == 0 ? 1 : local[i] / setup[i])
                .toArray());
    }

    /** Keys on frames alone would smear a jump of the bone's own keys over the frame in which it falls. */
    private static List<Key> withJumps(List<Key> frames, List<Timeline.Values> own) {
        NavigableMap<Float, Key> keys = new TreeMap<>();
        frames.forEach(key -> keys.put(key.seconds(), key));
        for (Timeline timeline : own) {
            for (int i = 0; i < timeline.keys().size(); i++) {
                float time = timeline.keys().get(i).seconds();
                Map.Entry<Float, Key> before = keys.lowerEntry(time);
                Map.Entry<Float, Key> after = keys.ceilingEntry(time);
                if (before != null && after != null && JumpTimes.at(timeline, i)) {
                    keys.put(
                            before.getKey(),
                            new Key(before.getKey(), before.getValue().values(), Curve.STEPPED));
                    keys.putIfAbsent(time, new Key(time, after.getValue().values(), Curve.LINEAR));
                }
            }
        }
        return List.copyOf(keys.values());
    }
}
