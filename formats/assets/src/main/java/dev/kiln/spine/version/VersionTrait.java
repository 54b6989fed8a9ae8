package dev.kiln.spine.version;

import dev.kiln.Internal;

/** What changed in the files from one version to the next. Readers and the writer ask for these, not for numbers. */
@Internal
public enum VersionTrait {
    /** Bones are full matrices that have no flips, and there are transform constraints. */
    SKEWING_BONES(SpineVersion.V3_0),

    /** The binary form counts a string's bytes and a mesh's vertices, and gives the root no parent. */
    COUNTED_RECORDS(SpineVersion.V3_1),

    /** Bones can shear, and transform constraints have all four mixes and keys. */
    SHEAR(SpineVersion.V3_2),

    /** With paths came one type of mesh, transform constraints on several bones, and today's order of sections. */
    PATHS(SpineVersion.V3_3),

    /** A bone has one inherit mode in place of two switches. */
    INHERIT_MODES(SpineVersion.V3_5),
    CONSTRAINT_ORDER(SpineVersion.V3_5),
    FRAME_RATE(SpineVersion.V3_5),
    /** A step of half a turn between two rotation keys goes clockwise, whatever its sign. */
    CLOCKWISE_TIES(SpineVersion.V3_5),

    DARK_COLORS(SpineVersion.V3_6),
    /** Transform constraints can be local or relative. */
    TRANSFORM_MODES(SpineVersion.V3_6),
    /** JSON has one spelling for each thing. Earlier files mix those of several versions and of other editors. */
    STRICT_JSON(SpineVersion.V3_6),

    /** IK can compress, stretch and scale uniformly. */
    IK_STRETCH(SpineVersion.V3_7),
    AUDIO(SpineVersion.V3_7),

    IK_SOFTNESS(SpineVersion.V3_8),
    /** Skins can turn bones and constraints on. */
    SKIN_PARTS(SpineVersion.V3_8),
    BOUNDS_ORIGIN(SpineVersion.V3_8),
    STRING_TABLE(SpineVersion.V3_8),
    /** JSON leaves out a time of 0 and a scale of 1, spells a curve as separate fields, and says "path" for "paths". */
    TERSE_KEYS(SpineVersion.V3_8),

    /** A Bézier for each channel in absolute units, literal rotation, and timelines for single axes and colours. */
    CHANNELS(SpineVersion.V4_0),
    /** Constraints mix x and y separately. */
    AXIS_MIXES(SpineVersion.V4_0),
    PROPORTIONAL_SPACING(SpineVersion.V4_0),
    NUMERIC_HASH(SpineVersion.V4_0),

    SEQUENCES(SpineVersion.V4_1),

    PHYSICS(SpineVersion.V4_2),
    INHERIT_KEYS(SpineVersion.V4_2),
    /** The binary form packs switches into flag bytes, leaves out default values and links meshes by skin index. */
    PACKED_RECORDS(SpineVersion.V4_2),
    /** Bones, slots and skins carry icons, visibility and colours for the editor. */
    EDITOR_LOOKS(SpineVersion.V4_2),

    /** All constraints are in one list, in running order. */
    CONSTRAINT_LIST(SpineVersion.V4_3),
    /** Transform constraints map any property to any other. */
    MAPPINGS(SpineVersion.V4_3),
    SLIDERS(SpineVersion.V4_3),
    SCALE_Y_MODES(SpineVersion.V4_3),
    LINKS_ACROSS_SLOTS(SpineVersion.V4_3),
    CLIPPING_MODES(SpineVersion.V4_3),
    ORDER_FOLDERS(SpineVersion.V4_3),
    /** Physics and transform keys have new JSON defaults. */
    REVISED_DEFAULTS(SpineVersion.V4_3),
    /** Binary bones and weights are laid out anew, and icons and animations have more editor data. */
    REVISED_RECORDS(SpineVersion.V4_3);

    final SpineVersion since;

    VersionTrait(SpineVersion since) {
        this.since = since;
    }
}
