package dev.kiln.pose;

import dev.kiln.rig.Inherit;

/** Bones under {@link Behaviour#SCALE_NEVER_SKEWS}: each world is a mirror times a rotation times a scale. */
final class UnskewedBones {
    /** The factors of one bone's world. */
    static final class Factors {
        /** In degrees. */
        double angle;

        double scaleX = 1;
        double scaleY = 1;
        // 1, or -1 to mirror along that axis of the world.
        double mirrorX = 1;
        double mirrorY = 1;
    }

    /** By bone index plus 1, after those of the roots' parent. */
    private final Factors[] all;

    UnskewedBones(int count) {
        all = new Factors[count + 1];
        for (int i = 0; i < all.length; i++) {
            all[i] = new Factors();
        }
    }

    /** -1 gives the roots' parent. */
    Factors of(int bone) {
        return all[bone + 1];
    }

    void setAxes(BoneState bone, Inherit inherit, double[] locals) {
        Factors parent = of(bone.parentIndex());
        Factors own = of(bone.index);
        own.angle = locals[bone.local + StateLayout.ROTATION] + (inherit.takesRotation() ? parent.angle : 0);
        own.scaleX = locals[bone.local + StateLayout.SCALE_X] * (inherit.takesScale() ? parent.scaleX : 1);
        own.scaleY = locals[bone.local + StateLayout.SCALE_Y] * (inherit.takesScale() ? parent.scaleY : 1);
        own.mirrorX = parent.mirrorX * mirror(locals[bone.local + StateLayout.SHEAR_X]);
        own.mirrorY = parent.mirrorY * mirror(locals[bone.local + StateLayout.SHEAR_Y]);
        bone.setDirection(own.angle);
        bone.setAxes(
                own.mirrorX * bone.cos * own.scaleX,
                own.mirrorX * -bone.sin * own.scaleY,
                own.mirrorY * bone.sin * own.scaleX,
                own.mirrorY * bone.cos * own.scaleY);
    }

    /** A crossfade flips half way. */
    private static double mirror(double shear) {
        return Math.abs(shear) > 90 ? -1 : 1;
    }
}
