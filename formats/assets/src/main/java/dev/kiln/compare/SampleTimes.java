package dev.kiln.compare;

import dev.kiln.Internal;
import dev.kiln.io.Limit;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The moments at which two animations are compared. */
@Internal
public final class SampleTimes {
    private static final double SAMPLES_PER_SECOND = 120;
    /** In seconds. Exports round key times to 4 decimals, so a step is compared just before and just after. */
    private static final double KEY_CLEARANCE = 2e-4;

    private SampleTimes() {}

    /** 0, both sides of every key of either, and evenly between keys. */
    public static double[] dense(Animation first, Animation second) {
        DoubleStream.Builder keys = DoubleStream.builder().add(0);
        for (Animation animation : List.of(first, second)) {
            keys.add(animation.duration());
            animation.timelines().forEach(timeline -> timeline.keys().forEach(key -> keys.add(key.seconds())));
        }
        double[] edges = keys.build().sorted().toArray();
        DoubleStream.Builder times = DoubleStream.builder().add(0);
        for (int i = 1; i < edges.length; i++) {
            double start = edges[i - 1] + KEY_CLEARANCE;
            double span = edges[i] - KEY_CLEARANCE - start;
            int steps = Math.max(2, (int) Math.ceil(span * SAMPLES_PER_SECOND));
            for (int step = 0; span > 0 && step <= steps; step++) {
                times.add(start + span * step / steps);
            }
        }
        return times.add(edges[edges.length - 1] + KEY_CLEARANCE).build().toArray();
    }

    /** The frames on which physics has a pose, up to the first past the end. */
    static double[] physicsFrames(Animation animation) {
        float duration = animation.duration();
        return frames((float) Sampler.PHYSICS_FPS, duration == 0 ? 0 : duration + 1 / Sampler.PHYSICS_FPS);
    }

    /** Every frame up to a time. */
    static double[] frames(float rate, double until) {
        int last = (int) Math.min(until * rate + 0.01, (double) Limit.FRAMES.most());
        return IntStream.rangeClosed(0, last)
                .mapToDouble(frame -> Animation.timeOfFrame(frame, rate))
                .toArray();
    }
}
