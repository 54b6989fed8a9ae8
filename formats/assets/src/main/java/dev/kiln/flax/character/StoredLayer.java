package dev.kiln.flax.character;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.MeshData;
import dev.kiln.flax.content.MeshData.Attribute;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.VertexLayout;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * One labelled run of a model's vertices, decoded as the engine's shader sees them.
 *
 * @param pulls for each vertex, its bones that have any weight
 * @param triangles counted from the run's first vertex
 */
@Internal
public record StoredLayer(
        SourceNames.LayerLabel label, int materialSlot, List<List<Pull>> pulls, Floats uvs, Ints triangles) {
    /** A vertex in the space of a node that moves it. */
    record Pull(int node, Vec3 point, float weight) {}

    /** The layers of a model that was read without errors, back to front. Throws an {@link AssetException}. */
    public static List<StoredLayer> of(FlaxFile file, SourceNames labels) {
        SkinnedModel model = file.content(SkinnedModel.class);
        List<MeshData> meshes =
                model.geometry().isEmpty() ? List.of() : model.geometry().get(0);
        List<Decoder> decoders = IntStream.range(0, meshes.size())
                .mapToObj(index -> new Decoder(file, model, index))
                .toList();
        List<StoredLayer> layers = new ArrayList<>();
        for (SourceNames.LayerLabel label : labels.layers()) {
            if (label.mesh() < 0 || label.mesh() >= decoders.size()) {
                throw SourceNames.damaged(file, "they name a mesh that the model lacks");
            }
            layers.add(decoders.get(label.mesh()).next(label));
        }
        if (layers.isEmpty() || !decoders.stream().allMatch(Decoder::isFinished)) {
            throw SourceNames.damaged(file, "they do not cover the meshes");
        }
        return layers;
    }

    int vertexCount() {
        return pulls.size();
    }

    /** Where the shader puts a vertex, given the world transform of each node. */
    public Vec3 skin(int vertex, IntFunction<NodeTransform> world) {
        Vec3 sum = Vec3.ZERO;
        for (Pull pull : pulls.get(vertex)) {
            Vec3 moved = world.apply(pull.node()).apply(pull.point());
            sum = sum.plus(moved.times(new Vec3(pull.weight(), pull.weight(), pull.weight())));
        }
        return sum;
    }

    /** Whether it is switched off: all its nodes have no scale at all, and its vertices lie on one point. */
    public boolean isHidden(IntFunction<NodeTransform> world) {
        for (int vertex = 0; vertex < vertexCount(); vertex++) {
            for (Pull pull : pulls.get(vertex)) {
                if (!world.apply(pull.node()).scale().isZero()) {
                    return false;
                }
            }
            if (!skin(vertex, world).equals(skin(0, world))) {
                return false;
            }
        }
        return true;
    }

    /** Walks through the vertices and triangles of one mesh. */
    private static final class Decoder {
        private final FlaxFile file;
        private final SkinnedModel model;
        private final int index;
        private final MeshData mesh;
        private final Attribute positions;
        private final Attribute uvs;
        private final Attribute bones;
        private final Attribute weights;
        private int nextVertex;
        private int nextIndex;

        Decoder(FlaxFile file, SkinnedModel model, int index) {
            this.file = file;
            this.model = model;
            this.index = index;
            this.mesh = model.geometry().get(0).get(index);
            Supplier<AssetException> lacking =
                    () -> SourceNames.damaged(file, "mesh " + index + " is not skinned and textured");
            this.positions = mesh.attribute(VertexLayout.POSITION, 3).orElseThrow(lacking);
            this.uvs = mesh.attribute(VertexLayout.UV, 2).orElseThrow(lacking);
            this.bones = mesh.attribute(VertexLayout.BONES, MeshData.INFLUENCES).orElseThrow(lacking);
            this.weights =
                    mesh.attribute(VertexLayout.WEIGHTS, MeshData.INFLUENCES).orElseThrow(lacking);
            if (model.bones().isEmpty()) {
                throw lacking.get();
            }
        }

        boolean isFinished() {
            return nextVertex == mesh.vertexCount()
                    && nextIndex == mesh.indices().size();
        }

        StoredLayer next(SourceNames.LayerLabel label) {
            int first = nextVertex;
            int count = label.vertexCount();
            if (label.firstVertex() != first || count < 1 || count > mesh.vertexCount() - first) {
                throw SourceNames.damaged(file, "\"" + label.attachment() + "\" is not where they say");
            }
            nextVertex += count;
            float[] coordinates = new float[2 * count];
            for (int i = 0; i < coordinates.length; i++) {
                coordinates[i] = uvs.get(first + i / 2, i % 2);
            }
            IntStream.Builder triangles = IntStream.builder();
            while (nextIndex < mesh.indices().size() && isTriangleFrom(first)) {
                for (int corner = 0; corner < 3; corner++) {
                    triangles.add(mesh.indices().get(nextIndex++) - first);
                }
            }
            return new StoredLayer(
                    label,
                    model.lods().get(0).meshes().get(index).materialSlot(),
                    IntStream.range(first, nextVertex).mapToObj(this::pulls).toList(),
                    Floats.of(coordinates),
                    Ints.of(triangles.build().toArray()));
        }

        private boolean isTriangleFrom(int first) {
            return IntStream.range(nextIndex, nextIndex + 3)
                    .map(mesh.indices()::get)
                    .allMatch(vertex -> vertex >= first && vertex < nextVertex);
        }

        private List<Pull> pulls(int vertex) {
            Vec3 position = new Vec3(positions.get(vertex, 0), positions.get(vertex, 1), positions.get(vertex, 2));
            float shortfall = 1;
            for (int i = 0; i < MeshData.INFLUENCES; i++) {
                shortfall -= weights.get(vertex, i);
            }
            List<Pull> pulls = new ArrayList<>();
            for (int i = 0; i < MeshData.INFLUENCES; i++) {
                float weight = weights.get(vertex, i) + (i == 0 ? shortfall : 0);
                if (weight != 0) {
                    SkinnedModel.Joint bone = model.bones().get((int) bones.get(vertex, i));
                    pulls.add(new Pull(bone.node(), bone.toNodeSpace(position), weight));
                }
            }
            return pulls;
        }
    }
}
