package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Timeline;
import java.util.List;
import java.util.NavigableMap;

/**
 * What all nodes do in one animation.
 *
 * @param header its name, duration and frame rate, with no timelines
 * @param orders the nodes from back to front, by the time in seconds from which that holds; the first is 0
 */
@Internal
public record RecordedAnimation(
        Animation header,
        List<NodeKeys> nodes,
        NavigableMap<Float, Ints> orders,
        List<Timeline.EventKey> events,
        Location where) {}
