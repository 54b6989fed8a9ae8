package dev.kiln.spine.draft;

import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Inherit;
import dev.kiln.spine.version.SpineVersion;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Leaves out the behaviours of Spine 2.1 to 3.5 that cannot show in a rig, so that its .kiln can stay version 1. */
final class EarlyBehaviours {
    private EarlyBehaviours() {}

    static Set<Behaviour> of(SpineVersion version, List<Bone> bones, List<Constraint> constraints) {
        Set<ConstraintKind> kinds = EnumSet.noneOf(ConstraintKind.class);
        constraints.forEach(it -> kinds.add(ConstraintKind.of(it)));
        Set<Inherit> modes = EnumSet.noneOf(Inherit.class);
        bones.forEach(it -> modes.add(it.inherit()));
        Set<Behaviour> behaviours = version.behaviours();
        behaviours.removeIf(it -> !canShow(it, kinds, modes));
        return behaviours;
    }

    private static boolean canShow(Behaviour behaviour, Set<ConstraintKind> kinds, Set<Inherit> modes) {
        return switch (behaviour) {
            case INHERITS_FROM_LOCALS ->
                modes.contains(Inherit.NO_ROTATION_OR_REFLECTION) || modes.contains(Inherit.NO_SCALE_OR_REFLECTION);
            case NO_SCALE_REVERSES_SHEAR -> modes.contains(Inherit.NO_SCALE);
            case CONSTRAINTS_SKIP_EARLIER_BONES -> !kinds.isEmpty();
            case IK_STARTS_FROM_KEYS, IK_MIXES_PLAIN_ANGLES, IK_AIMS_BY_WORLD_ANGLE ->
                kinds.contains(ConstraintKind.IK);
            case TRANSFORM_WAITS_FOR_SOURCE, TRANSFORM_NEEDS_POSITIVE_MIX -> kinds.contains(ConstraintKind.TRANSFORM);
            case OFFSETS_IGNORE_MIRROR ->
                kinds.contains(ConstraintKind.TRANSFORM) || kinds.contains(ConstraintKind.PATH);
            case PATH_GAPS_UNSCALED -> kinds.contains(ConstraintKind.PATH);
            default -> true;
        };
    }
}
