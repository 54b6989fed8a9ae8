package dev.kiln.laya.prefab;

import dev.kiln.laya.keys.TimeSpans;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeKeys;
import dev.kiln.laya.node.RecordedAnimation;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** Records the states of one prefab. */
final class StateRecorder {
    /** The prefab as it was saved. */
    final RecordedAnimation still;

    private final List<LiveNode> saved;
    private final NodeImages images;
    private final WorkBudget budget;

    StateRecorder(List<LiveNode> saved, NodeImages images, WorkBudget budget) {
        this.saved = saved;
        this.images = images;
        this.budget = budget;
        still = record(PlayedState.still(saved.get(0).node.where()), List.of());
    }

    RecordedAnimation record(PlayedState state) {
        return record(state, still.nodes());
    }

    /** A node with no track on it or above it keeps its {@code unchanged} keys, if there are any. */
    private RecordedAnimation record(PlayedState state, List<NodeKeys> unchanged) {
        StatePlayer player = new StatePlayer(saved, state, budget);
        NodeKeyer.Stage stage = new NodeKeyer.Stage(saved, state, player, new NodeReach(saved, state), images, budget);
        List<NodeKeys> nodes = new ArrayList<>();
        BitSet moved = new BitSet();
        for (int index = 0; index < saved.size(); index++) {
            int parent = saved.get(index).node.parent();
            moved.set(
                    index,
                    unchanged.isEmpty() || !state.tracksOf(index).isEmpty() || (parent >= 0 && moved.get(parent)));
            nodes.add(moved.get(index) ? new NodeKeyer(stage, index).keys() : unchanged.get(index));
        }
        Animation header = new Animation(state.name(), (float) state.clock().duration(), 0, List.of());
        return new RecordedAnimation(header, nodes, orders(state), state.events(), state.where());
    }

    /** Children of one zOrder keep the order that they have at the time, so the changes are gone through in turn. */
    private NavigableMap<Float, Ints> orders(PlayedState state) {
        Map<Integer, PlayedState.Bound> keyed = new TreeMap<>();
        state.tracks()
                .forEach((node, tracks) -> tracks.stream()
                        .filter(it -> it.track().property().equals("zOrder"))
                        .forEach(it -> keyed.put(node, it)));
        double[] levels = saved.stream()
                .mapToDouble(it -> it.node.role().isAdded() ? Double.NEGATIVE_INFINITY : it.number("zOrder") + 0.0)
                .toArray();
        List<List<Integer>> children = saved.stream()
                .<List<Integer>>map(it -> new ArrayList<>(it.node.children()))
                .toList();
        sort(children, levels);
        DoubleFunction<double[]> levelsAt = time -> {
            keyed.forEach((node, track) ->
                    levels[node] = LiveNode.toNumber(track.valueAt(state.clock().clipTime(time))) + 0.0);
            return levels;
        };
        TimeSpans spans = state.spansOf(List.copyOf(keyed.values()));
        NavigableMap<Float, Ints> orders = new TreeMap<>();
        for (double time : spans.stepsOf(at -> comparisons(keyed.keySet(), levelsAt.apply(at)))
                .keySet()) {
            budget.spendKey(saved.size());
            sort(children, levelsAt.apply(time + TimeSpans.INSTANT));
            IntStream.Builder backToFront = IntStream.builder();
            list(0, children, backToFront);
            orders.put((float) time, Ints.of(backToFront.build().toArray()));
        }
        return orders;
    }

    /** How each of some nodes compares with each of its siblings. */
    private List<Integer> comparisons(Set<Integer> nodes, double[] levels) {
        List<Integer> signs = new ArrayList<>();
        for (int node : nodes) {
            int parent = saved.get(node).node.parent();
            for (int sibling :
                    parent < 0 ? List.<Integer>of() : saved.get(parent).node.children()) {
                signs.add(Double.compare(levels[node], levels[sibling]));
            }
        }
        budget.spendSamples(signs.size());
        return signs;
    }

    private static void sort(List<List<Integer>> children, double[] levels) {
        children.forEach(siblings -> siblings.sort(Comparator.comparingDouble(child -> levels[child])));
    }

    private static void list(int node, List<List<Integer>> children, IntStream.Builder backToFront) {
        backToFront.add(node);
        children.get(node).forEach(child -> list(child, children, backToFront));
    }
}
