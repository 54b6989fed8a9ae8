package dev.kiln.flax;

/** A position or a scale, in the engine's single precision. */
record Vec3(float x, float y, float z) {
    static final Vec3 ZERO = new Vec3(0, 0, 0);
    static final Vec3 ONE = new Vec3(1, 1, 1);

    Vec3 plus(Vec3 other) {
        return new Vec3(x + other.x, y + other.y, z + other.z);
    }

    Vec3 times(Vec3 other) {
        return new Vec3(x * other.x, y * other.y, z * other.z);
    }

    Vec3 min(Vec3 other) {
        return new Vec3(Math.min(x, other.x), Math.min(y, other.y), Math.min(z, other.z));
    }

    Vec3 max(Vec3 other) {
        return new Vec3(Math.max(x, other.x), Math.max(y, other.y), Math.max(z, other.z));
    }

    Vec3 toward(Vec3 other, float fraction) {
        return new Vec3(x + (other.x - x) * fraction, y + (other.y - y) * fraction, z + (other.z - z) * fraction);
    }

    boolean isZero() {
        return x == 0 && y == 0 && z == 0;
    }

    float[] toArray() {
        return new float[] {x, y, z};
    }
}
