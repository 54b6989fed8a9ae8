package dev.kiln.flax.bake;

import dev.kiln.flax.character.Matrices;
import dev.kiln.geometry.Affine;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;

/**
 * One position for each vertex of a piece, and for each of its bones the transform under which that holds.
 *
 * <p>The source stores a vertex once for each of its bones, in that bone's space, and the engine stores it once. The
 * copies agree in the pose in which the mesh was bound, which is not always the setup pose. So bones are placed one at
 * a time, each moved from its setup pose as far as it takes to agree with the vertices already placed.
 */
final class BindPose {
    /** In units squared. It pulls a fit towards a plain turn, so that two points or a line of them decide one. */
    private static final double STIFFNESS = 0.01;

    private final AttachmentMesh piece;
    private final double[] positions;
    private final BitSet placed = new BitSet();
    private final Map<Integer, Affine> offsets = new HashMap<>();

    /** A vertex in the space of one of its bones. */
    private record Use(int vertex, double x, double y) {}

    /** Where a bone's setup pose puts a vertex, and where the vertex has been placed. */
    private record Pair(double fromX, double fromY, double toX, double toY) {}

    /**
     * Places all bones and vertices.
     *
     * @param negligible a disagreement that is not worth a bone of the piece's own
     */
    BindPose(AttachmentMesh piece, PoseRecording.Snapshot setup, double negligible) {
        this.piece = piece;
        this.positions = new double[2 * piece.vertexCount()];
        Map<Integer, List<Use>> waiting = new TreeMap<>();
        for (int vertex = 0; vertex < piece.vertexCount(); vertex++) {
            for (AttachmentMesh.Influence influence : piece.influences().get(vertex)) {
                waiting.computeIfAbsent(influence.bone(), bone -> new ArrayList<>())
                        .add(new Use(vertex, influence.x(), influence.y()));
            }
        }
        Comparator<List<Use>> bestKnown = Comparator.<List<Use>>comparingLong(uses ->
                        uses.stream().filter(use -> placed.get(use.vertex())).count())
                .thenComparingInt(List::size);
        while (!waiting.isEmpty()) {
            Map.Entry<Integer, List<Use>> next =
                    Collections.max(waiting.entrySet(), Map.Entry.comparingByValue(bestKnown));
            int bone = next.getKey();
            place(bone, setup.world(bone), next.getValue(), negligible);
            waiting.remove(bone);
        }
    }

    double x(int vertex) {
        return positions[2 * vertex];
    }

    double y(int vertex) {
        return positions[2 * vertex + 1];
    }

    /** From the mesh's space to that of one of the piece's bones. */
    Affine offset(int bone) {
        return Objects.requireNonNull(offsets.get(bone), piece::name);
    }

    private void place(int bone, Affine setup, List<Use> uses, double negligible) {
        Affine start = Matrices.isNearlySingular(setup) ? Affine.translation(setup.x(), setup.y()) : setup;
        List<Pair> pairs = uses.stream()
                .filter(use -> placed.get(use.vertex()))
                .map(use -> new Pair(
                        start.mapX(use.x(), use.y()), start.mapY(use.x(), use.y()), x(use.vertex()), y(use.vertex())))
                .toList();
        boolean agrees = pairs.stream()
                .allMatch(it -> StrictMath.hypot(it.toX() - it.fromX(), it.toY() - it.fromY()) <= negligible);
        Affine moved = agrees ? start : bestFit(pairs).times(start);
        Affine bind = Matrices.isNearlySingular(moved) ? start : moved;
        offsets.put(bone, bind.inverse());
        for (Use use : uses) {
            if (!placed.get(use.vertex())) {
                placed.set(use.vertex());
                positions[2 * use.vertex()] = bind.mapX(use.x(), use.y());
                positions[2 * use.vertex() + 1] = bind.mapY(use.x(), use.y());
            }
        }
    }

    /** The map that takes the pairs' first points nearest to their second, by least squares about their centres. */
    private static Affine bestFit(List<Pair> pairs) {
        double fromX = mean(pairs, Pair::fromX);
        double fromY = mean(pairs, Pair::fromY);
        double toX = mean(pairs, Pair::toX);
        double toY = mean(pairs, Pair::toY);
        List<Pair> centred = pairs.stream()
                .map(it -> new Pair(it.fromX() - fromX, it.fromY() - fromY, it.toX() - toX, it.toY() - toY))
                .toList();
        double xx = sum(centred, it -> it.fromX() * it.fromX());
        double xy = sum(centred, it -> it.fromX() * it.fromY());
        double yy = sum(centred, it -> it.fromY() * it.fromY());
        double a = sum(centred, it -> it.toX() * it.fromX());
        double b = sum(centred, it -> it.toX() * it.fromY());
        double c = sum(centred, it -> it.toY() * it.fromX());
        double d = sum(centred, it -> it.toY() * it.fromY());

        double turn = StrictMath.atan2(c - b, a + d + STIFFNESS);
        double cos = STIFFNESS * StrictMath.cos(turn);
        double sin = STIFFNESS * StrictMath.sin(turn);
        Affine spread = new Affine(xx + STIFFNESS, xy, xy, yy + STIFFNESS, 0, 0);
        return new Affine(a + cos, c + sin, b - sin, d + cos, toX, toY)
                .times(spread.inverse())
                .times(Affine.translation(-fromX, -fromY));
    }

    private static double mean(List<Pair> pairs, ToDoubleFunction<Pair> term) {
        return sum(pairs, term) / pairs.size();
    }

    private static double sum(List<Pair> pairs, ToDoubleFunction<Pair> term) {
        double sum = 0;
        for (Pair pair : pairs) {
            sum += term.applyAsDouble(pair);
        }
        return sum;
    }
}
