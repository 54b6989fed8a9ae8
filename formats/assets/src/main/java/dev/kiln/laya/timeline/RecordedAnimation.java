package dev.kiln.laya.timeline;

import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.rig.Ints;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What all nodes did in one animation.
 *
 * @param orders the nodes from back to front, by the frames on which that changes, from frame 0
 * @param needed the nodes that drew something or held one that did
 */
record RecordedAnimation(
        TimelineClip clip, List<NodeRecording> nodes, NavigableMap<Integer, Ints> orders, BitSet needed) {
    static RecordedAnimation play(
            List<TimelineNode> nodes, TimelineClip clip, TimelinePlayer player, WorkBudget budget) {
        List<NodeRecording> recordings = Stream.generate(() -> new NodeRecording(budget))
                .limit(nodes.size())
                .toList();
        NavigableMap<Integer, Ints> orders = new TreeMap<>();
        Ints order = Ints.of(IntStream.range(0, nodes.size()).toArray());
        orders.put(0, order);
        for (int frame = 0; frame < clip.frameCount(); frame++) {
            List<NodeState> states = player.show(frame);
            for (int node = 0; node < nodes.size(); node++) {
                recordings.get(node).add(frame, states.get(node));
            }
            Ints now = player.order();
            if (now != null && !now.equals(order)) {
                budget.spendKey(now.size());
                order = now;
                orders.put(frame, order);
            }
        }
        BitSet needed = new BitSet();
        for (int node = nodes.size() - 1; node >= 0; node--) {
            if (needed.get(node) || !recordings.get(node).drawn.isEmpty()) {
                needed.set(node);
                needed.set(Math.max(0, nodes.get(node).parent()));
            }
        }
        return new RecordedAnimation(clip, recordings, orders, needed);
    }
}
