package dev.kiln.pose;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A game's changes to one instance: placement, bones and tints. The rig is solved in its own space and placed
 * afterwards, so scaling and mirroring never change how constraints and inherit modes behave.
 */
final class Overrides {
    private static final int RGBA = 4;

    /** From the rig's space to the world. It only scales and translates. */
    final WorldTransform placement = new WorldTransform();

    private final Pose pose;
    /** By bone. Empty until one is set. */
    private @Nullable BoneOverride[] bones = {};
    /** r, g, b, a for the whole, then for each slot. Empty until one is set. */
    private double[] tints = {};

    Overrides(Pose pose) {
        this.pose = pose;
        placement.setAxes(1, 0, 0, 1);
    }

    BoneOverride bone(int index) {
        if (bones.length == 0) {
            bones = new BoneOverride[pose.skeleton.all.length];
        }
        BoneOverride override = bones[index];
        if (override == null) {
            override = new BoneOverride();
            bones[index] = override;
        }
        return override;
    }

    /** Slot -1 is the whole. */
    void setTint(int slot, double red, double green, double blue, double alpha) {
        if (tints.length == 0) {
            tints = new double[RGBA * (pose.compiled.slotBones.length + 1)];
            Arrays.fill(tints, 1);
        }
        int at = RGBA * (slot + 1);
        tints[at] = SolverMath.clamp(red, 0, 1);
        tints[at + 1] = SolverMath.clamp(green, 0, 1);
        tints[at + 2] = SolverMath.clamp(blue, 0, 1);
        tints[at + StateLayout.ALPHA] = SolverMath.clamp(alpha, 0, 1);
    }

    /** As {@link Pose#solve}, with the changes. */
    void solve(double elapsedSeconds) {
        pose.skeleton.begin();
        for (int index = 0; index < bones.length; index++) {
            BoneOverride override = bones[index];
            if (override != null) {
                override.apply(pose.skeleton, pose.skeleton.all[index], placement);
            }
        }
        pose.constrain(elapsedSeconds);
        pose.skeleton.finish();
        if (placement.x != 0 || placement.y != 0 || placement.a != 1 || placement.d != 1) {
            place();
        }
        if (tints.length > 0) {
            tint();
        }
    }

    private void place() {
        double scaleX = placement.a;
        double scaleY = placement.d;
        for (BoneState bone : pose.skeleton.all) {
            if (bone.active) {
                bone.setAxes(bone.a * scaleX, bone.b * scaleX, bone.c * scaleY, bone.d * scaleY);
                bone.x = bone.x * scaleX + placement.x;
                bone.y = bone.y * scaleY + placement.y;
            }
        }
    }

    /** The dark colour is tinted too, so that the result is the untinted picture times the tint. */
    private void tint() {
        for (int slot = 0; slot < pose.compiled.slotBones.length; slot++) {
            int at = pose.compiled.layout.slot(slot);
            for (int i = 0; i < StateLayout.SLOT_SIZE; i++) {
                int channel = i % RGBA;
                pose.state.numbers[at + i] *= tints[channel] * tints[RGBA * (slot + 1) + channel];
            }
        }
    }
}
