package dev.kiln.laya.timeline;

import dev.kiln.rig.Ints;
import org.jspecify.annotations.Nullable;

/** The nodes of a timeline while one of its animations plays. */
interface TimelinePlayer {
    /** Moves on to a frame. Frames come in order from 0. */
    void show(int frame);

    NodeState state(int node);

    /** Every node, back to front; null if that is their own order. */
    @Nullable
    Ints order();
}
