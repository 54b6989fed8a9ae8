package dev.kiln.flax.content;

import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.content.MeshData.Attribute;
import dev.kiln.flax.content.MeshData.ShapeData;
import dev.kiln.io.Decimals;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads and checks one mesh of a LOD's chunk. Of each kind of fault it reports the mesh's first. */
final class MeshReader {
    private static final int MOST_BUFFERS = 3;
    private static final int MOST_ELEMENTS = 64;

    /** Four weights of 8 bits, each rounded down, may fall short of 1 by 4/255. */
    private static final float WEIGHT_SLACK = 0.02f;

    private final FlaxInput in;
    private final SkinnedModel model;
    private final String name;
    private final List<Integer> bufferStarts = new ArrayList<>();

    private MeshReader(FlaxInput in, SkinnedModel model, String name) {
        this.in = in;
        this.model = model;
        this.name = name;
    }

    static List<MeshData> readLod(FlaxInput in, SkinnedModel model, int lod) {
        ModelReader.readChunkVersion(in, model.version());
        List<MeshData> meshes = new ArrayList<>();
        for (SkinnedModel.MeshHeader header : model.lods().get(lod).meshes()) {
            String name = "mesh " + meshes.size() + " of LOD " + lod;
            meshes.add(new MeshReader(in, model, name).read(header.shapes().size()));
        }
        in.expectEnd("LOD " + lod);
        return meshes;
    }

    private MeshData read(int shapeCount) {
        int start = in.position();
        long vertices = in.u32();
        long triangles = in.u32();
        if (vertices == 0 || triangles == 0) {
            String missing = vertices == 0 ? " has no vertices" : " has no triangles";
            throw in.stop(Rule.MESH_INVALID, vertices == 0 ? start : start + 4, name + missing, FileFaults.DAMAGED);
        }
        boolean hasLayouts = model.version() == SkinnedModel.LAYOUT_VERSION;
        List<ShapeData> shapes = hasLayouts ? List.of() : readShapes(shapeCount, vertices);
        List<MeshData.Buffer> buffers = new ArrayList<>();
        for (VertexLayout layout : hasLayouts ? readLayouts() : List.of(VertexLayout.FIXED)) {
            in.fitting(vertices, layout.stride(), start, "vertices of " + name);
            bufferStarts.add(in.position());
            buffers.add(new MeshData.Buffer(layout, in.view(vertices * layout.stride())));
        }
        Ints indices = readIndices(triangles, vertices, start + 4);
        if (hasLayouts) {
            shapes = readShapes(shapeCount, vertices);
        }
        MeshData mesh = new MeshData((int) vertices, buffers, indices, shapes);
        checkVertices(mesh, start);
        return mesh;
    }

    private List<VertexLayout> readLayouts() {
        int count = in.u8();
        if (count == 0 || count > MOST_BUFFERS) {
            String problem = name + " has " + count + " vertex buffers, and the engine takes 1 to " + MOST_BUFFERS;
            throw in.stop(Rule.MESH_INVALID, in.position() - 1, problem, FileFaults.DAMAGED);
        }
        return in.repeat(count, this::readLayout);
    }

    private VertexLayout readLayout() {
        int count = in.count(8, "vertex elements");
        if (count == 0 || count > MOST_ELEMENTS) {
            String problem = "a vertex layout of " + name + " has " + count + " elements";
            throw in.stop(Rule.MESH_INVALID, in.position() - 4, problem, FileFaults.DAMAGED);
        }
        return new VertexLayout(in.repeat(count, this::readElement));
    }

    private VertexLayout.Element readElement() {
        VertexLayout.Element element = new VertexLayout.Element(in.u8(), in.u8(), in.u8(), in.u8(), in.i32());
        if (PixelFormat.bytesEach(element.format()) == 0) {
            String problem = "a vertex element of " + name + " has the unknown format " + element.format();
            throw in.stop(Rule.MESH_INVALID, in.position() - 4, problem, FileFaults.DAMAGED);
        }
        return element;
    }

    private Ints readIndices(long triangles, long vertices, int countPosition) {
        int indexBytes = 3 * triangles <= MeshData.MOST_SHORT_INDICES ? 2 : 4;
        int[] indices = new int[3 * in.fitting(triangles, 3 * indexBytes, countPosition, "triangles of " + name)];
        boolean inRange = true;
        for (int i = 0; i < indices.length; i++) {
            indices[i] = indexBytes == 2 ? in.u16() : in.i32();
            inRange = inRange && checkVertex(indices[i], vertices, in.position() - indexBytes, "a triangle");
        }
        return Ints.of(indices);
    }

    private boolean checkVertex(int index, long vertices, int position, String user) {
        long vertex = Integer.toUnsignedLong(index);
        if (vertex >= vertices) {
            String problem = user + " of " + name + " uses vertex " + vertex + ", and there are " + vertices;
            in.report(Rule.INDEX_OUT_OF_RANGE, position, problem, FileFaults.DAMAGED);
        }
        return vertex < vertices;
    }

    private List<ShapeData> readShapes(int expected, long vertices) {
        int count = in.u16();
        if (count != expected) {
            String problem = name + " has " + Decimals.count(count, "blend shape") + ", but chunk 0 lists " + expected;
            throw in.stop(Rule.MESH_INVALID, in.position() - 2, problem, FileFaults.DAMAGED);
        }
        return in.repeat(count, () -> readShape(vertices));
    }

    private ShapeData readShape(long vertices) {
        boolean usesNormals = in.bool();
        int lowest = in.i32();
        int highest = in.i32();
        int count = in.count(ShapeData.DELTA_BYTES, "blend shape vertices");
        int start = in.position();
        String what = "a blend shape of " + name;
        // The range of a shape that moves nothing is left as the importer's search began it.
        boolean inRange = count > 0 && checkVertex(highest, vertices, start - 8, "a blend shape");
        for (int i = 0; i < count; i++) {
            in.floats(3, what);
            if (usesNormals) {
                in.floats(3, what);
            } else {
                in.skip(12);
            }
            int vertex = in.i32();
            inRange = inRange && checkVertex(vertex, vertices, in.position() - 4, "a blend shape");
        }
        return new ShapeData(usesNormals, lowest, highest, in.since(start));
    }

    private void checkVertices(MeshData mesh, int start) {
        Optional<Attribute> positions = mesh.attribute(VertexLayout.POSITION, 3);
        if (positions.isEmpty()) {
            in.report(Rule.MESH_INVALID, start, "the vertices of " + name + " have no position", FileFaults.DAMAGED);
        }
        positions.ifPresent(it -> checkFinite(mesh, it, 3, "position"));
        mesh.attribute(VertexLayout.UV, 2).ifPresent(it -> checkFinite(mesh, it, 2, "texture coordinate"));
        mesh.attribute(VertexLayout.WEIGHTS, MeshData.INFLUENCES).ifPresent(weights -> {
            checkFinite(mesh, weights, MeshData.INFLUENCES, "weight");
            checkWeightSums(mesh, weights);
            mesh.attribute(VertexLayout.BONES, MeshData.INFLUENCES).ifPresent(it -> checkBones(mesh, it, weights));
        });
    }

    private void checkFinite(MeshData mesh, Attribute attribute, int components, String field) {
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            for (int component = 0; component < components; component++) {
                float value = attribute.get(vertex, component);
                if (!Float.isFinite(value)) {
                    report(
                            Rule.VALUE_NOT_FINITE,
                            attribute,
                            vertex,
                            "has " + value + " as a " + field,
                            FileFaults.DAMAGED);
                    return;
                }
            }
        }
    }

    private void checkWeightSums(MeshData mesh, Attribute weights) {
        for (int vertex = 0; vertex < mesh.vertexCount(); vertex++) {
            float sum = 0;
            for (int i = 0; i < MeshData.INFLUENCES; i++) {
                sum += weights.get(vertex, i);
            }
            if (Float.isFinite(sum) && Math.abs(sum - 1) > WEIGHT_SLACK) {
                report(
                        Rule.WEIGHTS_NOT_NORMALIZED,
                        weights,
                        vertex,
                        "has weights that sum to " + Decimals.format(sum, 3),
                        "The engine gives the rest to its first bone; normalise them in the source.");
                return;
            }
        }
    }

    private void checkBones(MeshData mesh, Attribute bones, Attribute weights) {
        int boneCount = model.bones().size();
        for (int vertex = 0; vertex < mesh.vertexCount() && boneCount > 0; vertex++) {
            for (int i = 0; i < MeshData.INFLUENCES; i++) {
                float bone = bones.get(vertex, i);
                boolean used = i == 0 || weights.get(vertex, i) != 0;
                if (used && !(bone >= 0 && bone < boneCount)) {
                    String problem = "uses bone " + Decimals.format(bone, 0) + ", and there are " + boneCount;
                    report(Rule.INDEX_OUT_OF_RANGE, bones, vertex, problem, FileFaults.DAMAGED);
                    return;
                }
            }
        }
    }

    private void report(Rule rule, Attribute attribute, int vertex, String problem, String remedy) {
        int position = bufferStarts.get(attribute.buffer()) + attribute.position(vertex);
        in.report(rule, position, "vertex " + vertex + " of " + name + " " + problem, remedy);
    }
}
