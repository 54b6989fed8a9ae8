package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;

/** How the model holds the switches that bones had before Spine 3.5. See {@link Behaviour#SCALE_NEVER_SKEWS}. */
@Internal
public final class EarlyBones {
    private EarlyBones() {}

    public static Inherit inherit(boolean rotation, boolean scale) {
        if (rotation) {
            return scale ? Inherit.NORMAL : Inherit.NO_SCALE_OR_REFLECTION;
        }
        return scale ? Inherit.NO_ROTATION_OR_REFLECTION : Inherit.ONLY_TRANSLATION;
    }

    /** The shear, in degrees, that stands for a flip. */
    public static float shear(boolean flipped) {
        return flipped ? 180 : 0;
    }

    /** Whether a version's timeline of this property has flips for keys. */
    public static boolean isFlip(Property property, SpineVersion version) {
        return !version.has(VersionTrait.SKEWING_BONES)
                && (property == Property.SHEAR_X || property == Property.SHEAR_Y);
    }

    /** A flip key replaces the setup pose's flip, while a shear key adds to it. */
    public static Key flipKey(float seconds, boolean flipped, Property property, Bone.Local setup) {
        float own = property == Property.SHEAR_X ? setup.shearX() : setup.shearY();
        return new Key(seconds, Floats.of(shear(flipped) - own), Curve.STEPPED);
    }

    /** Spine 1 added a scale key, less 1, to the setup scale. This gives the factor that does the same. */
    public static Floats scaleFactors(Floats stored, Bone.Local setup) {
        return Floats.of(factor(stored.get(0), setup.scaleX()), factor(stored.get(1), setup.scaleY()));
    }

    private static float factor(float stored, float setup) {
        return setup == 0 || setup == 1 ? stored : (setup + stored - 1) / setup;
    }
}
