package dev.kiln.rig;

import dev.kiln.Internal;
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

    /** The nearest float. A cast alone would do on the JVM, but compiled to JavaScript it does not round. */
    @Internal
    public static float round(double value) {
        return Float.intBitsToFloat(Float.floatToRawIntBits((float) value));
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
