package dev.kiln.compact;

import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Codes plain and weighted vertices: the bones of each vertex, then the weights, then the positions. */
final class VertexCodec extends Codec {
    /** How many sets of bones a mesh remembers. */
    private static final int MOST_RECENT = 15;

    /** A prediction that is out by more than this, in units, shows that a map no longer holds. */
    private static final double MISS = 0.5;

    private static final int MAGNITUDES = 5;

    private final SymbolContext isWeighted = coder.field();
    private final SymbolContexts recent = new SymbolContexts(coder, 3);
    private final SymbolContext influenceCount = coder.field();
    private final SymbolContexts boneSteps = new SymbolContexts(coder, 2);
    private final SymbolContext weightGrid = coder.field();
    private final PredictedFloat weight = new PredictedFloat(coder, 6, 4, PredictedFloat.KINDS);
    private final SymbolContexts lastWeights = new SymbolContexts(coder, 2);
    private final SymbolContext positionGrid = coder.field();
    private final SymbolContexts firstDifferences = new SymbolContexts(coder, 3 * (PlaneFit.SURE + MAGNITUDES));
    private final SymbolContexts secondDifferences = new SymbolContexts(coder, SymbolContext.LITERAL + 1);

    /** The maps from one bone's space to another's, by the two indexes. They hold from mesh to mesh. */
    private final IntPairMap<PlaneFit> betweenBones = new IntPairMap<>();

    private int latestBone;

    /**
     * The bones of a vertex.
     *
     * @param fromUv for each bone, the map from this mesh's texture coordinates
     * @param fromBefore for each bone but the first, the map from the bone before it
     */
    private record BoneSet(int[] bones, PlaneFit[] fromUv, PlaneFit[] fromBefore) {}

    VertexCodec(Coder coder) {
        super(coder);
    }

    /** Codes {@code count} vertices. {@code uvs} is empty if they have none. */
    Vertices code(Vertices given, int count, Floats uvs) {
        coder.reserve(count, Integer.BYTES);
        BoneSet[] sets = new BoneSet[count];
        if (!isWeighted.flag(given.isWeighted())) {
            Arrays.fill(sets, new BoneSet(new int[1], new PlaneFit[] {new PlaneFit()}, new PlaneFit[0]));
            return Vertices.plain(positions(given.positions(), sets, count, uvs));
        }
        boneSets(given, sets);
        int[] counts = new int[count];
        double total = 0;
        for (int vertex = 0; vertex < count; vertex++) {
            counts[vertex] = sets[vertex].bones().length;
            total += counts[vertex];
        }
        int[] bones = coder.array(given.bones(), total);
        for (int vertex = 0, at = 0; vertex < count; vertex++) {
            for (int bone : sets[vertex].bones()) {
                bones[at++] = bone;
            }
        }
        Floats weights = weights(given.weights(), sets, bones.length);
        return new Vertices(positions(given.positions(), sets, total, uvs), Ints.of(counts), Ints.of(bones), weights);
    }

    /** Each vertex's bones are those of a recent vertex, the latest first, or are listed. */
    private void boneSets(Vertices given, BoneSet[] sets) {
        IntPairMap<PlaneFit> fromUv = new IntPairMap<>();
        List<BoneSet> known = new ArrayList<>();
        int[] allBones = given.bones().toArray();
        int[] bones = allBones;
        int choice = 0;
        for (int vertex = 0, at = 0; vertex < sets.length; vertex++) {
            int wanted = 0;
            if (coder.isWriting()) {
                bones = Arrays.copyOfRange(
                        allBones, at, at + given.influenceCounts().get(vertex));
                at += bones.length;
                for (int i = 0; i < known.size(); i++) {
                    wanted = Arrays.equals(known.get(i).bones(), bones) ? i + 1 : wanted;
                }
            }
            choice = coder.index(recent.at(Math.min(choice, 2)).symbol(wanted), known.size() + 1);
            if (choice != 1) {
                known.add(0, choice == 0 ? boneSet(bones, fromUv) : known.remove(choice - 1));
            }
            if (known.size() > MOST_RECENT) {
                known.remove(MOST_RECENT);
            }
            sets[vertex] = known.get(0);
        }
    }

    private BoneSet boneSet(int[] given, IntPairMap<PlaneFit> fromUv) {
        int count = influenceCount.natural(given.length);
        coder.reserve(count, 2 * Coder.RECORD_BYTES);
        BoneSet set = new BoneSet(Arrays.copyOf(given, count), new PlaneFit[count], new PlaneFit[count]);
        int[] bones = set.bones();
        for (int i = 0; i < count; i++) {
            bones[i] = boneSteps.at(Math.min(i, 1)).near(bones[i], i == 0 ? latestBone : bones[i - 1] + 1);
            set.fromUv()[i] = fromUv.getOrAdd(bones[i], 0, PlaneFit::new);
            if (i > 0) {
                set.fromBefore()[i] = betweenBones.getOrAdd(bones[i - 1], bones[i], PlaneFit::new);
            }
        }
        latestBone = count > 0 ? bones[0] : latestBone;
        return set;
    }

    /** A vertex's last weight is what the others leave of 1. The others are like those of the vertices before. */
    private Floats weights(Floats given, BoneSet[] sets, int total) {
        float[] weights = coder.array(given, total);
        FloatGrid grid = FloatGrid.code(coder, weightGrid, weights);
        int expected = grid.magnitude(0.25, 0.375);
        double[] predictions = weight.predictions;
        int at = 0;
        for (BoneSet set : sets) {
            int count = set.bones().length;
            double left = 1;
            for (int i = 0; i < count - 1; i++, at++) {
                for (int back = 0; back < 4; back++) {
                    int earlier = at - (back + 1) * count;
                    predictions[back] = earlier < 0 ? 0.5 : weights[earlier];
                }
                predictions[4] = 0;
                predictions[5] = left;
                weights[at] = weight.code(grid, weights[at], weight.lastKind(), expected);
                left -= weights[at];
            }
            if (count > 0) {
                weights[at] = lastWeights.at(count == 1 ? 0 : 1).real(grid, weights[at], left, SymbolContext.NEUTRAL);
                at++;
            }
        }
        return Floats.of(weights);
    }

    private Floats positions(Floats given, BoneSet[] sets, double total, Floats uvs) {
        float[] points = coder.array(given, 2 * total);
        FloatGrid grid = FloatGrid.code(coder, positionGrid, points);
        boolean textured = !uvs.isEmpty();
        int at = 0;
        for (int vertex = 0; vertex < sets.length; vertex++) {
            BoneSet set = sets[vertex];
            double u = textured ? uvs.get(2 * vertex) : 0;
            double v = textured ? uvs.get(2 * vertex + 1) : 0;
            for (int i = 0; i < set.bones().length; i++, at += 2) {
                PlaneFit fromUv = set.fromUv()[i];
                if (i == 0) {
                    point(grid, points, at, fromUv, u, v, textured ? 0 : 1);
                } else {
                    point(grid, points, at, set.fromBefore()[i], points[at - 2], points[at - 1], 2);
                }
                if (!textured) {
                    // With every (u, v) at the origin, the prediction is then this point.
                    fromUv.reset();
                }
                fromUv.add(u, v, points[at], points[at + 1]);
            }
        }
        return Floats.of(points);
    }

    /** Codes a point as the image of (p, q). {@code source} is 0 from a texture, 1 from nothing and 2 from a bone. */
    private void point(FloatGrid grid, float[] points, int at, PlaneFit fit, double p, double q, int source) {
        int confidence = fit.confidence();
        double x = 0;
        double y = 0;
        if (confidence > 0) {
            fit.predict(p, q);
            x = fit.x;
            y = fit.y;
        }
        int context = confidence < PlaneFit.SURE && source != 1
                ? confidence
                : PlaneFit.SURE + Math.min(MAGNITUDES - 1, fit.errorMagnitude);
        SymbolContext first = firstDifferences.at(3 * context + source);
        points[at] = first.real(grid, points[at], x, SymbolContext.NEUTRAL);
        SymbolContext second = secondDifferences.at((first.lastMagnitude() + 1) / 2);
        points[at + 1] = second.real(grid, points[at + 1], y, SymbolContext.NEUTRAL);
        fit.errorMagnitude = Math.max(first.lastMagnitude(), second.lastMagnitude());
        if (source == 2) {
            if (confidence > 2 && Math.abs(points[at] - x) + Math.abs(points[at + 1] - y) > MISS) {
                fit.reset();
            }
            fit.add(p, q, points[at], points[at + 1]);
        }
    }
}
