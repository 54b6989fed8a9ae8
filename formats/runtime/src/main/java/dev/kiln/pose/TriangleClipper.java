package dev.kiln.pose;

import dev.kiln.Internal;
import dev.kiln.rig.Attachment;

/** Cuts triangles to a clipping polygon, one edge of one convex piece at a time (Sutherland and Hodgman). */
@Internal
public final class TriangleClipper {
    /** x, y, u, v. */
    private static final int STRIDE = 4;

    private final ConvexPieces pieces = new ConvexPieces();
    private boolean inverse;
    /** What is left of the triangle being cut. */
    private double[] polygon = new double[16 * STRIDE];

    private int polygonEnd;
    private double[] scratch = new double[16 * STRIDE];

    /** See {@link Attachment.Clipping}. */
    public void set(float[] outline, int pointCount, boolean convex, boolean keepOutside) {
        inverse = keepOutside;
        pieces.cut(outline, pointCount, convex || keepOutside);
    }

    /** The number of a convex piece of the polygon that holds a point; -1 if it lies outside. */
    public int pieceAt(double x, double y) {
        float[] corners = pieces.corners;
        for (int piece = 0; piece < pieces.count; piece++) {
            boolean inside = true;
            int from = pieces.ends[piece] - 2;
            for (int to = pieces.start(piece); inside && to < pieces.ends[piece]; to += 2) {
                inside = (corners[to] - corners[from]) * (y - corners[from + 1])
                        >= (corners[to + 1] - corners[from + 1]) * (x - corners[from]);
                from = to;
            }
            if (inside) {
                return piece;
            }
        }
        return -1;
    }

    void addClipped(float[] positions, float[] uvs, int[] triangles, DrawList list) {
        for (int first = 0; first < triangles.length; first += 3) {
            if (inverse && pieces.count == 0) {
                load(positions, uvs, triangles, first);
                addFan(polygon, polygonEnd, list);
            }
            for (int piece = 0; piece < pieces.count; piece++) {
                load(positions, uvs, triangles, first);
                cutTo(piece, list);
            }
        }
    }

    private void load(float[] positions, float[] uvs, int[] triangles, int first) {
        polygonEnd = 0;
        for (int corner = first; corner < first + 3; corner++) {
            int vertex = 2 * triangles[corner];
            polygon[polygonEnd++] = positions[vertex];
            polygon[polygonEnd++] = positions[vertex + 1];
            polygon[polygonEnd++] = uvs[vertex];
            polygon[polygonEnd++] = uvs[vertex + 1];
        }
    }

    /** What each edge cuts away lies outside the piece, and what is left after the last lies inside. */
    private void cutTo(int piece, DrawList list) {
        int previous = pieces.ends[piece] - 2;
        for (int corner = pieces.start(piece); corner < pieces.ends[piece] && polygonEnd > 0; corner += 2) {
            if (scratch.length < 2 * polygonEnd) {
                scratch = new double[4 * polygonEnd];
            }
            if (inverse) {
                addFan(scratch, keepLeftOf(corner, previous), list);
            }
            polygonEnd = keepLeftOf(previous, corner);
            double[] kept = scratch;
            scratch = polygon;
            polygon = kept;
            previous = corner;
        }
        if (!inverse) {
            addFan(polygon, polygonEnd, list);
        }
    }

    /** Writes to the scratch the part of the polygon left of the line through two corners; returns where it ends. */
    private int keepLeftOf(int from, int to) {
        double originX = pieces.corners[from];
        double originY = pieces.corners[from + 1];
        double edgeX = pieces.corners[to] - originX;
        double edgeY = pieces.corners[to + 1] - originY;
        int end = 0;
        int before = polygonEnd - STRIDE;
        double sideBefore = edgeX * (polygon[before + 1] - originY) - edgeY * (polygon[before] - originX);
        for (int at = 0; at < polygonEnd; at += STRIDE) {
            double side = edgeX * (polygon[at + 1] - originY) - edgeY * (polygon[at] - originX);
            if (side * sideBefore < 0) {
                for (int i = 0; i < STRIDE; i++) {
                    scratch[end++] =
                            SolverMath.lerp(polygon[before + i], polygon[at + i], sideBefore / (sideBefore - side));
                }
            }
            if (side >= 0) {
                SolverMath.copy(polygon, at, scratch, end, STRIDE);
                end += STRIDE;
            }
            before = at;
            sideBefore = side;
        }
        return end < 3 * STRIDE ? 0 : end;
    }

    private static void addFan(double[] corners, int end, DrawList list) {
        int first = list.vertexCount();
        for (int at = 0; at < end; at += STRIDE) {
            int vertex = list.addVertex(
                    (float) corners[at], (float) corners[at + 1], (float) corners[at + 2], (float) corners[at + 3]);
            if (vertex >= first + 2) {
                list.addTriangle(first, vertex - 1, vertex);
            }
        }
    }
}
