package dev.kiln.flax.math;

import dev.kiln.Internal;

/** A position or a scale, in the engine's single precision. */
@Internal
public record Vec3(float x, float y, float z) {
    public static final Vec3 ZERO = new Vec3(0, 0, 0);
    public static final Vec3 ONE = new Vec3(1, 1, 1);

    public Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    public Vec3 times(Vec3 other) {
        return new Vec3(x * other.x, y * other.y, z * other.z);
    }

    public Vec3 min(Vec3 other) {
        return new Vec3(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
    }

    public Vec3 max(Vec3 other) {
        return new Vec3(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
    }

    public Vec3 toward(Vec3 other, float fraction) {
        return new Vec3(x + (other.x - x) * fraction, y + (other.y - y) * fraction, z + (other.z - z) * fraction);
    }

    public boolean isZero() {
        return x == 0 && y == 0 && z == 0;
    }

    public float[] toArray() {
        return new float[] {x, y, z};
    }
}
