package dev.kiln.rig;

import dev.kiln.Internal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A named set of timelines. Where two of them set one value, the later wins.
 *
 * @param duration in seconds
 * @param frameRate for a frame-based source, which shows whole frames only: time is rounded down to one before the
 *     keys are read. 0 if time is continuous
 */
public record Animation(String name, float duration, float frameRate, List<Timeline> timelines) {
    /** In frames. A time this close below a frame has reached it, as 0.0833 s has reached frame 2 at 24 fps. */
    private static final double FRAME_SLACK = 0.01;

    public Animation {
        timelines = List.copyOf(timelines);
    }

    /** A continuous animation that ends at its last key. */
    @Internal
    public static Animation endingAtLastKey(String name, List<Timeline> timelines) {
        float duration = 0;
        for (Timeline timeline : timelines) {
            for (Timed key : timeline.keys()) {
                duration = Math.max(duration, key.seconds());
            }
        }
        return new Animation(name, duration, 0, timelines);
    }

    /** The time that a key on a frame must have to be found at that frame. */
    public static float timeOfFrame(int frame, float frameRate) {
        return Floats.round(frame / (double) frameRate);
    }

    public boolean isFrameBased() {
        return frameRate > 0;
    }

    /** The frame that a frame-based animation shows at a time. */
    public int frameAt(double seconds) {
        return (int) Math.floor(seconds * frameRate + FRAME_SLACK);
    }

    /** The time at which the keys are read to show {@code seconds}. */
    @Internal
    public float keyTime(double seconds) {
        return isFrameBased() ? timeOfFrame(frameAt(seconds), frameRate) : Floats.round(seconds);
    }

    /** The keys of all its event timelines, by time. */
    public List<Timeline.EventKey> events() {
        List<Timeline.EventKey> keys = new ArrayList<>();
        for (Timeline timeline : timelines) {
            if (timeline instanceof Timeline.Events events) {
                keys.addAll(events.keys());
            }
        }
        keys.sort(Comparator.comparingDouble(Timeline.EventKey::seconds));
        return keys;
    }

    public Animation withTimelines(List<Timeline> others) {
        return new Animation(name, duration, frameRate, others);
    }
}
