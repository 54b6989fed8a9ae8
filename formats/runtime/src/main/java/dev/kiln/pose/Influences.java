package dev.kiln.pose;

import dev.kiln.rig.Vertices;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What each bone adds to weighted points. The influences are sorted by bone, so that a bone's world is read once for
 * all its points.
 */
final class Influences {
    /** Each bone that has an influence, once. */
    final int[] bones;

    /** For each of those bones, where its influences end. */
    private final int[] ends;

    // The influences' parts, in flat arrays, since JavaScript boxes a record's numbers.
    private final int[] points;
    private final int[] offsets;
    /** Three for each: x, y and weight. */
    private final double[] values;

    private final int coordinates;

    /**
     * @param point where the point's x is written
     * @param offset where its x is in a deform
     * @param x in the bone's space, times the weight; y too
     */
    private record Influence(int bone, int point, int offset, float x, float y, float weight) {}

    Influences(Vertices vertices) {
        coordinates = 2 * vertices.count();
        Influence[] all = new Influence[vertices.bones().size()];
        for (int point = 0, i = 0; point < vertices.influenceCounts().size(); point++) {
            for (int end = i + vertices.influenceCounts().get(point); i < end; i++) {
                float weight = vertices.weights().get(i);
                float x = vertices.positions().get(2 * i);
                float y = vertices.positions().get(2 * i + 1);
                all[i] = new Influence(vertices.bones().get(i), 2 * point, 2 * i, x * weight, y * weight, weight);
            }
        }
        Arrays.sort(all, Comparator.comparingInt(Influence::bone));
        points = Arrays.stream(all).mapToInt(Influence::point).toArray();
        offsets = Arrays.stream(all).mapToInt(Influence::offset).toArray();
        values = new double[3 * all.length];
        for (int i = 0; i < all.length; i++) {
            values[3 * i] = all[i].x;
            values[3 * i + 1] = all[i].y;
            values[3 * i + 2] = all[i].weight;
        }
        ends = IntStream.rangeClosed(1, all.length)
                .filter(end -> end == all.length || all[end].bone != all[end - 1].bone)
                .toArray();
        bones = Arrays.stream(ends).map(end -> all[end - 1].bone).toArray();
    }

    /** In doubles, since JavaScript has no float arithmetic and would have to round after each step. */
    void toWorld(WorldTransform[] worlds, float @Nullable [] deform, float[] out) {
        Arrays.fill(out, 0, coordinates, 0);
        // The quick compiler would load a field again on every turn of the loop.
        var parts = values;
        var targets = points;
        int next = 0;
        for (int group = 0; group < bones.length; group++) {
            WorldTransform world = worlds[bones[group]];
            double a = world.a;
            double b = world.b;
            double c = world.c;
            double d = world.d;
            double originX = world.x;
            double originY = world.y;
            for (int end = ends[group]; next < end; next++) {
                double x = parts[3 * next];
                double y = parts[3 * next + 1];
                double weight = parts[3 * next + 2];
                if (deform != null) {
                    x += deform[offsets[next]] * weight;
                    y += deform[offsets[next] + 1] * weight;
                }
                int point = targets[next];
                out[point] = (float) (a * x + b * y + originX * weight + out[point]);
                out[point + 1] = (float) (c * x + d * y + originY * weight + out[point + 1]);
            }
        }
    }
}
