package dev.kiln.pose;

import dev.kiln.rig.Blend;
import java.util.Arrays;

/**
 * Textured triangles, already clipped, to be drawn in order with no depth test and no culling. The arrays are the
 * list's own and may be longer than what is in use.
 */
public final class DrawList {
    /** Floats for each vertex. */
    public static final int STRIDE = 11;
    /** Where x, y lie in a vertex: world units, y up. */
    public static final int POSITION = 0;
    /** Where u, v lie in a vertex: 0 to 1 over the page, v down. */
    public static final int UV = 2;
    /** Where the tint lies in a vertex: straight r, g, b, a. It is the same for the three vertices of a triangle. */
    public static final int COLOR = 4;
    /** Where the r, g, b that black is tinted to lie in a vertex. */
    public static final int DARK = 8;

    private float[] vertices = new float[64 * STRIDE];
    private int[] indices = new int[96];
    private int[] pages = new int[4];
    private Blend[] blends = new Blend[4];
    private int[] starts = new int[4];
    /** See {@link #endOfSlot}. */
    int[] slotEnds = {};

    private int vertexCount;
    private int indexCount;
    private int batchCount;
    private final float[] tint = new float[STRIDE - COLOR];

    public float[] vertices() {
        return vertices;
    }

    public int vertexCount() {
        return vertexCount;
    }

    /** Three vertex numbers for each triangle. */
    public int[] indices() {
        return indices;
    }

    public int indexCount() {
        return indexCount;
    }

    /** How many runs of triangles share a page and a blend mode: one draw call each. */
    public int batchCount() {
        return batchCount;
    }

    /** The batch's page in the atlas. */
    public int page(int batch) {
        return pages[batch];
    }

    public Blend blend(int batch) {
        return blends[batch];
    }

    /** The batch's first place in {@link #indices}. */
    public int start(int batch) {
        return starts[batch];
    }

    /** The place in {@link #indices} after the batch's last. */
    public int end(int batch) {
        return batch + 1 < batchCount ? starts[batch + 1] : indexCount;
    }

    /**
     * The place in {@link #indices} after a slot's triangles, whether or not it has any. To draw something just in
     * front of the slot, draw the batches up to here, then that, then the rest.
     */
    public int endOfSlot(int slot) {
        return slotEnds[slot];
    }

    /** A list that stays as it is when this one is filled again. */
    public DrawList copy() {
        DrawList copy = new DrawList();
        copy.vertices = Arrays.copyOf(vertices, vertexCount * STRIDE);
        copy.indices = Arrays.copyOf(indices, indexCount);
        copy.pages = pages.clone();
        copy.blends = blends.clone();
        copy.starts = starts.clone();
        copy.slotEnds = slotEnds.clone();
        copy.vertexCount = vertexCount;
        copy.indexCount = indexCount;
        copy.batchCount = batchCount;
        return copy;
    }

    public void clear() {
        vertexCount = 0;
        indexCount = 0;
        batchCount = 0;
    }

    /** Sets the page and blend mode of the triangles added next. */
    public void use(int page, Blend blend) {
        finish();
        if (batchCount > 0 && pages[batchCount - 1] == page && blends[batchCount - 1] == blend) {
            return;
        }
        if (batchCount == pages.length) {
            pages = Arrays.copyOf(pages, 2 * batchCount);
            blends = Arrays.copyOf(blends, 2 * batchCount);
            starts = Arrays.copyOf(starts, 2 * batchCount);
        }
        pages[batchCount] = page;
        blends[batchCount] = blend;
        starts[batchCount++] = indexCount;
    }

    /** Sets the colours of the vertices added next: r, g, b, a of the tint, then r, g, b of the dark colour. */
    public void tint(float[] colors) {
        SolverMath.copy(colors, 0, tint, 0, tint.length);
    }

    /** Returns the new vertex's number. */
    public int addVertex(float x, float y, float u, float v) {
        int at = vertexCount * STRIDE;
        if (at + STRIDE > vertices.length) {
            vertices = Arrays.copyOf(vertices, 2 * (at + STRIDE));
        }
        vertices[at + POSITION] = x;
        vertices[at + POSITION + 1] = y;
        vertices[at + UV] = u;
        vertices[at + UV + 1] = v;
        SolverMath.copy(tint, 0, vertices, at + COLOR, tint.length);
        return vertexCount++;
    }

    /** Adds a vertex for each u, v, and triangles that number those vertices from 0. */
    void addMesh(float[] positions, float[] uvs, int[] triangles) {
        int end = (vertexCount + uvs.length / 2) * STRIDE;
        float[] out = end > vertices.length ? Arrays.copyOf(vertices, 2 * end) : vertices;
        float red = tint[0];
        float green = tint[1];
        float blue = tint[2];
        float alpha = tint[3];
        float darkRed = tint[4];
        float darkGreen = tint[5];
        float darkBlue = tint[6];
        for (int at = vertexCount * STRIDE, i = 0; at < end; at += STRIDE, i += 2) {
            out[at] = positions[i];
            out[at + 1] = positions[i + 1];
            out[at + UV] = uvs[i];
            out[at + UV + 1] = uvs[i + 1];
            out[at + COLOR] = red;
            out[at + COLOR + 1] = green;
            out[at + COLOR + 2] = blue;
            out[at + COLOR + 3] = alpha;
            out[at + DARK] = darkRed;
            out[at + DARK + 1] = darkGreen;
            out[at + DARK + 2] = darkBlue;
        }
        vertices = out;
        int start = indexCount;
        int first = vertexCount;
        indexCount += triangles.length;
        vertexCount = end / STRIDE;
        int[] corners = indexCount > indices.length ? Arrays.copyOf(indices, 2 * indexCount) : indices;
        for (int i = 0; i < triangles.length; i++) {
            corners[start + i] = first + triangles[i];
        }
        indices = corners;
    }

    public void addTriangle(int first, int second, int third) {
        if (indexCount + 3 > indices.length) {
            indices = Arrays.copyOf(indices, 2 * (indexCount + 3));
        }
        indices[indexCount++] = first;
        indices[indexCount++] = second;
        indices[indexCount++] = third;
    }

    /** Drops a last batch that got no triangles. */
    void finish() {
        if (batchCount > 0 && starts[batchCount - 1] == indexCount) {
            batchCount--;
        }
    }
}
