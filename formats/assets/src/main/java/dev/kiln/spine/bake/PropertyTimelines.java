package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.rig.Color;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.KeySpan;
import dev.kiln.rig.Property;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The timelines that together set one property of a bone or slot, such as one for x and one for y. Spine 3 has only the
 * whole property, which {@link #merged} gives.
 */
@Internal
public final class PropertyTimelines {
    private final Property whole;
    private final int target;
    private final float[] unkeyed;
    private final List<Timeline.Values> timelines;

    /** The span of a timeline that is in force: from a key, if there is one yet, to the next, if there is one left. */
    private record Span(int channel, Key from, Key to) {
        double value(double seconds) {
            return new KeySpan(from, from.toNext(), to).value(channel, seconds);
        }

        boolean isStill() {
            float value = from.values().get(channel);
            return from.toNext() instanceof Curve.Bezier it
                    ? to.values().get(channel) == value
                            && it.handles().get(4 * channel + 1) == value
                            && it.handles().get(4 * channel + 3) == value
                    : from.toNext() instanceof Curve.Stepped || to.values().get(channel) == value;
        }
    }

    private PropertyTimelines(Property whole, int target, float[] unkeyed, List<Timeline.Values> timelines) {
        this.whole = whole;
        this.target = target;
        this.unkeyed = unkeyed;
        this.timelines = timelines;
    }

    /** {@code whole} is what {@link #wholeOf} gives. */
    public static PropertyTimelines ofBone(Property whole, int bone, List<Timeline> all) {
        float[] unkeyed = new float[whole.channels()];
        Arrays.fill(unkeyed, whole.isScale() ? 1 : 0);
        return new PropertyTimelines(whole, bone, unkeyed, select(whole, bone, all));
    }

    /** The colours of a slot, with the dark one if any timeline sets it. */
    public static PropertyTimelines ofSlot(Slot slot, int index, List<Timeline> all) {
        List<Timeline.Values> own = select(Property.RGBA, index, all);
        boolean two = own.stream().anyMatch(it -> it.property() == Property.RGBA2 || it.property() == Property.RGB2);
        Color light = slot.color();
        Color dark = Objects.requireNonNullElse(slot.dark(), new Color(0, 0, 0, 1));
        float[] unkeyed = {
            light.red(), light.green(), light.blue(), light.alpha(), dark.red(), dark.green(), dark.blue()
        };
        return new PropertyTimelines(two ? Property.RGBA2 : Property.RGBA, index, unkeyed, own);
    }

    private static List<Timeline.Values> select(Property whole, int target, List<Timeline> all) {
        return all.stream()
                .flatMap(it -> it instanceof Timeline.Values values
                                && values.target() == target
                                && wholeOf(values.property()) == whole
                        ? Stream.of(values)
                        : Stream.empty())
                .toList();
    }

    /** The property that this one is a part of. All colours count as {@code RGBA}. */
    public static Property wholeOf(Property part) {
        return switch (part) {
            case TRANSLATE_X, TRANSLATE_Y -> Property.TRANSLATE;
            case SCALE_X, SCALE_Y -> Property.SCALE;
            case SHEAR_X, SHEAR_Y -> Property.SHEAR;
            case RGB, ALPHA, RGBA2, RGB2 -> Property.RGBA;
            default -> part;
        };
    }

    /** The channel of a part that sets a channel of the whole; out of its range if none does. */
    private static int channelIn(Property part, int channel) {
        return switch (part) {
            case TRANSLATE_Y, SCALE_Y, SHEAR_Y -> channel - 1;
            case ALPHA -> channel - 3;
            case RGB2 -> channel == 3 ? -1 : channel < 3 ? channel : channel - 1;
            default -> channel;
        };
    }

    public List<Timeline.Values> timelines() {
        return timelines;
    }

    double value(int channel, float seconds) {
        return spanAt(channel, seconds).value(seconds);
    }

    /** Of the timelines that have begun, the last wins. */
    private Span spanAt(int channel, float seconds) {
        for (int i = timelines.size() - 1; i >= 0; i--) {
            List<Key> keys = timelines.get(i).keys();
            int own = channelIn(timelines.get(i).property(), channel);
            if (own >= 0
                    && own < timelines.get(i).curveChannels()
                    && keys.get(0).seconds() <= seconds) {
                int low = 0;
                for (int high = keys.size(); high - low > 1; ) {
                    int middle = (low + high) >>> 1;
                    boolean reached = keys.get(middle).seconds() <= seconds;
                    low = reached ? middle : low;
                    high = reached ? high : middle;
                }
                return new Span(own, keys.get(low), keys.get(Math.min(low + 1, keys.size() - 1)));
            }
        }
        Key rest = new Key(0, Floats.of(unkeyed[channel]), Curve.STEPPED);
        return new Span(0, rest, rest);
    }

    /** One timeline that plays as all do. A curve that another timeline's key cuts becomes its straight pieces. */
    public Timeline.Values merged(BakeLog log) {
        if (timelines.size() == 1 && timelines.get(0).property() == whole) {
            return timelines.get(0);
        }
        NavigableSet<Float> times = new TreeSet<>();
        timelines.forEach(timeline -> timeline.keys().forEach(key -> times.add(key.seconds())));
        List<Key> keys = new ArrayList<>();
        for (float time : times) {
            List<Span> spans = IntStream.range(0, whole.channels())
                    .mapToObj(c -> spanAt(c, time))
                    .toList();
            Float next = times.higher(time);
            if (next == null || spans.stream().allMatch(Span::isStill)) {
                keys.add(keyAt(spans, time, next == null ? Curve.LINEAR : Curve.STEPPED));
            } else {
                addMoving(spans, time, next, keys);
            }
        }
        Timeline.Values merged = new Timeline.Values(whole, target, keys);
        return keys.size() > times.size() ? log.sampled(merged) : merged;
    }

    private void addMoving(List<Span> spans, float start, float end, List<Key> keys) {
        boolean jumps = IntStream.range(0, spans.size())
                .anyMatch(c -> (float) spans.get(c).value(end) != (float) value(c, end));
        List<Span> moving = spans.stream().filter(span -> !span.isStill()).toList();
        if (!jumps
                && moving.stream()
                        .allMatch(it -> it.from().toNext() instanceof Curve.Bezier
                                && it.from().seconds() == start
                                && it.to().seconds() == end)) {
            keys.add(keyAt(spans, start, bezier(spans, moving.get(0), start)));
            return;
        }
        SortedSet<Float> corners = new TreeSet<>(List.of(start));
        for (Span it : moving) {
            Arrays.stream(new KeySpan(it.from(), it.from().toNext(), it.to()).corners(it.channel()))
                    .forEach(time -> corners.add((float) time));
        }
        corners.subSet(start, end).forEach(time -> keys.add(keyAt(spans, time, Curve.LINEAR)));
        if (jumps) {
            keys.add(keyAt(spans, Math.nextDown(end), Curve.STEPPED));
        }
    }

    /** A channel that stays still borrows the times of the {@code lead}'s handles. */
    private static Curve bezier(List<Span> spans, Span lead, float start) {
        float[] handles = new float[4 * spans.size()];
        for (int i = 0; i < handles.length; i++) {
            Span own = spans.get(i / 4);
            Span shaped = own.isStill() ? lead : own;
            handles[i] = own.isStill() && i % 2 == 1
                    ? (float) own.value(start)
                    : ((Curve.Bezier) shaped.from().toNext()).handles().get(4 * shaped.channel() + i % 4);
        }
        return new Curve.Bezier(Floats.of(handles));
    }

    private static Key keyAt(List<Span> spans, float time, Curve toNext) {
        return new Key(
                time,
                AdaptiveSampler.toFloats(
                        spans.stream().mapToDouble(span -> span.value(time)).toArray()),
                toNext);
    }
}
