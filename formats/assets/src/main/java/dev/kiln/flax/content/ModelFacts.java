package dev.kiln.flax.content;

import dev.kiln.flax.content.SkinnedModel.MeshHeader;
import dev.kiln.flax.math.Vec3;
import dev.kiln.json.JsonText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a skinned model. */
final class ModelFacts {
    private static final int NODES_SHOWN = 4;

    private ModelFacts() {}

    static Map<String, @Nullable Object> of(SkinnedModel model) {
        List<MeshHeader> meshes =
                model.lods().isEmpty() ? List.of() : model.lods().get(0).meshes();
        List<MeshData> geometry =
                model.geometry().isEmpty() ? List.of() : model.geometry().get(0);
        Map<String, @Nullable Object> facts = new LinkedHashMap<>();
        putChunkVersion("headerVersion", model, facts);
        facts.putAll(JsonText.object(
                "minScreenSize", model.minScreenSize(),
                "materialSlots",
                        model.materialSlots().stream().map(ModelFacts::slot).toList(),
                "nodeCount", model.nodes().size(),
                "boneCount", model.bones().size(),
                "lodCount", model.lods().size(),
                "meshCount", meshes.size(),
                "vertexCount",
                        geometry.stream().mapToLong(MeshData::vertexCount).sum(),
                "triangleCount",
                        geometry.stream().mapToLong(MeshData::triangleCount).sum(),
                "memoryBytes", memoryBytes(model),
                "blendShapeNames", shapeNames(meshes),
                "retargetCount", model.retargets().size(),
                "boundingBox", boundingBox(meshes),
                "firstNodes",
                        model.nodes().stream()
                                .limit(NODES_SHOWN)
                                .map(ModelFacts::node)
                                .toList(),
                "firstBone", model.bones().isEmpty() ? null : bone(model.bones().get(0)),
                "lods",
                        IntStream.range(0, model.lods().size())
                                .mapToObj(lod -> lod(model, lod))
                                .toList()));
        return facts;
    }

    private static void putChunkVersion(String key, SkinnedModel model, Map<String, @Nullable Object> facts) {
        if (SkinnedModel.chunkVersion(model.version()) > 0) {
            facts.put(key, SkinnedModel.chunkVersion(model.version()));
        }
    }

    /** The vertex and index buffers of all LODs. */
    private static long memoryBytes(SkinnedModel model) {
        long bytes = 0;
        for (List<MeshData> lod : model.geometry()) {
            for (MeshData mesh : lod) {
                bytes += (long) mesh.indices().size() * mesh.indexBytes();
                bytes += mesh.buffers().stream()
                        .mapToLong(it -> it.data().size())
                        .sum();
            }
        }
        return bytes;
    }

    private static List<String> shapeNames(List<MeshHeader> meshes) {
        return meshes.stream()
                .flatMap(mesh -> mesh.shapes().stream())
                .map(SkinnedModel.BlendShape::name)
                .distinct()
                .toList();
    }

    private static Map<String, @Nullable Object> boundingBox(List<MeshHeader> meshes) {
        Vec3 min = meshes.stream().map(MeshHeader::min).reduce(Vec3::min).orElse(Vec3.ZERO);
        Vec3 max = meshes.stream().map(MeshHeader::max).reduce(Vec3::max).orElse(Vec3.ZERO);
        return JsonText.object("min", min.toArray(), "max", max.toArray());
    }

    private static Map<String, @Nullable Object> slot(SkinnedModel.MaterialSlot slot) {
        return JsonText.object(
                "materialId", slot.material().toString(), "shadowsMode", slot.shadows(), "name", slot.name());
    }

    private static Map<String, @Nullable Object> node(SkinnedModel.Node node) {
        return JsonText.object(
                "name", node.name(),
                "parent", node.parent(),
                "position", node.local().position().toArray(),
                "rotation", node.local().rotation().toArray(),
                "scale", node.local().scale().toArray());
    }

    private static Map<String, @Nullable Object> bone(SkinnedModel.Joint bone) {
        return JsonText.object(
                "parent",
                bone.parent(),
                "node",
                bone.node(),
                "offsetMatrix",
                bone.offset().toArray());
    }

    private static Map<String, @Nullable Object> lod(SkinnedModel model, int index) {
        SkinnedModel.Lod lod = model.lods().get(index);
        List<MeshData> geometry = model.geometry().get(index);
        List<Map<String, @Nullable Object>> meshes = IntStream.range(0, geometry.size())
                .mapToObj(mesh -> mesh(lod.meshes().get(mesh), geometry.get(mesh), model.version()))
                .toList();
        Map<String, @Nullable Object> facts = JsonText.object("screenSize", lod.screenSize(), "meshes", meshes);
        putChunkVersion("meshVersion", model, facts);
        return facts;
    }

    private static Map<String, @Nullable Object> mesh(MeshHeader header, MeshData data, int version) {
        List<Map<String, @Nullable Object>> shapes = IntStream.range(
                        0, data.shapes().size())
                .mapToObj(i -> shape(header.shapes().get(i), data.shapes().get(i)))
                .toList();
        Map<String, @Nullable Object> facts = JsonText.object(
                "materialSlot", header.materialSlot(),
                "boxMin", header.min().toArray(),
                "boxMax", header.max().toArray(),
                "sphere", header.sphere().toArray(),
                "blendShapes", shapes,
                "vertices", data.vertexCount(),
                "triangles", data.triangleCount());
        List<VertexLayout> layouts =
                data.buffers().stream().map(MeshData.Buffer::layout).toList();
        if (version == SkinnedModel.LAYOUT_VERSION) {
            facts.put(
                    "vertexLayouts",
                    layouts.stream()
                            .map(layout -> layout.elements().stream()
                                    .map(ModelFacts::element)
                                    .toList())
                            .toList());
        }
        facts.put("vertexStrides", layouts.stream().map(VertexLayout::stride).toList());
        facts.put("indexBits", 8 * data.indexBytes());
        data.attribute(VertexLayout.POSITION, 3)
                .ifPresent(position -> facts.put(
                        "firstVertexPosition",
                        new float[] {position.get(0, 0), position.get(0, 1), position.get(0, 2)}));
        facts.put("firstTriangle", data.indices().stream().limit(3).toArray());
        return facts;
    }

    private static Map<String, @Nullable Object> element(VertexLayout.Element element) {
        return JsonText.object(
                "type", element.meaning(),
                "slot", element.slot(),
                "offset", element.offset(),
                "perInstance", element.perInstance(),
                "format", element.format());
    }

    private static Map<String, @Nullable Object> shape(SkinnedModel.BlendShape shape, MeshData.ShapeData data) {
        return JsonText.object(
                "name", shape.name(),
                "weight", shape.weight(),
                "useNormals", data.usesNormals(),
                "minVertex", Integer.toUnsignedLong(data.lowestVertex()),
                "maxVertex", Integer.toUnsignedLong(data.highestVertex()),
                "vertices", data.deltas().size() / MeshData.ShapeData.DELTA_BYTES);
    }
}
