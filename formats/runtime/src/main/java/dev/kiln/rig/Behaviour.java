package dev.kiln.rig;

/**
 * A way in which an engine poses data differently from Kiln's plain rules. Most are those of a Spine version. A rig
 * keeps those of its source. Files store the ordinals: add new ones at the end.
 */
public enum Behaviour {
    /** A keyed rotation is brought into [-180, 180) before it is added to the setup pose. */
    WRAPS_KEYED_ROTATION,
    /** A linked mesh that inherits timelines obeys its own deform timelines too. */
    LINKED_MESH_KEEPS_OWN_DEFORM,
    /** A linked mesh that inherits timelines obeys its own sequence timelines too. */
    LINKED_MESH_KEEPS_OWN_SEQUENCE,
    /** A mesh's texture coordinates span the stored rectangle, whatever was trimmed from it. */
    MESH_IGNORES_TRIM,
    /** Bones below a constrained one go back to their animated local, and locals are recovered only when needed. */
    CONSTRAINTS_RESET_DESCENDANTS,
    /** A constraint whose mixes are all 0 still has the bones below it computed again. */
    IDLE_CONSTRAINTS_RECOMPUTE,
    /** A local is recovered from a world transform as if the bone inherited normally, with shear of the wrong sign. */
    RECOVERY_IGNORES_INHERIT,
    /** Recovery allows for the inherit mode, but only roughly. */
    RECOVERY_APPROXIMATES_INHERIT,
    /** A length or determinant counts as zero below 1e-4, not 1e-5. */
    COARSE_ZERO,
    /** One-bone IK ignores inherit modes, and a two-bone chain has no special case for a first bone of no length. */
    IK_IGNORES_INHERIT,
    /** Stretching a two-bone chain neither zeroes the child's y nor scales the parent's y. */
    IK_STRETCHES_X_ONLY,
    /** Two-bone IK runs whatever the inherit modes of its bones. */
    IK_CHAIN_ALLOWS_ANY_INHERIT,
    /** Two-bone IK takes the shear off its first bone. */
    IK_CLEARS_PARENT_SHEAR,
    /** A local transform constraint scales only with a positive mix, and shears only if it is relative. */
    TRANSFORM_LOCAL_NEEDS_POSITIVE_MIX,
    /** A world transform constraint scales only with a positive mix. */
    TRANSFORM_WORLD_NEEDS_POSITIVE_MIX,
    /** A local transform constraint takes the short way round. */
    TRANSFORM_WRAPS_LOCAL_ANGLES,
    /** A transform constraint whose only mix is that of scale y does nothing. */
    TRANSFORM_IGNORES_LONE_SCALE_Y,
    /** Path spacing follows a bone's scale exactly when the mode is length or the bones are scaled to fit. */
    PATH_SCALES_GAPS_WITH_CHAIN,
    /** A bone of no length leaves no gap on a path, and a path constraint needs a positive mix. */
    PATH_SKIPS_EMPTY_BONES,
    /** A fixed position on a constant-speed path stretches with the path. */
    PATH_STRETCHES_FIXED_POSITION,
    /** Spacing may make a gap negative, and a gap counts as none below 1e-5. */
    PATH_ALLOWS_NEGATIVE_GAPS,
    /** Physics shows its latest step as it is, without smoothing between steps. */
    PHYSICS_UNSMOOTHED,

    // Those below need a .kiln of payload version 2.
    /**
     * A parent's scale acts along its child's axes, and IK knows only such bones. They have no shear: a shear of 180
     * degrees mirrors the bone and those below it along that axis of the world.
     */
    SCALE_NEVER_SKEWS,
    /** A bone that inherits only rotation or only scale takes it from its ancestors' locals, not its parent's world. */
    INHERITS_FROM_LOCALS,
    /** Under a mirrored parent, a bone that inherits no scale shears the other way. */
    NO_SCALE_REVERSES_SHEAR,
    /** A constraint moves only those descendants that come after its last bone in the rig. */
    CONSTRAINTS_SKIP_EARLIER_BONES,
    /** A transform constraint's source counts among its bones for {@link #CONSTRAINTS_SKIP_EARLIER_BONES}. */
    TRANSFORM_WAITS_FOR_SOURCE,
    /** IK starts from the animated local, and so undoes earlier constraints on its bones. */
    IK_STARTS_FROM_KEYS,
    /** IK mixes towards a goal within half a turn of 0, which can be the long way round. */
    IK_MIXES_PLAIN_ANGLES,
    /** One-bone IK aims by world angles, as if nothing were skewed. */
    IK_AIMS_BY_WORLD_ANGLE,
    /** The angle offsets of transform and path constraints keep their sign under a mirrored source. */
    OFFSETS_IGNORE_MIRROR,
    /** Each part of a transform constraint needs a positive mix. */
    TRANSFORM_NEEDS_POSITIVE_MIX,
    /** Path spacing never follows a bone's scale, and the start of a curve is taken just inside it. */
    PATH_GAPS_UNSCALED
}
