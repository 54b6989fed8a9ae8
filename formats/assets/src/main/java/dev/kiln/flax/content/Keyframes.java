package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.math.Quat;
import dev.kiln.flax.math.Vec3;
import dev.kiln.rig.Floats;

/**
 * A linear curve of vectors or rotations. Two keys at one time make a step.
 *
 * @param width 3 for vectors and 4 for rotations
 * @param data for each key, its time in frames and then its value
 */
@Internal
public record Keyframes(int width, Floats data) {
    public static final Keyframes NO_VECTORS = new Keyframes(3, Floats.EMPTY);
    public static final Keyframes NO_ROTATIONS = new Keyframes(4, Floats.EMPTY);

    /** In frames. The engine does not interpolate between keys that are closer than this. */
    private static final float LEAST_GAP = 1e-6f;

    /** Which value a curve has at the very time of a step. */
    public enum Side {
        /** The one that it was approaching. */
        BEFORE,
        /** The new one, which is what the engine shows. */
        AT
    }

    public int count() {
        return data.size() / (width + 1);
    }

    public boolean isEmpty() {
        return data.isEmpty();
    }

    public float time(int key) {
        return data.get(key * (width + 1));
    }

    Vec3 vector(int key) {
        int at = 4 * key;
        return new Vec3(data.get(at + 1), data.get(at + 2), data.get(at + 3));
    }

    Quat rotation(int key) {
        int at = 5 * key;
        return new Quat(data.get(at + 1), data.get(at + 2), data.get(at + 3), data.get(at + 4));
    }

    /** Whether it ever changes gradually, and not only in steps. */
    public boolean glides() {
        for (int at = width + 1; at < data.size(); at++) {
            int key = at / (width + 1);
            boolean isValue = at % (width + 1) > 0;
            if (isValue && time(key) > time(key - 1) && data.get(at) != data.get(at - width - 1)) {
                return true;
            }
        }
        return false;
    }

    Vec3 vectorAt(float frame, Side side, Vec3 whenEmpty) {
        if (isEmpty()) {
            return whenEmpty;
        }
        int left = leftKey(frame, side);
        float fraction = fraction(left, frame);
        if (fraction == 0 || fraction == 1) {
            return vector(left + (int) fraction);
        }
        return vector(left).toward(vector(left + 1), fraction);
    }

    Quat rotationAt(float frame, Side side, Quat whenEmpty) {
        if (isEmpty()) {
            return whenEmpty;
        }
        int left = leftKey(frame, side);
        float fraction = fraction(left, frame);
        if (fraction == 0 || fraction == 1) {
            return rotation(left + (int) fraction);
        }
        return rotation(left).toward(rotation(left + 1), fraction);
    }

    /** The last key that has been reached, or else the first. */
    private int leftKey(float frame, Side side) {
        int low = 0;
        int high = count();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (time(middle) < frame || (side == Side.AT && time(middle) == frame)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return Math.max(0, low - 1);
    }

    private float fraction(int left, float frame) {
        if (left + 1 == count() || frame <= time(left)) {
            return 0;
        }
        float gap = time(left + 1) - time(left);
        return gap < LEAST_GAP ? 0 : (frame - time(left)) / gap;
    }
}
