package dev.kiln.pose;

import dev.kiln.rig.Constraint;
import dev.kiln.rig.Inherit;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Everything that keys can change, for one instance. */
final class KeyedState {

    /** The frame of a sequence that no key has set. */
    static final int SETUP_FRAME = -1;

    private static final float[] NO_DEFORM = {};

    /** See {@link StateLayout}. */
    final double[] numbers;

    final Inherit[] inherits;
    final Constraint.IkFlags[] ikFlags;
    final int[] order;
    final int[] frames;
    /** Must be set by whatever writes {@link #inherits} or {@link #order}, which few animations do. */
    boolean rearranged;

    private final int[] keys;
    private final boolean[] deformed;
    /** Made when a slot is first deformed, as most never are. */
    private final float[][] deforms;

    private final CompiledRig compiled;
    private final ActiveSkins skins;

    KeyedState(CompiledRig compiled, ActiveSkins skins) {
        this.compiled = compiled;
        this.skins = skins;
        numbers = compiled.layout.setup.clone();
        inherits = compiled.setupInherits.clone();
        ikFlags = compiled.setupIkFlags.clone();
        order = compiled.setupOrder.clone();
        keys = compiled.setupKeys.clone();
        frames = new int[keys.length];
        deformed = new boolean[keys.length];
        deforms = new float[keys.length][];
        Arrays.fill(deforms, NO_DEFORM);
    }

    void toSetup() {
        SolverMath.copyAll(compiled.layout.setup, numbers);
        if (rearranged) {
            SolverMath.copyAll(compiled.setupInherits, inherits);
            SolverMath.copyAll(compiled.setupOrder, order);
            rearranged = false;
        }
        SolverMath.copyAll(compiled.setupIkFlags, ikFlags);
        SolverMath.copyAll(skins.startKeys, keys);
        Arrays.fill(frames, SETUP_FRAME);
        Arrays.fill(deformed, false);
    }

    @Nullable
    CompiledAttachment shown(int slot) {
        return skins.attachmentOfKey[keys[slot]];
    }

    boolean shows(CompiledAttachment attachment) {
        CompiledAttachment shown = shown(attachment.slot());
        return shown != null && shown.id() == attachment.id();
    }

    /** Another attachment starts with no deform and at its setup frame. */
    void show(int slot, int key) {
        if (keys[slot] != key && !skins.heldSlots[slot]) {
            keys[slot] = key;
            frames[slot] = SETUP_FRAME;
            deformed[slot] = false;
        }
    }

    float @Nullable [] deform(int slot) {
        return deformed[slot] ? deforms[slot] : null;
    }

    /** The slot's offsets, to be changed; all 0 if it had none. */
    float[] editDeform(int slot) {
        if (deforms[slot].length == 0) {
            deforms[slot] = new float[compiled.attachments.deformSizes[slot]];
        } else if (!deformed[slot]) {
            Arrays.fill(deforms[slot], 0);
        }
        deformed[slot] = true;
        return deforms[slot];
    }

    void copyFrom(KeyedState other) {
        SolverMath.copyAll(other.numbers, numbers);
        takeSwitches(other);
        Arrays.fill(deformed, false);
        for (int slot = 0; slot < keys.length; slot++) {
            if (other.deformed[slot]) {
                System.arraycopy(other.deforms[slot], 0, editDeform(slot), 0, other.deforms[slot].length);
            }
        }
    }

    /**
     * Moves part of the way to another state. What cannot be mixed is the other's at once.
     *
     * @param rotations for each bone, the rotation between the two on the previous frame, or 0 at first. The equivalent
     *     angle nearest to it is used and stored: so a mix starts the short way round, and never changes direction
     */
    void mixTowards(KeyedState other, double weight, double[] rotations) {
        for (int bone = 0; bone < rotations.length; bone++) {
            int at = StateLayout.bone(bone);
            double rotation = numbers[at + StateLayout.ROTATION];
            rotations[bone] += Angles.wrap(other.numbers[at + StateLayout.ROTATION] - rotation - rotations[bone]);
            for (int i = at; i < at + StateLayout.BONE_SIZE; i++) {
                boolean scale = i == at + StateLayout.SCALE_X || i == at + StateLayout.SCALE_Y;
                numbers[i] = scale
                        ? SolverMath.lerpScale(numbers[i], other.numbers[i], weight)
                        : SolverMath.lerp(numbers[i], other.numbers[i], weight);
            }
            numbers[at + StateLayout.ROTATION] = rotation + rotations[bone] * weight;
        }
        for (int i = StateLayout.bone(rotations.length); i < numbers.length; i++) {
            numbers[i] = SolverMath.lerp(numbers[i], other.numbers[i], weight);
        }
        for (int slot = 0; slot < keys.length; slot++) {
            show(slot, other.keys[slot]);
            if (deformed[slot] || other.deformed[slot]) {
                float[] own = editDeform(slot);
                float[] theirs = other.deform(slot);
                for (int i = 0; i < own.length; i++) {
                    own[i] = (float) SolverMath.lerp(own[i], theirs == null ? 0 : theirs[i], weight);
                }
            }
        }
        takeSwitches(other);
    }

    private void takeSwitches(KeyedState other) {
        rearranged = other.rearranged;
        SolverMath.copyAll(other.inherits, inherits);
        SolverMath.copyAll(other.ikFlags, ikFlags);
        SolverMath.copyAll(other.order, order);
        SolverMath.copyAll(other.keys, keys);
        SolverMath.copyAll(other.frames, frames);
    }
}
