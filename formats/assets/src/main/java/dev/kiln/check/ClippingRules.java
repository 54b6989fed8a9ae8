package dev.kiln.check;

import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.List;
import java.util.Optional;

/** Finds clipping polygons that cannot clip. */
final class ClippingRules {
    /** Every edge is compared with every other. No runtime could clip with a mask this large anyway. */
    private static final int MOST_EDGES_COMPARED = 2000;

    /** As a share of the square on the polygon's longest extent. */
    private static final double LEAST_AREA = 1e-6;

    private ClippingRules() {}

    /** Checks the masks of some skins as the setup pose, which wears those skins, places them. */
    static void check(Pose setup, List<Skin> skins, Places places, Findings findings) {
        for (Skin skin : skins) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Clipping mask) {
                    outline(mask.vertices(), setup)
                            .flatMap(polygon -> fault(polygon, mask.convex() || mask.inverse()))
                            .ifPresent(predicate -> findings.add(
                                    Rule.CLIPPING_INVALID,
                                    places.of(mask),
                                    "the mask of " + SkeletonRules.describe(skin, entry) + " " + predicate,
                                    "Give it a simple outline, or the masked art vanishes."));
                }
            }
        }
    }

    /** Empty if it depends on a bone that is inactive or scaled to nothing, as one that is yet to appear is. */
    private static Optional<float[]> outline(Vertices vertices, Pose pose) {
        if (!vertices.isWeighted()) {
            return Optional.of(vertices.positions().toArray());
        }
        float[] polygon = new float[2 * vertices.count()];
        int influence = 0;
        for (int vertex = 0; vertex < vertices.count(); vertex++) {
            for (int i = 0; i < vertices.influenceCounts().get(vertex); i++, influence++) {
                int bone = vertices.bones().get(influence);
                if (pose.a(bone) * pose.d(bone) == pose.b(bone) * pose.c(bone)) {
                    return Optional.empty();
                }
                float x = vertices.positions().get(2 * influence);
                float y = vertices.positions().get(2 * influence + 1);
                float weight = vertices.weights().get(influence);
                polygon[2 * vertex] += (float) (weight * (pose.a(bone) * x + pose.b(bone) * y + pose.x(bone)));
                polygon[2 * vertex + 1] += (float) (weight * (pose.c(bone) * x + pose.d(bone) * y + pose.y(bone)));
            }
        }
        return Optional.of(polygon);
    }

    /** What is wrong with a polygon of x, y pairs, such as "has no area". */
    private static Optional<String> fault(float[] polygon, boolean convex) {
        int count = polygon.length / 2;
        if (count < 3) {
            return Optional.of("has fewer than three vertices");
        }
        if (isFlat(polygon, count)) {
            return Optional.of("has no area");
        }
        if (convex || count > MOST_EDGES_COMPARED) {
            return Optional.empty();
        }
        for (int edge = 0; edge < count; edge++) {
            for (int other = edge + 2; other < count; other++) {
                if (straddles(polygon, edge, other) && straddles(polygon, other, edge)) {
                    return Optional.of("crosses itself, on the edges after vertices " + edge + " and " + other);
                }
            }
        }
        return Optional.empty();
    }

    /** Sums the fan's triangles without sign, so that the two halves of a bow tie do not cancel. */
    private static boolean isFlat(float[] polygon, int count) {
        double area = 0;
        double extent = 0;
        for (int vertex = 1; vertex < count; vertex++) {
            area += Math.abs(turn(polygon, 0, vertex, (vertex + 1) % count)) / 2;
            extent = Math.max(extent, Math.abs(polygon[2 * vertex] - polygon[0]));
            extent = Math.max(extent, Math.abs(polygon[2 * vertex + 1] - polygon[1]));
        }
        return area <= LEAST_AREA * extent * extent;
    }

    /** Whether the ends of the other edge lie strictly on opposite sides of this edge's line. */
    private static boolean straddles(float[] polygon, int edge, int other) {
        int count = polygon.length / 2;
        int end = (edge + 1) % count;
        return turn(polygon, edge, end, other) * turn(polygon, edge, end, (other + 1) % count) < 0;
    }

    /** Twice the signed area of the triangle of three vertices. */
    private static double turn(float[] polygon, int a, int b, int c) {
        double abX = (double) polygon[2 * b] - polygon[2 * a];
        double abY = (double) polygon[2 * b + 1] - polygon[2 * a + 1];
        double acX = (double) polygon[2 * c] - polygon[2 * a];
        double acY = (double) polygon[2 * c + 1] - polygon[2 * a + 1];
        return abX * acY - abY * acX;
    }
}
