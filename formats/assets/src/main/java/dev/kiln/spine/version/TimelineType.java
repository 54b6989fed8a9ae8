package dev.kiln.spine.version;

import dev.kiln.Internal;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Property;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of timeline that a bone, a slot or a constraint can have.
 *
 * @param name in JSON
 * @param code in the binary form
 * @param property what it drives; null for the one kind in its group that has no curves
 */
@Internal
public record TimelineType(String name, int code, @Nullable Property property) {
    /** Before 3.3, bones and slots share one list of codes. A flip is kept as a shear of half a turn. */
    private static final List<TimelineType> FLIPPING_BONE = List.of(
            new TimelineType("scale", 0, Property.SCALE),
            new TimelineType("rotate", 1, Property.ROTATE),
            new TimelineType("translate", 2, Property.TRANSLATE),
            new TimelineType("flipX", 5, Property.SHEAR_X),
            new TimelineType("flipY", 6, Property.SHEAR_Y));

    private static final List<TimelineType> OLD_SLOT = List.of(
            new TimelineType("attachment", 0, null),
            new TimelineType("color", 1, Property.RGBA),
            new TimelineType("twoColor", 2, Property.RGBA2));
    private static final List<TimelineType> SLOT = List.of(
            new TimelineType("attachment", 0, null),
            new TimelineType("rgba", 1, Property.RGBA),
            new TimelineType("rgb", 2, Property.RGB),
            new TimelineType("rgba2", 3, Property.RGBA2),
            new TimelineType("rgb2", 4, Property.RGB2),
            new TimelineType("alpha", 5, Property.ALPHA));
    private static final List<TimelineType> OLD_BONE = List.of(
            new TimelineType("rotate", 0, Property.ROTATE),
            new TimelineType("translate", 1, Property.TRANSLATE),
            new TimelineType("scale", 2, Property.SCALE),
            new TimelineType("shear", 3, Property.SHEAR));
    private static final List<TimelineType> BONE = List.of(
            new TimelineType("rotate", 0, Property.ROTATE),
            new TimelineType("translate", 1, Property.TRANSLATE),
            new TimelineType("translatex", 2, Property.TRANSLATE_X),
            new TimelineType("translatey", 3, Property.TRANSLATE_Y),
            new TimelineType("scale", 4, Property.SCALE),
            new TimelineType("scalex", 5, Property.SCALE_X),
            new TimelineType("scaley", 6, Property.SCALE_Y),
            new TimelineType("shear", 7, Property.SHEAR),
            new TimelineType("shearx", 8, Property.SHEAR_X),
            new TimelineType("sheary", 9, Property.SHEAR_Y),
            new TimelineType("inherit", 10, null));
    private static final List<TimelineType> PATH = List.of(
            new TimelineType("position", 0, Property.PATH_POSITION),
            new TimelineType("spacing", 1, Property.PATH_SPACING),
            new TimelineType("mix", 2, Property.PATH_MIX));
    private static final List<TimelineType> PHYSICS = List.of(
            new TimelineType("inertia", 0, Property.PHYSICS_INERTIA),
            new TimelineType("strength", 1, Property.PHYSICS_STRENGTH),
            new TimelineType("damping", 2, Property.PHYSICS_DAMPING),
            new TimelineType("mass", 4, Property.PHYSICS_MASS),
            new TimelineType("wind", 5, Property.PHYSICS_WIND),
            new TimelineType("gravity", 6, Property.PHYSICS_GRAVITY),
            new TimelineType("mix", 7, Property.PHYSICS_MIX),
            new TimelineType("reset", 8, null));
    private static final List<TimelineType> SLIDER =
            List.of(new TimelineType("time", 0, Property.SLIDER_TIME), new TimelineType("mix", 1, Property.SLIDER_MIX));

    public static List<TimelineType> ofSlots(SpineVersion version) {
        if (!version.has(VersionTrait.DARK_COLORS)) {
            int first = version.has(VersionTrait.PATHS) ? 0 : version.has(VersionTrait.SHEAR) ? 4 : 3;
            return List.of(
                    new TimelineType("attachment", first, null), new TimelineType("color", first + 1, Property.RGBA));
        }
        return version.has(VersionTrait.CHANNELS) ? SLOT : OLD_SLOT;
    }

    public static List<TimelineType> ofBones(SpineVersion version) {
        if (version.has(VersionTrait.INHERIT_KEYS)) {
            return BONE;
        }
        if (!version.has(VersionTrait.SHEAR)) {
            return version.has(VersionTrait.SKEWING_BONES) ? FLIPPING_BONE.subList(0, 3) : FLIPPING_BONE;
        }
        return version.has(VersionTrait.CHANNELS) ? BONE.subList(0, BONE.size() - 1) : OLD_BONE;
    }

    /** None for IK and transform constraints, which have just one timeline each. */
    public static List<TimelineType> of(ConstraintKind kind) {
        return switch (kind) {
            case IK, TRANSFORM -> List.of();
            case PATH -> PATH;
            case PHYSICS -> PHYSICS;
            case SLIDER -> SLIDER;
        };
    }
}
