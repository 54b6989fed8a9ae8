package dev.kiln.flax;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.rig.Rig;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;

/** The skeleton that a bake settles on, with the model version that it needs. */
record SkeletonChoice(BakedSkeleton skeleton, int modelVersion) {
    /** The share of the tolerance that skinning may use. Dropping keys gets all that it leaves. */
    private static final double SKINNING_SHARE = 0.5;

    /**
     * Gives a bone to each vertex that weights leave too far off. If the version has too few bones for that, the worst
     * vertices get those that are left.
     *
     * @param wantedVersion 0 for the portable one if it has enough bones
     */
    static SkeletonChoice of(
            Rig rig, Recording recording, List<Layer> layers, double tolerance, int wantedVersion, Location where) {
        double allowed = SKINNING_SHARE * tolerance;
        List<Weighting> weightings = recording.pieces().stream()
                .map(piece -> new Weighting(piece, recording, allowed))
                .toList();
        DoubleFunction<BakedSkeleton> withLooseAbove =
                error -> new BakedSkeleton(rig, recording, layers, weightings, allowed, error);

        BakedSkeleton exact = withLooseAbove.apply(allowed);
        int version = wantedVersion;
        if (version == 0) {
            boolean few = exact.boneCount() <= SkinnedModel.MOST_BONES_BEFORE_LAYOUTS;
            version = few ? SkinnedModel.PORTABLE_VERSION : SkinnedModel.LAYOUT_VERSION;
        }
        boolean portable = version == SkinnedModel.PORTABLE_VERSION;
        int most = portable ? SkinnedModel.MOST_BONES_BEFORE_LAYOUTS : SkinnedModel.MOST_BONES_IN_EVERY_RELEASE;
        if (exact.boneCount() <= most) {
            return new SkeletonChoice(exact, version);
        }

        BakedSkeleton best = withLooseAbove.apply(Double.MAX_VALUE);
        if (best.boneCount() > most) {
            throw new AssetException(
                    Rule.BONE_LIMIT_EXCEEDED,
                    where,
                    "the character needs " + best.boneCount() + " bones, and a model of version " + version + " has "
                            + most,
                    portable ? "Use --flax-model 30, which needs Flax 1.10 or later." : "Split the rig.");
        }
        // Search the vertices' errors for the lowest bar that still fits.
        double[] bars = errorsAbove(allowed, recording, weightings);
        int low = 0;
        int high = bars.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            BakedSkeleton trial = withLooseAbove.apply(bars[middle]);
            if (trial.boneCount() <= most) {
                best = trial;
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return new SkeletonChoice(best, version);
    }

    private static double[] errorsAbove(double allowed, Recording recording, List<Weighting> weightings) {
        return recording.pieces().stream()
                .flatMapToDouble(piece -> IntStream.range(0, piece.vertexCount())
                        .mapToDouble(vertex ->
                                weightings.get(piece.index()).choice(vertex).error()))
                .filter(error -> error > allowed && Double.isFinite(error))
                .sorted()
                .toArray();
    }
}
