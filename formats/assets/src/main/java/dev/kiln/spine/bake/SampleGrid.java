package dev.kiln.spine.bake;

import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.JumpTimes;
import dev.kiln.rig.Timeline;
import java.util.Collections;
import java.util.NavigableMap;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The times at which baking first looks at an animation. A pose with physics exists only on frames; any other can be
 * asked for in between as well.
 *
 * <p>A game that plays an animation once stops on the first frame past its end. Physics and sequences have moved on by
 * then and keys cannot, so that frame is the last sample, and its key stands at the end.
 */
final class SampleGrid {
    /** In seconds: the least gap between two sampled keys, far less than exports round times by. */
    static final double FINEST = 2e-5;

    /** In seconds: what rounding a frame's time to four decimals can add, and some more. */
    private static final double ROUNDING = 2e-4;

    private static final double RATE = Sampler.PHYSICS_FPS;

    final float[] times;
    final boolean framesOnly;
    private final float end;

    private SampleGrid(float[] times, boolean framesOnly, float end) {
        this.times = times;
        this.framesOnly = framesOnly;
        this.end = end;
    }

    /** Null is the setup pose. */
    static SampleGrid of(@Nullable Animation animation, boolean physics) {
        if (animation == null || animation.duration() == 0) {
            return new SampleGrid(new float[] {0}, physics, 0);
        }
        float duration = animation.duration();
        int last = (int) (duration * RATE + 0.01);
        SortedSet<Float> times = new TreeSet<>();
        IntStream.rangeClosed(0, last).forEach(frame -> times.add((float) (frame / RATE)));
        float end = duration;
        if (physics) {
            end = Math.nextUp((float) (Math.max(duration, times.last()) + FINEST));
            times.add((float) ((last + 1) / RATE));
        } else {
            times.removeIf(time -> time > duration);
            Collections.addAll(times, duration, (float) (duration + ROUNDING));
            animation.timelines().forEach(timeline -> addKeys(timeline, times));
        }
        float[] sorted = new float[times.size()];
        int at = 0;
        for (float time : times) {
            sorted[at++] = time;
        }
        return new SampleGrid(sorted, physics, end);
    }

    private static void addKeys(Timeline timeline, Set<Float> times) {
        for (int key = 0; key < timeline.keys().size(); key++) {
            float time = timeline.keys().get(key).seconds();
            times.add(time);
            if (time > 0 && JumpTimes.at(timeline, key)) {
                times.add(Math.nextDown(time));
            }
        }
    }

    /** Where the key of a sample stands. */
    float keyTime(float seconds) {
        return Math.min(seconds, end);
    }

    /** The times from which a state that is never mixed differs from the one before, to the last bit. */
    <T> SortedMap<Float, T> changes(Function<Float, T> state) {
        NavigableMap<Float, T> changes = new TreeMap<>();
        T known = state.apply(times[0]);
        changes.put(times[0], known);
        for (int i = 1; i < times.length; i++) {
            T reached = state.apply(times[i]);
            for (float since = times[i - 1]; !reached.equals(known); ) {
                float changed = times[i];
                for (float middle = (since + changed) / 2;
                        middle > since && middle < changed;
                        middle = (since + changed) / 2) {
                    boolean same = state.apply(middle).equals(known);
                    since = same ? middle : since;
                    changed = same ? changed : middle;
                }
                since = changed;
                known = state.apply(changed);
                changes.put(keyTime(changed), known);
            }
        }
        return changes;
    }
}
