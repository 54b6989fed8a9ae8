package dev.kiln.rig;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An immutable list of floats. Two are equal when every number has the same bits. */
public final class Floats {
    public static final Floats EMPTY = new Floats(new float[0]);

    /** Never written to. */
    final float[] values;

    private Floats(float[] values) {
        this.values = values;
    }

    public static Floats of(float... values) {
        return new Floats(values.clone());
    }

    public int size() {
        return values.length;
    }

    public boolean isEmpty() {
        return values.length == 0;
    }

    public float get(int index) {
        return values[index];
    }

    public float[] toArray() {
        return values.clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Floats floats && Arrays.equals(values, floats.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return Arrays.toString(values);
    }
}
