package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.TextMask;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes the chunks of a SkinnedModel in the layout of its version. */
@Internal
public final class ModelWriter {
    private ModelWriter() {}

    /** The chunks by their slot. */
    public static Map<Integer, ByteSlice> write(SkinnedModel model) {
        Map<Integer, ByteSlice> chunks = new TreeMap<>();
        chunks.put(0, header(model));
        for (List<MeshData> lod : model.geometry()) {
            FlaxOutput out = startChunk(model);
            lod.forEach(mesh -> writeMesh(mesh, model.version() == SkinnedModel.LAYOUT_VERSION, out));
            chunks.put(chunks.size(), out.toBytes());
        }
        return chunks;
    }

    private static FlaxOutput startChunk(SkinnedModel model) {
        int chunkVersion = SkinnedModel.chunkVersion(model.version());
        return chunkVersion == 0 ? new FlaxOutput() : new FlaxOutput().u8(chunkVersion);
    }

    private static ByteSlice header(SkinnedModel model) {
        FlaxOutput out = startChunk(model).floats(model.minScreenSize());
        out.i32(model.materialSlots().size());
        for (SkinnedModel.MaterialSlot slot : model.materialSlots()) {
            out.guid(slot.material()).u8(slot.shadows()).text16(slot.name(), TextMask.MATERIAL_SLOT);
        }
        out.u8(model.lods().size());
        for (SkinnedModel.Lod lod : model.lods()) {
            out.floats(lod.screenSize()).u16(lod.meshes().size());
            lod.meshes().forEach(mesh -> writeMeshHeader(mesh, out));
        }
        out.i32(model.nodes().size());
        for (SkinnedModel.Node node : model.nodes()) {
            out.i32(node.parent()).transform(node.local()).text16(node.name(), TextMask.NODE);
        }
        out.i32(model.bones().size());
        for (SkinnedModel.Joint bone : model.bones()) {
            out.i32(bone.parent()).i32(bone.node()).transform(bone.local());
            out.floats(bone.offset().toArray());
        }
        if (model.version() >= 5) {
            out.list(model.retargets(), retarget -> writeRetarget(retarget, out));
        }
        return out.toBytes();
    }

    private static void writeMeshHeader(SkinnedModel.MeshHeader mesh, FlaxOutput out) {
        out.i32(mesh.materialSlot()).vec3(mesh.min()).vec3(mesh.max());
        out.floats(mesh.sphere().toArray()).u16(mesh.shapes().size());
        for (SkinnedModel.BlendShape shape : mesh.shapes()) {
            out.text16(shape.name(), TextMask.BLEND_SHAPE).floats(shape.weight());
        }
    }

    private static void writeRetarget(SkinnedModel.Retarget retarget, FlaxOutput out) {
        out.guid(retarget.source())
                .guid(retarget.skeleton())
                .i32(retarget.nodes().size());
        for (SkinnedModel.NamePair pair : retarget.nodes()) {
            out.text16(pair.from(), TextMask.PLAIN).text16(pair.to(), TextMask.PLAIN);
        }
    }

    private static void writeMesh(MeshData mesh, boolean hasLayouts, FlaxOutput out) {
        out.i32(mesh.vertexCount()).i32(mesh.triangleCount());
        if (hasLayouts) {
            out.u8(mesh.buffers().size());
            mesh.buffers().forEach(buffer -> writeLayout(buffer.layout(), out));
        } else {
            writeShapes(mesh, out);
        }
        mesh.buffers().forEach(buffer -> out.bytes(buffer.data()));
        mesh.indices().stream().forEach(mesh.indexBytes() == 2 ? out::u16 : out::i32);
        if (hasLayouts) {
            writeShapes(mesh, out);
        }
    }

    private static void writeLayout(VertexLayout layout, FlaxOutput out) {
        out.i32(layout.elements().size());
        for (VertexLayout.Element element : layout.elements()) {
            out.u8(element.meaning()).u8(element.slot()).u8(element.offset());
            out.u8(element.perInstance()).i32(element.format());
        }
    }

    private static void writeShapes(MeshData mesh, FlaxOutput out) {
        out.u16(mesh.shapes().size());
        for (MeshData.ShapeData shape : mesh.shapes()) {
            out.bool(shape.usesNormals()).i32(shape.lowestVertex()).i32(shape.highestVertex());
            out.i32(shape.deltas().size() / MeshData.ShapeData.DELTA_BYTES).bytes(shape.deltas());
        }
    }
}
