package dev.kiln.flax.bake;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.rig.Rig;
import java.util.List;
import java.util.stream.IntStream;

/** Makes skeletons for the layers of a recording, within the bones that a model's version has. */
final class SkeletonPlanner {
    /** The share of the tolerance that skinning may use. Dropping keys gets all that it leaves. */
    private static final double SKINNING_SHARE = 0.5;

    private final Rig rig;
    private final PoseRecording recording;
    private final double allowed;
    private final List<VertexWeights> weightings;

    SkeletonPlanner(Rig rig, PoseRecording recording, double tolerance) {
        this.rig = rig;
        this.recording = recording;
        this.allowed = SKINNING_SHARE * tolerance;
        this.weightings = recording.meshes().stream()
                .map(mesh -> new VertexWeights(mesh, recording, allowed))
                .toList();
    }

    /** With a bone for each vertex that weights leave too far off, however many that takes. */
    BakedSkeleton exact(List<DepthLayer> layers) {
        return withOwnBonesAbove(allowed, layers);
    }

    /** As {@link #exact}; but if the version has too few bones for that, the worst vertices get those that are left. */
    BakedSkeleton within(int version, List<DepthLayer> layers, Location where) {
        boolean portable = version == SkinnedModel.PORTABLE_VERSION;
        int most = portable ? SkinnedModel.MOST_BONES_BEFORE_LAYOUTS : SkinnedModel.MOST_BONES_IN_EVERY_RELEASE;
        BakedSkeleton best = exact(layers);
        if (best.boneCount() <= most) {
            return best;
        }
        best = withOwnBonesAbove(Double.MAX_VALUE, layers);
        if (best.boneCount() > most) {
            throw new AssetException(
                    Rule.BONE_LIMIT_EXCEEDED,
                    where,
                    "the character needs " + best.boneCount() + " bones, and a model of version " + version + " has "
                            + most,
                    portable ? "Use --flax-model 30, which needs Flax 1.10 or later." : "Split the rig.");
        }
        // Search the vertices' errors for the lowest threshold that still fits.
        double[] thresholds = errorsOverAllowed();
        int low = 0;
        int high = thresholds.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            BakedSkeleton trial = withOwnBonesAbove(thresholds[middle], layers);
            if (trial.boneCount() <= most) {
                best = trial;
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return best;
    }

    private BakedSkeleton withOwnBonesAbove(double error, List<DepthLayer> layers) {
        return new BakedSkeleton(rig, recording, layers, weightings, allowed, error);
    }

    private double[] errorsOverAllowed() {
        return recording.meshes().stream()
                .flatMapToDouble(mesh -> IntStream.range(0, mesh.vertexCount())
                        .mapToDouble(vertex ->
                                weightings.get(mesh.index()).choice(vertex).error()))
                .filter(error -> error > allowed && Double.isFinite(error))
                .sorted()
                .toArray();
    }
}
