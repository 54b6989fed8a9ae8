package dev.kiln.laya.prefab;

import dev.kiln.laya.node.NodeAxis;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * How far a change to one node can move what is drawn in one state, which tells how closely keys must follow it.
 * Each figure takes the largest value of every track.
 */
final class NodeReach {
    /** In units: how far the keys of one position may move a vertex. Several channels and nodes may err at once. */
    private static final double POSITION_ERROR = 0.016;

    private static final double OTHER_ERROR = 0.01;

    /** For each node, how much those above it enlarge it. */
    private final double[] zoom;

    private final double[] scale;
    /** From its origin to the farthest corner of what it holds, before its own scale. */
    private final double[] radius;

    NodeReach(List<LiveNode> saved, PlayedState state) {
        int count = saved.size();
        zoom = new double[count];
        scale = new double[count];
        radius = new double[count];
        for (int index = 0; index < count; index++) {
            LiveNode node = saved.get(index);
            int parent = node.node.parent();
            scale[index] = Math.max(largest(node, state, "scaleX"), largest(node, state, "scaleY"));
            zoom[index] = parent < 0 ? 1 : zoom[parent] * scale[parent];
        }
        for (int index = count - 1; index >= 0; index--) {
            LiveNode node = saved.get(index);
            double size = Math.max(node.size(NodeAxis.X), largest(node, state, "width"))
                    + Math.max(node.size(NodeAxis.Y), largest(node, state, "height"));
            radius[index] = Math.max(
                    Math.max(1, size),
                    radius[index] + Math.abs(node.pivot(NodeAxis.X)) + Math.abs(node.pivot(NodeAxis.Y)));
            int parent = node.node.parent();
            if (parent >= 0) {
                double offset = largest(node, state, "x") + largest(node, state, "y");
                radius[parent] = Math.max(radius[parent], offset + scale[index] * radius[index]);
            }
        }
    }

    private static double largest(LiveNode node, PlayedState state, String property) {
        DoubleStream keyed = state.tracksOf(node.node.index()).stream()
                .filter(it -> it.track().property().equals(property))
                .flatMapToDouble(it ->
                        it.track().keys().stream().mapToDouble(key -> LiveNode.toNumber(it.valueAt(key.seconds()))));
        return DoubleStream.concat(keyed, DoubleStream.of(node.number(property)))
                .filter(Double::isFinite)
                .map(Math::abs)
                .max()
                .orElse(0);
    }

    double forPosition(int node) {
        return bounded(POSITION_ERROR / Math.max(1, zoom[node]));
    }

    double forPivot(int node) {
        return bounded(OTHER_ERROR / Math.max(1, zoom[node] * scale[node]));
    }

    double forScale(int node) {
        return bounded(OTHER_ERROR / Math.max(1, zoom[node] * radius[node]));
    }

    double forDegrees(int node) {
        return bounded(Math.toDegrees(forPivot(node) / radius[node]));
    }

    /** Absurd scales must not ask for more than a float holds. */
    private static double bounded(double tolerance) {
        return tolerance > 1e-7 ? tolerance : 1e-7;
    }
}
