package dev.kiln.laya.timeline;

import dev.kiln.laya.node.NodeState;
import dev.kiln.rig.Ints;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The nodes of a timeline while one of its animations plays. */
interface TimelinePlayer {

    /** The state of every node on a frame. Frames come in order from 0, and the states are reused. */
    List<NodeState> show(int frame);

    /** Every node, back to front; null if that is their own order. */
    default @Nullable Ints order() {
        return null;
    }
}
