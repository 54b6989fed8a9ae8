package dev.kiln.flax.bake;

import dev.kiln.flax.content.AnimationClip;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Places events where the engine fires them once. It passes over all that lies in an update which touches a clip's
 * first or last frame, but for frame 1 and the last two whole frames; and it fires frame 0 at several updates.
 */
final class EventTracks {
    /** In frames. In a shorter clip the engine's cases for the start and for the end overlap, and both fire. */
    private static final float SHORTEST_CLIP = 3;

    /** In frames a second. The engine misses or repeats events unless each frame of the clip gets an update. */
    private static final float FASTEST = 32;

    /** In frames. An update that lands on an event exactly fires it, and so does the next. */
    private static final float OFF_THE_FRAME = 0.002f;

    /** The build whose editor wrote the events that ours are modelled on. */
    private static final int ENGINE_BUILD = 6606;

    private EventTracks() {}

    /**
     * The rate, doubled or halved until it is above 16 and at most 32: slow enough for every game, and fast enough that
     * moving an event by a frame does not show.
     */
    static float suitableRate(float fps) {
        float rate = fps;
        while (rate > FASTEST) {
            rate /= 2;
        }
        while (rate <= FASTEST / 2) {
            rate *= 2;
        }
        return rate;
    }

    /** A track for each event's name. The duration is in frames. */
    static List<AnimationClip.EventTrack> of(Animation animation, EventReceiver receiver, float fps, float duration) {
        Map<String, List<AnimationClip.Signal>> tracks = new LinkedHashMap<>();
        for (Timeline.EventKey key : animation.events()) {
            float frame = firingFrame(key.seconds() * fps, duration);
            tracks.computeIfAbsent(key.event().name(), name -> new ArrayList<>())
                    .add(new AnimationClip.Signal(
                            frame, 0, receiver.typeName(), ENGINE_BUILD, receiver.toJson(key.event())));
        }
        return tracks.entrySet().stream()
                .map(it -> new AnimationClip.EventTrack(it.getKey(), it.getValue()))
                .toList();
    }

    /** The nearest time at which an event fires once. */
    private static float firingFrame(float wanted, float duration) {
        float last = (float) Math.ceil(duration);
        if (duration <= 1) {
            // This counts as the end, but not as frame 1 as well.
            return Math.nextDown(duration);
        }
        if (wanted < 1.5f || duration < SHORTEST_CLIP) {
            return 1;
        }
        // An update can skip a last frame that is cut short, and the engine would then miss its events.
        if (duration == last && wanted >= last - 1.5f) {
            return Math.min(last, Math.round(wanted));
        }
        return Math.max(2 + OFF_THE_FRAME, Math.min(wanted, last - 2) - OFF_THE_FRAME);
    }
}
