package dev.kiln.laya.prefab;

import dev.kiln.diagnostic.Location;
import dev.kiln.laya.clip.ClipTrack;
import dev.kiln.laya.clip.StateClock;
import dev.kiln.laya.keys.TimeSpans;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.Map;

/**
 * A state of one animator, with its clip's tracks bound to nodes.
 *
 * @param name that of its animation
 * @param tracks by the index of their node, in file order
 */
record PlayedState(
        String name,
        StateClock clock,
        Map<Integer, List<Bound>> tracks,
        List<Timeline.EventKey> events,
        Location where) {
    /** A track whose numbers are multiplied by {@code weight} and added to {@code offset}, as its layer asks. */
    record Bound(ClipTrack track, double weight, double offset) {
        Object valueAt(double clipTime) {
            Object value = track.valueAt(clipTime);
            return value instanceof Double number ? Double.valueOf(offset + weight * number) : value;
        }
    }

    /** The prefab as it was saved. */
    static PlayedState still(Location where) {
        return new PlayedState("", StateClock.STILL, Map.of(), List.of(), where);
    }

    List<Bound> tracksOf(int node) {
        return tracks.getOrDefault(node, List.of());
    }

    /** Its time, cut at the keys of some tracks. */
    TimeSpans spansOf(List<Bound> some) {
        return TimeSpans.of(
                some.stream().flatMap(it -> it.track.keys().stream()).mapToDouble(key -> clock.timeOf(key.seconds())),
                clock.duration(),
                seconds -> some.stream().anyMatch(it -> it.track.movesAt(clock.clipTime(seconds))));
    }
}
