package dev.kiln.flax.bake;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.JumpTimes;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A time at which the source is posed. Several at one frame make a step.
 *
 * @param frame the time of its keys in the written clip
 * @param seconds the time in the source
 */
record BakeTime(float frame, float seconds) {
    /** In frames. Exports round times to four decimals, so a length this near a whole frame is meant to be one. */
    private static final double LENGTH_SLACK = 0.01;

    /** In frames. A step just after a frame is kept this far from it, so that rounding cannot swap them. */
    private static final float LEAST_GAP = 1e-3f;

    /**
     * Every frame, the end, and both sides of every jump in the source. A frame-based source has a time on each of
     * its own frames instead, and holds each pose until the next.
     *
     * @param physics whether to add the frames of {@link Sampler}'s physics, across which it cannot go back cheaply
     */
    static List<BakeTime> of(Animation animation, float fps, boolean physics, Location where) {
        double length = animation.duration() * (double) fps;
        if (length < LENGTH_SLACK) {
            length = 1;
        } else if (Math.abs(length - Math.rint(length)) < LENGTH_SLACK) {
            length = Math.rint(length);
        }
        Limit.FRAMES.check((long) Math.max(length, animation.duration() * (double) animation.frameRate()), where);

        SortedMap<Float, Float> frameBySeconds = new TreeMap<>();
        for (int frame = 0; frame <= length; frame++) {
            frameBySeconds.put(Animation.timeOfFrame(frame, fps), (float) frame);
        }
        if (length != Math.rint(length)) {
            frameBySeconds.put(animation.duration(), (float) length);
        }
        for (float jump : jumps(animation)) {
            if (jump > 0 && jump <= animation.duration()) {
                float frame = frameOf(jump, fps);
                frameBySeconds.putIfAbsent(jump, frame);
                if (!animation.isFrameBased()) {
                    frameBySeconds.putIfAbsent(Math.nextDown(jump), frame);
                }
            }
        }
        for (int step = 1; physics && step / Sampler.PHYSICS_FPS < length / fps; step++) {
            float seconds = (float) (step / Sampler.PHYSICS_FPS);
            if (Math.abs(seconds * fps - Math.rint(seconds * fps)) > LENGTH_SLACK) {
                frameBySeconds.putIfAbsent(seconds, frameOf(seconds, fps));
            }
        }
        List<BakeTime> times = new ArrayList<>();
        float reached = 0;
        for (Map.Entry<Float, Float> entry : frameBySeconds.entrySet()) {
            reached = Math.max(reached, entry.getValue());
            times.add(new BakeTime(reached, entry.getKey()));
        }
        return times;
    }

    /** Part of the way to a later one. */
    BakeTime toward(BakeTime end, double fraction) {
        return new BakeTime((float) (frame + fraction * (end.frame - frame)), (float)
                (seconds + fraction * (end.seconds - seconds)));
    }

    /** Whether single precision tells it from both. */
    boolean isBetween(BakeTime start, BakeTime end) {
        return start.frame < frame && frame < end.frame && start.seconds < seconds && seconds < end.seconds;
    }

    /** The frame for a step at a time. */
    static float frameOf(float seconds, float fps) {
        float frame = (float) (seconds * (double) fps);
        int nearest = Math.round(frame);
        float gap = Math.max(LEAST_GAP, 4 * Math.ulp(frame));
        if (Math.abs(frame - nearest) >= gap) {
            return frame;
        }
        return seconds <= Animation.timeOfFrame(nearest, fps) ? nearest : nearest + gap;
    }

    /** The times at which a pose may change abruptly. */
    private static Set<Float> jumps(Animation animation) {
        Set<Float> times = new TreeSet<>();
        if (animation.isFrameBased()) {
            for (int frame = 1; frame <= animation.frameAt(animation.duration()); frame++) {
                times.add(Animation.timeOfFrame(frame, animation.frameRate()));
            }
            return times;
        }
        for (Timeline timeline : animation.timelines()) {
            for (int key = 0; key < timeline.keys().size(); key++) {
                if (JumpTimes.at(timeline, key)) {
                    times.add(timeline.keys().get(key).seconds());
                }
            }
        }
        return times;
    }
}
