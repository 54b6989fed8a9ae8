package dev.kiln.flax.bake;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.bake.PoseRecording.Snapshot;
import dev.kiln.flax.character.SourceNames;
import dev.kiln.flax.character.StoredLayer;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.Keyframes;
import dev.kiln.flax.content.NodePoser;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.geometry.Affine;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads the written files back, skins them as the engine does, and measures each vertex against the source. */
final class BakeVerifier {
    private static final int VERTICES_LISTED = 8;

    /** Fractions of the way between two samples, other than those by which {@link Subdivider} chose them. */
    private static final double[] BETWEEN = {0.36, 0.64};

    private final PoseRecording recording;
    private final List<DepthLayer> layers;
    private final double tolerance;
    private final SkinnedModel model;
    private final List<StoredLayer> stored;

    /** For each mesh, the vertices that are beyond the tolerance at some time. */
    private final Map<Integer, Map<Integer, Miss>> misses = new TreeMap<>();

    private double worst;

    /** The worst that one vertex does, and where. */
    private record Miss(int vertex, double error, @Nullable Animation animation, float seconds) {}

    /** Measures the bind pose. Throws an {@link AssetException} if the engine would refuse the model. */
    BakeVerifier(PoseRecording recording, List<DepthLayer> layers, Source modelFile, double tolerance) {
        this.recording = recording;
        this.layers = layers;
        this.tolerance = tolerance;
        FlaxFile file = FlaxFile.readSound(modelFile, new Diagnostics());
        model = file.content(SkinnedModel.class);
        stored = StoredLayer.of(file, SourceNames.of(file));
        measure(
                new NodePoser(model, null),
                PoseRecording.SETUP,
                new BakeTime(0, 0),
                recording.pose(PoseRecording.SETUP),
                null);
    }

    /** Measures at each sample, and against fresh poses of the source between each two. */
    void measure(PoseRecording.ClipSamples clipSamples, Source clipFile, PoseRecorder source) {
        AnimationClip clip = FlaxFile.readSound(clipFile, new Diagnostics()).content(AnimationClip.class);
        NodePoser poser = new NodePoser(model, clip);
        Animation animation = clipSamples.animation();
        for (int sample = clipSamples.start(); sample < clipSamples.end(); sample++) {
            BakeTime time = recording.samples().get(sample).time();
            BakeTime next = recording
                    .samples()
                    .get(Math.min(sample + 1, clipSamples.end() - 1))
                    .time();
            if (sample + 1 == clipSamples.end() || next.frame() > time.frame()) {
                measure(poser, sample, time, recording.pose(sample), animation);
                for (double fraction : BETWEEN) {
                    BakeTime inner = time.toward(next, fraction);
                    if (inner.isBetween(time, next)) {
                        measure(poser, sample, inner, source.capture(animation, inner.seconds()), animation);
                    }
                }
            }
        }
    }

    /** At a time from that of a sample up to the next. */
    private void measure(NodePoser poser, int sample, BakeTime time, Snapshot pose, @Nullable Animation animation) {
        List<NodeTransform> world = poser.pose(time.frame(), Keyframes.Side.AT);
        for (int index = 0; index < layers.size(); index++) {
            AttachmentMesh mesh = layers.get(index).mesh();
            boolean shown = layers.get(index).shown().get(sample);
            if (shown == stored.get(index).isHidden(world::get)) {
                throw new IllegalStateException("\"" + mesh.name() + "\" is wrongly switched at " + time);
            }
            if (!shown || !pose.shows(mesh)) {
                continue;
            }
            Floats wanted = pose.verticesOf(mesh);
            for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
                Vec3 got = stored.get(index).skin(vertex, world::get);
                double missX = got.x() - mesh.coordinate(wanted, vertex, 0);
                double missY = got.y() - mesh.coordinate(wanted, vertex, 1);
                double error = Affine.length(missX, missY);
                worst = Math.max(worst, error);
                if (error > tolerance) {
                    misses.computeIfAbsent(mesh.index(), key -> new TreeMap<>())
                            .merge(
                                    vertex,
                                    new Miss(vertex, error, animation, time.seconds()),
                                    BinaryOperator.maxBy(Comparator.comparingDouble(Miss::error)));
                }
            }
        }
    }

    double worst() {
        return worst;
    }

    /** One warning for each attachment that has vertices beyond the tolerance. */
    void report(Rig rig, Places places, Diagnostics diagnostics) {
        misses.forEach((index, byVertex) -> {
            AttachmentMesh mesh = recording.meshes().get(index);
            Slot slot = rig.slots().get(mesh.slot());
            List<Miss> worstFirst = byVertex.values().stream()
                    .sorted(Comparator.comparingDouble(Miss::error).reversed())
                    .toList();
            String problem = "\"" + mesh.name() + "\" in slot \"" + slot.name() + "\" has " + worstFirst.size()
                    + (worstFirst.size() == 1 ? " vertex" : " vertices") + " beyond the tolerance of "
                    + Decimals.format(tolerance, 4) + ": " + describe(worstFirst);
            diagnostics.warn(Rule.POSE_ERROR_EXCEEDED, places.of(slot), problem, remedy());
        });
    }

    private static String describe(List<Miss> worstFirst) {
        Miss first = worstFirst.get(0);
        Animation animation = first.animation();
        String when = animation == null
                ? " in the setup pose"
                : " in \"" + animation.name() + "\" at " + Decimals.format(first.seconds(), 3) + " s";
        List<String> listed = worstFirst.stream()
                .limit(VERTICES_LISTED)
                .map(it -> "vertex " + it.vertex() + " by " + Decimals.format(it.error(), 3)
                        + (it.equals(first) ? when : ""))
                .toList();
        return String.join(", ", listed) + (worstFirst.size() > VERTICES_LISTED ? ", and the rest by less" : "");
    }

    private String remedy() {
        boolean outOfBones = model.version() == SkinnedModel.PORTABLE_VERSION
                && model.bones().size() > SkinnedModel.MOST_BONES_BEFORE_LAYOUTS / 2;
        return outOfBones
                ? "Deform keys, shear and more than 4 weights take extra bones; --flax-model 30 has room for them."
                : "Raise --tolerance: the engine's bones or its single precision do not reach this one.";
    }
}
