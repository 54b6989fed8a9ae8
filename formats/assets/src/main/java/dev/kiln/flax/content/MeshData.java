package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.rig.Ints;
import java.util.List;
import java.util.Optional;

/**
 * The geometry of one mesh in one LOD.
 *
 * @param shapes one for each blend shape that the model's header lists for the mesh
 */
@Internal
public record MeshData(int vertexCount, List<Buffer> buffers, Ints indices, List<ShapeData> shapes) {
    public static final int INFLUENCES = 4;

    /** Indices take 16 bits when there are at most this many of them, however many vertices there are. */
    public static final int MOST_SHORT_INDICES = 65_535;

    /** Some of the fields of every vertex. */
    public record Buffer(VertexLayout layout, ByteSlice data) {}

    /**
     * The vertices that a blend shape moves.
     *
     * @param deltas for each, a position delta, a normal delta and the vertex's index
     */
    public record ShapeData(boolean usesNormals, int lowestVertex, int highestVertex, ByteSlice deltas) {
        static final int DELTA_BYTES = 28;
    }

    /** One field of every vertex. */
    public record Attribute(int buffer, ByteSlice data, int offset, int stride, int format) {
        public float get(int vertex, int component) {
            return PixelFormat.component(format, data, position(vertex), component);
        }

        /** Within its buffer. */
        int position(int vertex) {
            return vertex * stride + offset;
        }
    }

    int triangleCount() {
        return indices.size() / 3;
    }

    int indexBytes() {
        return indices.size() <= MOST_SHORT_INDICES ? 2 : 4;
    }

    /** The field with a meaning, if Kiln can decode that many components of it. */
    public Optional<Attribute> attribute(int meaning, int components) {
        for (int buffer = 0; buffer < buffers.size(); buffer++) {
            VertexLayout layout = buffers.get(buffer).layout();
            for (int i = 0; i < layout.elements().size(); i++) {
                VertexLayout.Element element = layout.elements().get(i);
                if (element.meaning() == meaning && PixelFormat.components(element.format()) >= components) {
                    return Optional.of(new Attribute(
                            buffer, buffers.get(buffer).data(), layout.offsetOf(i), layout.stride(), element.format()));
                }
            }
        }
        return Optional.empty();
    }
}
