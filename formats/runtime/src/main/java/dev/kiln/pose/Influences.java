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

    private final Influence[] influences;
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
        influences = all;
        ends = IntStream.rangeClosed(1, all.length)
                .filter(end -> end == all.length || all[end].bone != all[end - 1].bone)
                .toArray();
        bones = Arrays.stream(ends).map(end -> all[end - 1].bone).toArray();
    }

    void toWorld(WorldTransform[] worlds, float @Nullable [] deform, float[] out) {
        Arrays.fill(out, 0, coordinates, 0);
        int next = 0;
        for (int group = 0; group < bones.length; group++) {
            WorldTransform world = worlds[bones[group]];
            float a = (float) world.a;
            float b = (float) world.b;
            float c = (float) world.c;
            float d = (float) world.d;
            float originX = (float) world.x;
            float originY = (float) world.y;
            for (int end = ends[group]; next < end; next++) {
                Influence influence = influences[next];
                float x = influence.x;
                float y = influence.y;
                if (deform != null) {
                    x += deform[influence.offset] * influence.weight;
                    y += deform[influence.offset + 1] * influence.weight;
                }
                out[influence.point] += a * x + b * y + originX * influence.weight;
                out[influence.point + 1] += c * x + d * y + originY * influence.weight;
            }
        }
    }
}
