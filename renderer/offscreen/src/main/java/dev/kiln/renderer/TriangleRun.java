package dev.kiln.renderer;

import dev.kiln.pose.DrawList;
import dev.kiln.renderer.scene.DrawTint;
import dev.kiln.rig.Blend;
import java.util.ArrayList;
import java.util.List;

/**
 * Neighbouring triangles of a draw list that share vertices and a tint: as a rule, one attachment.
 *
 * @param from its first place in the list's indices, with {@code to} one past the last
 */
record TriangleRun(int page, Blend blend, DrawTint tint, int from, int to) {
    /** In drawing order, without those at alpha 0. */
    static List<TriangleRun> allOf(DrawList list) {
        List<TriangleRun> runs = new ArrayList<>();
        for (int batch = 0; batch < list.batchCount(); batch++) {
            int from = list.start(batch);
            while (from < list.end(batch)) {
                int to = endOfRun(list, from, list.end(batch));
                DrawTint tint = tintOf(list.vertices(), list.indices()[from] * DrawList.STRIDE);
                if (tint.alpha() > 0) {
                    runs.add(new TriangleRun(list.page(batch), list.blend(batch), tint, from, to));
                }
                from = to;
            }
        }
        return runs;
    }

    /** A run ends before the first triangle that has another tint, or only vertices later than any it has used. */
    private static int endOfRun(DrawList list, int from, int batchEnd) {
        int[] indices = list.indices();
        int lastVertex = indices[from];
        for (int at = from; at < batchEnd; at += 3) {
            int lowest = Math.min(indices[at], Math.min(indices[at + 1], indices[at + 2]));
            if (lowest > lastVertex || !haveSameTint(list.vertices(), indices[from], indices[at])) {
                return Math.max(at, from + 3);
            }
            lastVertex = Math.max(Math.max(lastVertex, indices[at]), Math.max(indices[at + 1], indices[at + 2]));
        }
        return batchEnd;
    }

    private static boolean haveSameTint(float[] vertices, int first, int second) {
        for (int part = DrawList.COLOR; part < DrawList.STRIDE; part++) {
            if (vertices[first * DrawList.STRIDE + part] != vertices[second * DrawList.STRIDE + part]) {
                return false;
            }
        }
        return true;
    }

    private static DrawTint tintOf(float[] vertices, int vertex) {
        int light = vertex + DrawList.COLOR;
        int dark = vertex + DrawList.DARK;
        return new DrawTint(
                unit(vertices[light]),
                unit(vertices[light + 1]),
                unit(vertices[light + 2]),
                unit(vertices[light + 3]),
                unit(vertices[dark]),
                unit(vertices[dark + 1]),
                unit(vertices[dark + 2]));
    }

    /** Eased keys can overshoot. */
    private static float unit(float value) {
        return value > 0 ? Math.min(value, 1) : 0;
    }

    /** Whether it adds light without hiding what is behind it. */
    boolean isLight() {
        return blend == Blend.ADDITIVE || blend == Blend.SCREEN;
    }
}
