package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Vertices;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Gathers weighted vertices influence by influence. */
@Internal
public final class VerticesBuilder {
    private final IntStream.Builder counts = IntStream.builder();
    private int[] bones = new int[16];
    private float[] positions = new float[32];
    private float[] weights = new float[16];
    private int size;

    /** Begins a vertex that has this many influences. */
    public void vertex(int influences) {
        counts.add(influences);
    }

    public void influence(int bone, float x, float y, float weight) {
        if (size == bones.length) {
            bones = Arrays.copyOf(bones, 2 * size);
            positions = Arrays.copyOf(positions, 4 * size);
            weights = Arrays.copyOf(weights, 2 * size);
        }
        bones[size] = bone;
        positions[2 * size] = x;
        positions[2 * size + 1] = y;
        weights[size++] = weight;
    }

    public Vertices build() {
        return new Vertices(
                Floats.of(Arrays.copyOf(positions, 2 * size)),
                Ints.of(counts.build().toArray()),
                Ints.of(Arrays.copyOf(bones, size)),
                Floats.of(Arrays.copyOf(weights, size)));
    }
}
