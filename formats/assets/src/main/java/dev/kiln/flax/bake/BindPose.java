package dev.kiln.flax.bake;

import dev.kiln.flax.character.Matrices;
import dev.kiln.geometry.Affine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;

/**
 * One position for each vertex of a mesh, and for each of its bones the transform under which that holds.
 *
 * <p>The source stores a vertex once for each of its bones, in that bone's space, and the engine stores it once. The
 * copies agree in the pose in which the mesh was bound, which is not always the setup pose. So bones are placed one at
 * a time, each moved from its setup pose as far as it takes to agree with the vertices already placed.
 */
final class BindPose {
    /** In units squared. It draws a fit towards a plain turn, so that two points or a line of them decide one. */
    private static final double STIFFNESS = 0.01;

    private final AttachmentMesh mesh;
    private final Map<Integer, Affine.Point> placed = new HashMap<>();
    private final Map<Integer, Affine> offsets = new HashMap<>();

    /** A vertex in the space of one of its bones. */
    private record Use(int vertex, double x, double y) {}

    /** Where a bone's setup pose puts a vertex, and where the vertex has been placed. */
    private record Pair(Affine.Point from, Affine.Point to) {}

    /**
     * Places all bones and vertices.
     *
     * @param negligible a disagreement that is not worth a bone of the mesh's own
     */
    BindPose(AttachmentMesh mesh, PoseRecording.Snapshot setup, double negligible) {
        this.mesh = mesh;

        Map<Integer, List<Use>> waiting = new TreeMap<>();
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            for (AttachmentMesh.Influence influence : mesh.influences().get(vertex)) {
                waiting.computeIfAbsent(influence.bone(), bone -> new ArrayList<>())
                        .add(new Use(vertex, influence.x(), influence.y()));
            }
        }
        Comparator<List<Use>> bestKnown = Comparator.<List<Use>>comparingLong(uses -> uses.stream()
                        .filter(use -> placed.containsKey(use.vertex()))
                        .count())
                .thenComparingInt(List::size);
        while (!waiting.isEmpty()) {
            Map.Entry<Integer, List<Use>> next =
                    Collections.max(waiting.entrySet(), Map.Entry.comparingByValue(bestKnown));
            int bone = next.getKey();
            place(bone, setup.world(bone), next.getValue(), negligible);
            waiting.remove(bone);
        }
    }

    Affine.Point position(int vertex) {
        return placed.getOrDefault(vertex, new Affine.Point(0, 0));
    }

    /** From the mesh's space to that of one of the mesh's bones. */
    Affine offset(int bone) {
        return Objects.requireNonNull(offsets.get(bone), mesh::name);
    }

    private void place(int bone, Affine setup, List<Use> uses, double negligible) {
        Affine start = Matrices.isNearlySingular(setup) ? Affine.translation(setup.x(), setup.y()) : setup;
        List<Pair> pairs = uses.stream()
                .filter(use -> placed.containsKey(use.vertex()))
                .map(use -> new Pair(start.apply(use.x(), use.y()), position(use.vertex())))
                .toList();
        boolean agrees = pairs.stream()
                .allMatch(it -> StrictMath.hypot(it.to.x() - it.from.x(), it.to.y() - it.from.y()) <= negligible);
        Affine moved = agrees ? start : bestFit(pairs).times(start);
        Affine bind = Matrices.isNearlySingular(moved) ? start : moved;
        offsets.put(bone, bind.inverse());
        uses.forEach(use -> placed.putIfAbsent(use.vertex(), bind.apply(use.x(), use.y())));
    }

    /** The map that takes the pairs' first points nearest to their second, by least squares about their centres. */
    private static Affine bestFit(List<Pair> pairs) {
        Affine.Point from = mean(pairs, Pair::from);
        Affine.Point to = mean(pairs, Pair::to);
        List<Pair> centred = pairs.stream()
                .map(it -> new Pair(it.from.minus(from), it.to.minus(to)))
                .toList();
        double xx = sum(centred, it -> it.from.x() * it.from.x());
        double xy = sum(centred, it -> it.from.x() * it.from.y());
        double yy = sum(centred, it -> it.from.y() * it.from.y());
        double a = sum(centred, it -> it.to.x() * it.from.x());
        double b = sum(centred, it -> it.to.x() * it.from.y());
        double c = sum(centred, it -> it.to.y() * it.from.x());
        double d = sum(centred, it -> it.to.y() * it.from.y());

        double turn = StrictMath.atan2(c - b, a + d + STIFFNESS);
        double cos = STIFFNESS * StrictMath.cos(turn);
        double sin = STIFFNESS * StrictMath.sin(turn);
        Affine spread = new Affine(xx + STIFFNESS, xy, xy, yy + STIFFNESS, 0, 0);
        return new Affine(a + cos, c + sin, b - sin, d + cos, to.x(), to.y())
                .times(spread.inverse())
                .times(Affine.translation(-from.x(), -from.y()));
    }

    private static Affine.Point mean(List<Pair> pairs, Function<Pair, Affine.Point> end) {
        int count = pairs.size();
        return new Affine.Point(
                sum(pairs, it -> end.apply(it).x()) / count,
                sum(pairs, it -> end.apply(it).y()) / count);
    }

    private static double sum(List<Pair> pairs, ToDoubleFunction<Pair> term) {
        return pairs.stream().mapToDouble(term).reduce(0, Double::sum);
    }
}
