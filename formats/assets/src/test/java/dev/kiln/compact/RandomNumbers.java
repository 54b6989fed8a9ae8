package dev.kiln.compact;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Color;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Numbers and names of every sort that the format treats differently, awkward ones included. */
final class RandomNumbers {
    private static final float[] AWKWARD = {
        0, -0f, 1, -1, 0.5f, Float.MIN_VALUE, Float.MAX_VALUE, -Float.MAX_VALUE, Float.MIN_NORMAL, 1 << 30, 21474836f
    };
    private static final String[] WORDS = {"", "arm", "left-", "skin/", "aaaa", "雪", "\ud83d\ude00", "\ud800", "\0 "};

    final Random random;
    private final List<Float> used = new ArrayList<>();

    RandomNumbers(long seed) {
        random = new Random(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean flag() {
        return random.nextBoolean();
    }

    <T> T oneOf(List<T> values) {
        return values.get(below(values.size()));
    }

    <T> T oneOf(T[] values) {
        return values[below(values.length)];
    }

    <T> List<T> several(int count, IntFunction<T> item) {
        return IntStream.range(0, count).mapToObj(item).toList();
    }

    Ints indexes(int count, int bound) {
        return Ints.of(IntStream.range(0, count).map(i -> below(bound)).toArray());
    }

    int anyInt() {
        return random.nextInt() >> below(32);
    }

    String name() {
        return String.join("", several(below(4), i -> oneOf(WORDS)));
    }

    float real() {
        return real(below(8));
    }

    /** Mostly of one sort, as real arrays are. */
    Floats reals(int count) {
        int sort = below(8);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = below(8) == 0 ? real() : real(sort);
        }
        return Floats.of(values);
    }

    Color color() {
        return flag() ? Color.WHITE : new Color(real(), real(), real(), real());
    }

    /** In order, with repeats. */
    float[] times(int count) {
        int sort = below(4);
        float[] times = new float[count];
        for (int i = 0; i < count; i++) {
            int frame = below(40);
            times[i] = switch (sort) {
                case 0 -> Animation.timeOfFrame(frame, 24);
                case 1 -> (float) (Math.round(frame / 30.0 * 10_000) / 10_000.0);
                case 2 -> frame / 8f;
                default -> 3 * random.nextFloat();
            };
        }
        Arrays.sort(times);
        return times;
    }

    private float real(int sort) {
        float value =
                switch (sort) {
                    case 0 -> AWKWARD[below(AWKWARD.length)];
                    case 1 -> Float.intBitsToFloat(random.nextInt() & 0xff7fffff);
                    case 2 -> below(256) / 255f;
                    case 3 -> (below(4000) - 2000) / 16f;
                    case 4 -> used.isEmpty() ? 0 : used.get(Math.max(0, used.size() - 1 - below(4)));
                    case 5 -> (float) (below(100_000) / 100_000.0);
                    default -> (float) ((below(60_000) - 30_000) / 100.0);
                };
        used.add(value);
        return value;
    }
}
