package dev.kiln.diagnostic;

import static dev.kiln.diagnostic.Severity.ERROR;
import static dev.kiln.diagnostic.Severity.INFO;
import static dev.kiln.diagnostic.Severity.WARNING;

import java.util.Arrays;
import java.util.Optional;

/** Every kind of fault that Kiln reports. Build scripts mention the ids, so a released one never changes. */
public enum Rule {
    // Files and versions
    NO_INPUTS(ERROR),
    FILE_UNREADABLE(ERROR),
    MALFORMED_FILE(ERROR),
    FORMAT_UNSUPPORTED(ERROR),
    LIMIT_EXCEEDED(ERROR),
    CONFIG_INVALID(ERROR),
    VERSION_UNSUPPORTED(ERROR),
    VERSION_MISMATCH(ERROR),
    VERSION_UNRELIABLE(WARNING),
    FEATURE_UNSUPPORTED(ERROR),
    FEATURE_DROPPED(WARNING),
    VISIBLE_LOSS(ERROR),
    UNKNOWN_FIELD(WARNING),
    BYTE_ORDER_MARK(WARNING),
    NAME_DUPLICATE(ERROR),
    NAME_INVALID(ERROR),
    NAME_NOT_PORTABLE(WARNING),

    // Atlases and images
    ATLAS_MISSING(ERROR),
    PAGE_MISSING(ERROR),
    PAGE_SIZE_MISMATCH(WARNING),
    REGION_MISSING(ERROR),
    REGION_OUT_OF_BOUNDS(ERROR),
    REGION_TRIM_INVALID(ERROR),
    REGION_OVERLAP(WARNING),
    REGION_ROTATION_FORBIDDEN(ERROR),
    MESH_OUTSIDE_REGION(WARNING),
    ALPHA_MODE_MISMATCH(WARNING),
    ALPHA_LOOKS_PREMULTIPLIED(INFO),
    EDGE_BLEED_MISSING(WARNING),
    PADDING_TOO_SMALL(WARNING),
    PAGE_NOT_POWER_OF_TWO(WARNING),
    ATLAS_DIALECT_MISMATCH(WARNING),
    SPRITE_TOO_LARGE(ERROR),
    NINE_PATCH_INVALID(ERROR),
    REGION_UNUSED(INFO),

    // Skeletons and animations
    REFERENCE_MISSING(ERROR),
    ATTACHMENT_MISSING(WARNING),
    HIERARCHY_INVALID(ERROR),
    CONSTRAINT_INVALID(ERROR),
    MESH_INVALID(ERROR),
    WEIGHTS_NOT_NORMALIZED(WARNING),
    DEFORM_OUT_OF_RANGE(ERROR),
    DRAW_ORDER_INVALID(ERROR),
    CLIPPING_INVALID(WARNING),
    KEY_TIME_INVALID(ERROR),
    CURVE_INVALID(ERROR),
    VALUE_NOT_FINITE(ERROR),
    REQUIRED_NAME_MISSING(ERROR),
    LOOP_POPS(WARNING),
    INVISIBLE_ATTACHMENT(INFO),
    KEYS_REDUNDANT(INFO),

    // Laya and Spx
    IMAGE_MISSING(WARNING),
    EASING_UNKNOWN(WARNING),
    FRAME_ORDER_UNNATURAL(WARNING),
    COSTUME_INVALID(ERROR),

    // Flax
    DURATION_INVALID(ERROR),
    INDEX_OUT_OF_RANGE(ERROR),
    BONE_LIMIT_EXCEEDED(ERROR),
    FUNCTION_PORTS_EXCEEDED(ERROR),
    ID_DUPLICATE(ERROR),
    CHANNEL_UNBOUND(WARNING),
    ROTATION_NOT_UNIT(WARNING),
    GRAPH_INVALID(ERROR),
    TEXTURE_INVALID(ERROR),
    TRAILING_BYTES(WARNING),

    // Binary containers and Kiln's own output
    HEADER_INVALID(ERROR),
    FORMAT_VERSION_UNSUPPORTED(ERROR),
    CHUNK_INVALID(ERROR),
    CHECKSUM_MISMATCH(ERROR),
    CHUNK_UNKNOWN(WARNING),
    POSE_ERROR_EXCEEDED(ERROR),
    POSE_MISMATCH(ERROR),
    TEXTURE_ERROR_EXCEEDED(ERROR),
    RENDER_MISMATCH(ERROR),
    FRAME_BLANK(WARNING),
    OUTPUT_CONFLICT(ERROR),
    OUTPUT_STALE(ERROR),

    // Budgets: errors once over a limit that the project has set
    BUDGET_BONES(ERROR),
    BUDGET_CONSTRAINTS(ERROR),
    BUDGET_TIMELINES(ERROR),
    BUDGET_VERTICES(ERROR),
    BUDGET_VERTEX_TRANSFORMS(ERROR),
    BUDGET_BONE_INFLUENCES(ERROR),
    BUDGET_DEFORM_VALUES(ERROR),
    BUDGET_CLIPPING(ERROR),
    BUDGET_DRAW_CALLS(ERROR),
    BUDGET_OVERDRAW(ERROR),
    BUDGET_PAGE_SIZE(ERROR),
    BUDGET_PAGES(ERROR),
    BUDGET_TEXTURE_MEMORY(ERROR),
    BUDGET_FILE_SIZE(ERROR);

    private final Severity defaultSeverity;

    Rule(Severity defaultSeverity) {
        this.defaultSeverity = defaultSeverity;
    }

    /** The name in reports and {@code kiln.json}, such as {@code region-missing}. */
    public String id() {
        return Words.id(this);
    }

    public Severity defaultSeverity() {
        return defaultSeverity;
    }

    public static Optional<Rule> withId(String id) {
        return Arrays.stream(values()).filter(rule -> rule.id().equals(id)).findFirst();
    }
}
