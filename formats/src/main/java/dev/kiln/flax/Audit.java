package dev.kiln.flax;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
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
final class Audit {
    private static final int VERTICES_LISTED = 8;

    private final Recording recording;
    private final List<Layer> layers;
    private final double tolerance;
    private final SkinnedModel model;
    private final List<StoredLayer> stored;

    /** For each piece, the vertices that are beyond the tolerance at some frame. */
    private final Map<Integer, Map<Integer, Miss>> misses = new TreeMap<>();

    private double worst;

    /** The worst that one vertex does, and where. */
    private record Miss(int vertex, double error, @Nullable Animation animation, float seconds) {}

    /** Measures the bind pose. Throws an {@link AssetException} if the engine would refuse the model. */
    Audit(Recording recording, List<Layer> layers, Source modelFile, double tolerance) {
        this.recording = recording;
        this.layers = layers;
        this.tolerance = tolerance;
        FlaxFile file = readBack(modelFile);
        model = file.content(SkinnedModel.class);
        stored = StoredLayer.of(file, Labels.of(file));
        measure(new NodePoser(model, null), Recording.SETUP, null);
    }

    private static FlaxFile readBack(Source written) {
        return FlaxFile.readSound(written, new Diagnostics());
    }

    void measure(Recording.Take take, Source clipFile) {
        NodePoser poser = new NodePoser(model, readBack(clipFile).content(Clip.class));
        for (int sample = take.start(); sample < take.end(); sample++) {
            boolean lastOfItsFrame = sample + 1 == take.end() || recording.frame(sample + 1) > recording.frame(sample);
            if (lastOfItsFrame) {
                measure(poser, sample, take.animation());
            }
        }
    }

    private void measure(NodePoser poser, int sample, @Nullable Animation animation) {
        Moment moment = recording.samples().get(sample).moment();
        List<Transform> world = poser.pose(moment.frame(), Keyframes.Side.AT);
        for (int index = 0; index < layers.size(); index++) {
            Piece piece = layers.get(index).piece();
            boolean shown = layers.get(index).shown().get(sample);
            if (shown == stored.get(index).isHidden(world::get)) {
                throw new IllegalStateException("\"" + piece.name() + "\" is wrongly switched at " + moment);
            }
            for (int vertex = 0; shown && vertex < piece.vertexCount(); vertex++) {
                Floats wanted = recording.pose(sample).verticesOf(piece);
                Vec3 got = stored.get(index).skin(vertex, world::get);
                double missX = got.x() - piece.coordinate(wanted, vertex, 0);
                double missY = got.y() - piece.coordinate(wanted, vertex, 1);
                double error = Math.sqrt(missX * missX + missY * missY);
                worst = Math.max(worst, error);
                if (error > tolerance) {
                    misses.computeIfAbsent(piece.index(), key -> new TreeMap<>())
                            .merge(
                                    vertex,
                                    new Miss(vertex, error, animation, moment.seconds()),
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
            Piece piece = recording.pieces().get(index);
            Slot slot = rig.slots().get(piece.slot());
            List<Miss> worstFirst = byVertex.values().stream()
                    .sorted(Comparator.comparingDouble(Miss::error).reversed())
                    .toList();
            String problem = "\"" + piece.name() + "\" in slot \"" + slot.name() + "\" has " + worstFirst.size()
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
