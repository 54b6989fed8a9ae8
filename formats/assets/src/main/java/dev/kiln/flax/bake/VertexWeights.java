package dev.kiln.flax.bake;

import dev.kiln.flax.bake.AttachmentMesh.Influence;
import dev.kiln.flax.bake.PoseRecording.Snapshot;
import dev.kiln.flax.character.Matrices;
import dev.kiln.flax.content.MeshData;
import dev.kiln.flax.math.Half;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The engine's four weights for each vertex of a mesh, and how far they leave it from the source at worst. */
final class VertexWeights {
    private final AttachmentMesh mesh;
    private final List<Snapshot> poses;
    private final BindPose bind;
    private final Set<Integer> sheared = new HashSet<>();
    private final List<Choice> choices = new ArrayList<>();

    /** A weight, as the shader sees it, on one node of a source bone. */
    record Weight(int bone, NodeRole role, float weight) {}

    /** Weights for one vertex, and their worst error over all poses. With no weights the error is infinite. */
    record Choice(List<Weight> weights, double error) {}

    private record BoneNode(int bone, NodeRole role) {}

    /** A vertex in the space of a node that moves it. */
    private record BoundPoint(int vertex, float weight, double x, double y) {}

    /**
     * Chooses the weights.
     *
     * @param allowed the error that skinning may have; shear that stays well within it is ignored
     */
    VertexWeights(AttachmentMesh mesh, PoseRecording recording, double allowed) {
        this.mesh = mesh;
        this.poses = recording.posesShowing(mesh);
        this.bind = new BindPose(mesh, recording.pose(PoseRecording.SETUP), allowed / 4);
        findShear(allowed / 4);
        List<Choice> split = measure(sheared);
        boolean suffices = sheared.isEmpty() || split.stream().allMatch(it -> it.error() <= allowed);
        List<Choice> plain = suffices ? split : measure(Set.of());
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            double error = split.get(vertex).error();
            choices.add((error > allowed && plain.get(vertex).error() < error ? plain : split).get(vertex));
        }
    }

    BindPose bind() {
        return bind;
    }

    Choice choice(int vertex) {
        return choices.get(vertex);
    }

    private void findShear(double negligible) {
        Map<Integer, Double> greatest = new HashMap<>();
        for (List<Influence> influences : mesh.influences()) {
            for (Influence influence : influences) {
                double shear = greatest.computeIfAbsent(
                        influence.bone(),
                        bone -> poses.stream()
                                .mapToDouble(pose -> Math.abs(Matrices.shear(pose.world(bone))))
                                .max()
                                .orElse(0));
                if (shear * Math.abs(influence.y()) * influence.weight() > negligible) {
                    sheared.add(influence.bone());
                }
            }
        }
    }

    /** The heaviest influences that fit in four weights, where a bone that is split takes two. */
    private List<Weight> strongest(int vertex, Set<Integer> split) {
        List<Weight> kept = new ArrayList<>();
        List<Influence> heaviestFirst = mesh.influences().get(vertex).stream()
                .sorted(Comparator.comparingDouble(Influence::weight).reversed())
                .toList();
        for (Influence influence : heaviestFirst) {
            int room = MeshData.INFLUENCES - kept.size();
            if (room >= 2 && split.contains(influence.bone())) {
                kept.add(new Weight(influence.bone(), NodeRole.X_AXIS, influence.weight() / 2));
                kept.add(new Weight(influence.bone(), NodeRole.Y_AXIS, influence.weight() / 2));
            } else if (room >= 1) {
                kept.add(new Weight(influence.bone(), NodeRole.WHOLE, influence.weight()));
            }
        }
        return asStored(kept);
    }

    /** Scales weights to sum to 1 and rounds them to halves. The shader gives what is then missing to the first. */
    private static List<Weight> asStored(List<Weight> weights) {
        float total = weights.stream().map(Weight::weight).reduce(0f, Float::sum);
        Deque<Weight> stored = new ArrayDeque<>();
        float rest = 1;
        for (int i = weights.size() - 1; i >= 0; i--) {
            Weight weight = weights.get(i);
            float value = i == 0 ? rest : Half.round(weight.weight() / total);
            stored.push(new Weight(weight.bone(), weight.role(), value));
            rest -= value;
        }
        return List.copyOf(stored);
    }

    /** A choice for each vertex. There are thousands of poses, so each is visited once. */
    private List<Choice> measure(Set<Integer> split) {
        List<List<Weight>> weights = IntStream.range(0, mesh.vertexCount())
                .mapToObj(vertex -> strongest(vertex, split))
                .toList();
        Map<BoneNode, List<BoundPoint>> boundPoints = new LinkedHashMap<>();
        for (int vertex = 0; vertex < weights.size(); vertex++) {
            for (Weight weight : weights.get(vertex)) {
                Affine.Point bound = bind.position(vertex);
                Affine.Point point = bind.offset(weight.bone()).apply(bound.x(), bound.y());
                boundPoints
                        .computeIfAbsent(new BoneNode(weight.bone(), weight.role()), key -> new ArrayList<>())
                        .add(new BoundPoint(vertex, weight.weight(), point.x(), point.y()));
            }
        }
        double[] worst = new double[weights.size()];
        for (Snapshot pose : poses) {
            double[] skinned = new double[2 * worst.length];
            boundPoints.forEach((node, own) -> {
                Affine world = node.role().of(pose.world(node.bone()));
                for (BoundPoint point : own) {
                    skinned[2 * point.vertex()] += point.weight() * world.mapX(point.x(), point.y());
                    skinned[2 * point.vertex() + 1] += point.weight() * world.mapY(point.x(), point.y());
                }
            });
            Floats wanted = pose.verticesOf(mesh);
            for (int vertex = 0; vertex < worst.length; vertex++) {
                double missX = mesh.coordinate(wanted, vertex, 0) - skinned[2 * vertex];
                double missY = mesh.coordinate(wanted, vertex, 1) - skinned[2 * vertex + 1];
                worst[vertex] = Math.max(worst[vertex], Affine.length(missX, missY));
            }
        }
        return IntStream.range(0, worst.length)
                .mapToObj(it ->
                        new Choice(weights.get(it), weights.get(it).isEmpty() ? Double.POSITIVE_INFINITY : worst[it]))
                .toList();
    }
}
