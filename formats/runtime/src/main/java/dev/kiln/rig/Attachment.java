package dev.kiln.rig;

/** What a slot can show. Coordinates are in the space of the slot's bone unless they are weighted. */
public sealed interface Attachment {
    /** A label, which need not be its key in the skin. */
    String name();

    /** An attachment that is drawn. */
    sealed interface Textured extends Attachment {
        Picture picture();
    }

    /** An attachment with vertices of its own, which deform timelines can move. */
    sealed interface Shaped extends Attachment {
        Vertices vertices();
    }

    /** A rectangle of the untrimmed image, centred on (x, y) after it is scaled and then turned. */
    record Quad(
            String name,
            Picture picture,
            float x,
            float y,
            float rotation,
            float scaleX,
            float scaleY,
            float width,
            float height)
            implements Textured {}

    /**
     * Textured triangles.
     *
     * @param uvs a pair for each vertex, 0 to 1 over the untrimmed image, v down
     * @param hull how many of the first vertices form the outline
     */
    record Mesh(String name, Picture picture, Vertices vertices, Floats uvs, Ints triangles, int hull)
            implements Textured, Shaped {}

    /** Another picture on the geometry of {@code source}, which may be in another skin or slot. */
    record LinkedMesh(String name, Picture picture, AttachmentRef source, boolean inheritsTimelines)
            implements Textured {}

    /** A polygon for hit tests. */
    record BoundingBox(String name, Vertices vertices) implements Shaped {}

    /**
     * A cubic spline with three vertices for each knot: in-handle, knot, out-handle.
     *
     * @param lengths the setup length up to the end of each curve, one for each knot
     */
    record Spline(String name, Vertices vertices, Floats lengths, boolean closed, boolean constantSpeed)
            implements Shaped {}

    /** A position with a heading. */
    record Point(String name, float x, float y, float rotation) implements Attachment {}

    /**
     * A mask over the slots drawn after its own.
     *
     * @param endSlot the last slot masked, or -1 for all the rest
     * @param convex whether the polygon's convex hull is used
     * @param inverse whether the outside of the convex hull is kept
     */
    record Clipping(String name, Vertices vertices, int endSlot, boolean convex, boolean inverse) implements Shaped {}
}
