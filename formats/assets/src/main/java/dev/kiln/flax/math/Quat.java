package dev.kiln.flax.math;

import dev.kiln.Internal;

/** A rotation, in the engine's single precision. */
@Internal
public record Quat(float x, float y, float z, float w) {
    public static final Quat IDENTITY = new Quat(0, 0, 0, 1);

    /** Rotations whose dot product is above this are mixed linearly. */
    private static final float NEARLY_PARALLEL = 1 - 1e-6f;

    /** Anticlockwise in the xy plane, as seen from -z. */
    public static Quat aboutZ(double radians) {
        return new Quat(0, 0, (float) StrictMath.sin(radians / 2), (float) StrictMath.cos(radians / 2));
    }

    /** The inverse of {@link #aboutZ}, between -2π and 2π. */
    public double angleAboutZ() {
        return 2 * StrictMath.atan2(z, w);
    }

    public float dot(Quat other) {
        return x * other.x + y * other.y + z * other.z + w * other.w;
    }

    /** The rotation by {@code first} and then by this. */
    Quat after(Quat first) {
        return new Quat(
                w * first.x + x * first.w + y * first.z - z * first.y,
                w * first.y + y * first.w + z * first.x - x * first.z,
                w * first.z + z * first.w + x * first.y - y * first.x,
                w * first.w - x * first.x - y * first.y - z * first.z);
    }

    /** Computes v + w·t + q × t, where t = 2·(q × v) and q is the vector part. */
    Vec3 rotate(Vec3 v) {
        float tx = 2 * (y * v.z() - z * v.y());
        float ty = 2 * (z * v.x() - x * v.z());
        float tz = 2 * (x * v.y() - y * v.x());
        return new Vec3(
                v.x() + w * tx + (y * tz - z * ty),
                v.y() + w * ty + (z * tx - x * tz),
                v.z() + w * tz + (x * ty - y * tx));
    }

    /** Along the short arc, not normalised. As in the engine, {@code other} has no weight at exactly a half turn. */
    public Quat toward(Quat other, float fraction) {
        float dot = dot(other);
        float own = 1 - fraction;
        float theirs = fraction;
        if (Math.abs(dot) <= NEARLY_PARALLEL) {
            double arc = StrictMath.acos(Math.abs(dot));
            own = (float) (StrictMath.sin(own * arc) / StrictMath.sin(arc));
            theirs = (float) (StrictMath.sin(theirs * arc) / StrictMath.sin(arc));
        }
        theirs *= Math.signum(dot);
        return new Quat(
                own * x + theirs * other.x,
                own * y + theirs * other.y,
                own * z + theirs * other.z,
                own * w + theirs * other.w);
    }

    public float[] toArray() {
        return new float[] {x, y, z, w};
    }
}
