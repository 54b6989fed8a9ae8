package dev.kiln.spine.draft;

import dev.kiln.Internal;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Vertices;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** Gathers weighted vertices influence by influence. */
@Internal
public final class VerticesBuilder {
    private final IntStream.Builder counts = IntStream.builder();
    private int[] bones = new int[16];
    private float[] positions = new float[32];
    private float[] weights = new float[16];
    private int size;

    /**
     * From one list that has, for each vertex, a count and then that many of bone, x, y and weight. Empty unless it
     * holds exactly {@code count} vertices.
     */
    public static Optional<Vertices> fromNumbers(float[] numbers, int count) {
        VerticesBuilder weighted = new VerticesBuilder();
        int found = 0;
        int at = 0;
        while (at < numbers.length && isIndex(numbers[at], (numbers.length - at - 1) / 4 + 1)) {
            int influences = (int) numbers[at++];
            weighted.vertex(influences);
            found++;
            for (int i = 0; i < influences; i++, at += 4) {
                weighted.influence((int) numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]);
            }
        }
        return at == numbers.length && found == count ? Optional.of(weighted.build()) : Optional.empty();
    }

    /** Whether a number that is stored as a float is a whole one from 0 up to but excluding {@code size}. */
    public static boolean isIndex(float number, int size) {
        return number >= 0 && number < size && number == (int) number;
    }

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
