package dev.kiln.flax.bake;

import dev.kiln.flax.bake.BakedSkeleton.SkinnedVertex;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.content.MeshData;
import dev.kiln.flax.content.PixelFormat;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.content.VertexLayout;
import dev.kiln.flax.math.Half;
import dev.kiln.flax.math.Vec3;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The layers that share a texture and a blend mode, which become one mesh. */
final class MeshRun {
    /** (0, 0, -1) and (1, 0, 0), with 10 bits a component from -1 to 1: the character faces a camera at -z. */
    private static final int NORMAL = 512 | 512 << 10;

    private static final int TANGENT = 1023 | 512 << 10 | 512 << 20;

    final MaterialKey material;
    private final VertexLayout layout;
    private final boolean halfUvs;
    private final boolean shortBones;
    private final FlaxOutput vertices = new FlaxOutput();
    private final IntStream.Builder indices = IntStream.builder();
    private int vertexCount;
    private Vec3 min = new Vec3(Float.MAX_VALUE, Float.MAX_VALUE, 0);
    private Vec3 max = new Vec3(-Float.MAX_VALUE, -Float.MAX_VALUE, 0);

    /** What decides a mesh's material. */
    record MaterialKey(int sheet, Blend blend) {}

    MeshRun(MaterialKey material, int modelVersion, int boneCount) {
        this.material = material;
        this.halfUvs = modelVersion != SkinnedModel.LAYOUT_VERSION;
        this.shortBones = boneCount > SkinnedModel.MOST_BONES_BEFORE_LAYOUTS;
        this.layout = VertexLayout.skinned(
                halfUvs ? PixelFormat.HALF_2 : PixelFormat.FLOAT_2,
                shortBones ? PixelFormat.UINT16_4 : PixelFormat.UINT8_4,
                PixelFormat.HALF_4);
    }

    int vertexCount() {
        return vertexCount;
    }

    /** Puts a mesh in front of those added before. */
    void add(AttachmentMesh mesh, List<SkinnedVertex> skinned, Affine pageToSheet) {
        for (int vertex = 0; vertex < skinned.size(); vertex++) {
            float u = mesh.uvs().get(2 * vertex);
            float v = mesh.uvs().get(2 * vertex + 1);
            writeVertex(skinned.get(vertex), (float) pageToSheet.mapX(u, v), (float) pageToSheet.mapY(u, v));
        }
        for (int i = 0; i < mesh.triangles().size(); i += 3) {
            int a = mesh.triangles().get(i);
            int b = mesh.triangles().get(i + 1);
            int c = mesh.triangles().get(i + 2);
            boolean front = isClockwise(skinned.get(a), skinned.get(b), skinned.get(c));
            indices.add(vertexCount + a).add(vertexCount + (front ? b : c)).add(vertexCount + (front ? c : b));
        }
        vertexCount += skinned.size();
    }

    private static boolean isClockwise(SkinnedVertex a, SkinnedVertex b, SkinnedVertex c) {
        return (b.x() - a.x()) * (c.y() - a.y()) <= (b.y() - a.y()) * (c.x() - a.x());
    }

    private void writeVertex(SkinnedVertex vertex, float u, float v) {
        cover(vertex.x(), vertex.y());
        vertices.floats(vertex.x(), vertex.y(), 0);
        if (halfUvs) {
            vertices.u16(Half.fromFloat(u)).u16(Half.fromFloat(v));
        } else {
            vertices.floats(u, v);
        }
        vertices.i32(NORMAL).i32(TANGENT);
        IntConsumer writeBone = shortBones ? vertices::u16 : vertices::u8;
        Arrays.stream(Arrays.copyOf(vertex.bones().toArray(), MeshData.INFLUENCES))
                .forEach(writeBone);
        for (float weight : Arrays.copyOf(vertex.weights().toArray(), MeshData.INFLUENCES)) {
            vertices.u16(Half.fromFloat(weight));
        }
    }

    /** Widens the bounds to posed vertices, so that the engine does not cull a character that has reached out. */
    void cover(Floats posed) {
        for (int i = 0; i < posed.size(); i += 2) {
            cover(posed.get(i), posed.get(i + 1));
        }
    }

    private void cover(float x, float y) {
        min = min.min(new Vec3(x, y, 0));
        max = max.max(new Vec3(x, y, 0));
    }

    SkinnedModel.MeshHeader header(int materialSlot) {
        Vec3 centre = min.toward(max, 0.5f);
        float radius = (float) StrictMath.hypot(max.x() - centre.x(), max.y() - centre.y());
        return new SkinnedModel.MeshHeader(
                materialSlot, min, max, Floats.of(centre.x(), centre.y(), 0, radius), List.of());
    }

    /** Ends the run. */
    MeshData finish() {
        int[] all = indices.build().toArray();
        if (vertexCount > MeshData.MOST_SHORT_INDICES && all.length <= MeshData.MOST_SHORT_INDICES) {
            // Only the number of indices makes them 32 bits wide, so triangles with no area make up the number.
            int used = all.length;
            all = Arrays.copyOf(all, MeshData.MOST_SHORT_INDICES + 3);
            Arrays.fill(all, used, all.length, vertexCount - 1);
        }
        return new MeshData(
                vertexCount, List.of(new MeshData.Buffer(layout, vertices.toBytes())), Ints.of(all), List.of());
    }
}
