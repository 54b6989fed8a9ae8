package dev.kiln.flax;

import dev.kiln.flax.Piece.Influence;
import dev.kiln.flax.Recording.Snapshot;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Floats;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The engine's four weights for each vertex of a piece, and how far they leave it from the source at worst. */
final class Weighting {
    private final Piece piece;
    private final List<Snapshot> poses;
    private final BindPose bind;
    private final Set<Integer> sheared = new HashSet<>();
    private final List<Choice> choices = new ArrayList<>();

    /** A weight, as the shader sees it, on a share of a source bone. */
    record Weight(int bone, Share share, float weight) {}

    /** Weights for one vertex, and their worst error over all poses. With no weights the error is infinite. */
    record Choice(List<Weight> weights, double error) {}

    /**
     * Chooses the weights.
     *
     * @param allowed the error that skinning may have; shear that stays well within it is ignored
     */
    Weighting(Piece piece, Recording recording, double allowed) {
        this.piece = piece;
        this.poses = recording.posesShowing(piece);
        this.bind = new BindPose(piece, recording.pose(Recording.SETUP), allowed / 4);
        findShear(allowed / 4);
        for (int vertex = 0; vertex < piece.vertexCount(); vertex++) {
            Choice choice = measure(vertex, strongest(vertex, sheared));
            if (choice.error() > allowed && !sheared.isEmpty()) {
                Choice plain = measure(vertex, strongest(vertex, Set.of()));
                choice = plain.error() < choice.error() ? plain : choice;
            }
            choices.add(choice);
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
        for (List<Influence> influences : piece.influences()) {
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
        List<Influence> heaviestFirst = piece.influences().get(vertex).stream()
                .sorted(Comparator.comparingDouble(Influence::weight).reversed())
                .toList();
        for (Influence influence : heaviestFirst) {
            int room = MeshData.INFLUENCES - kept.size();
            if (room >= 2 && split.contains(influence.bone())) {
                kept.add(new Weight(influence.bone(), Share.X_AXIS, influence.weight() / 2));
                kept.add(new Weight(influence.bone(), Share.Y_AXIS, influence.weight() / 2));
            } else if (room >= 1) {
                kept.add(new Weight(influence.bone(), Share.WHOLE, influence.weight()));
            }
        }
        return asStored(kept);
    }

    /** Scales weights to sum to 1 and rounds them to halves. The shader gives what is then missing to the first. */
    private static List<Weight> asStored(List<Weight> weights) {
        float total = 0;
        for (Weight weight : weights) {
            total += weight.weight();
        }
        Deque<Weight> stored = new ArrayDeque<>();
        float rest = 1;
        for (int i = weights.size() - 1; i >= 0; i--) {
            Weight weight = weights.get(i);
            float value = i == 0 ? rest : Half.round(weight.weight() / total);
            stored.push(new Weight(weight.bone(), weight.share(), value));
            rest -= value;
        }
        return List.copyOf(stored);
    }

    private Choice measure(int vertex, List<Weight> weights) {
        double worstSquared = weights.isEmpty() ? Double.POSITIVE_INFINITY : 0;
        for (Snapshot pose : poses) {
            Floats wanted = pose.verticesOf(piece);
            double missX = piece.coordinate(wanted, vertex, 0);
            double missY = piece.coordinate(wanted, vertex, 1);
            for (Weight weight : weights) {
                Affine offset = bind.offset(weight.bone());
                double u = offset.mapX(bind.x(vertex), bind.y(vertex));
                double v = offset.mapY(bind.x(vertex), bind.y(vertex));
                Affine node = weight.share().of(pose.world(weight.bone()));
                missX -= weight.weight() * node.mapX(u, v);
                missY -= weight.weight() * node.mapY(u, v);
            }
            worstSquared = Math.max(worstSquared, missX * missX + missY * missY);
        }
        return new Choice(weights, Math.sqrt(worstSquared));
    }
}
