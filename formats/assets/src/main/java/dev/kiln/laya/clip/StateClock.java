package dev.kiln.laya.clip;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.io.Limit;
import dev.kiln.laya.keys.TimeSpans;
import dev.kiln.rig.Timeline;
import java.util.Comparator;
import java.util.List;

/**
 * Maps the time of one pass of a state onto its clip's. Of a yoyo state that is the way there.
 *
 * @param from with {@code to}, the clip's time in seconds at the start and at the end of the pass
 * @param rest the clip's time that shows once the pass is over
 */
@Internal
public record StateClock(double from, double to, double rest, double duration) {
    public static final StateClock STILL = new StateClock(0, 0, 0, 0);

    /** Throws an {@link AssetException} if the pass is too long. */
    public static StateClock of(ControllerState state, McClip clip) {
        double start = state.start() * clip.duration();
        double length = Math.max(0, state.end() - state.start()) * clip.duration();
        double duration = state.speed() == 0 ? 0 : length / Math.abs(state.speed());
        Limit.ANIMATION_SECONDS.check((long) duration, state.where());
        if (duration == 0) {
            return new StateClock(start, start, start, 0);
        }
        boolean backwards = state.speed() < 0;
        // The ends are moved inwards: a key on the clip's very end never shows while it loops.
        double end = Math.max(start, start + length - TimeSpans.INSTANT / 100);
        boolean finishes = !state.yoyo() && (state.passes() < 0 ? !clip.loops() : state.passes() > 0);
        // The engine takes the range's fraction of the range itself, so a partial one jumps as it finishes.
        double finish = start + (backwards ? state.start() : state.end()) * length;
        return backwards
                ? new StateClock(end, start, finishes ? finish : start, duration)
                : new StateClock(start, end, finishes ? finish : end, duration);
    }

    public double clipTime(double seconds) {
        return seconds >= duration ? rest : from + (to - from) * seconds / duration;
    }

    /** When the pass reaches a time of the clip; outside 0 to the duration if it never does. */
    public double timeOf(double clipTime) {
        return from == to ? -1 : (clipTime - from) / (to - from) * duration;
    }

    /** The events of the part that is played, in the order in which they are reached. */
    public List<Timeline.EventKey> eventsOf(McClip clip) {
        double slack = 1e-6 * duration;
        return clip.events().stream()
                .filter(key -> timeOf(key.seconds()) >= -slack && timeOf(key.seconds()) <= duration + slack)
                .map(key -> new Timeline.EventKey(
                        (float) Math.max(0, Math.min(duration, timeOf(key.seconds()))), key.event()))
                .sorted(Comparator.comparingDouble(Timeline.EventKey::seconds))
                .toList();
    }
}
