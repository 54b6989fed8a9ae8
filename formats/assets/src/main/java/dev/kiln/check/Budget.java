package dev.kiln.check;

import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;

/** A cost that is always measured, and is an error once it is over a limit that the project has set. */
public enum Budget {
    BONES(Rule.BUDGET_BONES, "bones"),
    CONSTRAINTS(Rule.BUDGET_CONSTRAINTS, "active constraints"),
    IK_CONSTRAINTS(Rule.BUDGET_CONSTRAINTS, "active IK constraints"),
    TRANSFORM_CONSTRAINTS(Rule.BUDGET_CONSTRAINTS, "active transform constraints"),
    PATH_CONSTRAINTS(Rule.BUDGET_CONSTRAINTS, "active path constraints"),
    PHYSICS_CONSTRAINTS(Rule.BUDGET_CONSTRAINTS, "active physics constraints"),
    TIMELINES(Rule.BUDGET_TIMELINES, "timelines"),
    VERTICES(Rule.BUDGET_VERTICES, "visible vertices"),
    TRIANGLES(Rule.BUDGET_VERTICES, "visible triangles"),
    VERTEX_TRANSFORMS(Rule.BUDGET_VERTEX_TRANSFORMS, "vertex transforms"),
    BONE_INFLUENCES(Rule.BUDGET_BONE_INFLUENCES, "bones on one vertex"),
    DEFORM_VALUES(Rule.BUDGET_DEFORM_VALUES, "numbers in deform keys"),
    CLIPPING(Rule.BUDGET_CLIPPING, "mask vertices times clipped vertices"),
    DRAW_CALLS(Rule.BUDGET_DRAW_CALLS, "draw calls"),
    OVERDRAW(Rule.BUDGET_OVERDRAW, "layers drawn over the average covered point"),
    PAGE_SIZE(Rule.BUDGET_PAGE_SIZE, "pixels along a page's side"),
    PAGES(Rule.BUDGET_PAGES, "pages"),
    TEXTURE_MEMORY(Rule.BUDGET_TEXTURE_MEMORY, "bytes of texture memory"),
    FILE_SIZE(Rule.BUDGET_FILE_SIZE, "bytes to ship");

    private final Rule rule;
    private final String unit;

    Budget(Rule rule, String unit) {
        this.rule = rule;
        this.unit = unit;
    }

    /** The name in reports and {@code kiln.json}, such as {@code draw-calls}. */
    public String id() {
        return Words.id(this);
    }

    /** The rule that is broken by going over the limit. */
    public Rule rule() {
        return rule;
    }

    public boolean isInBytes() {
        return this == TEXTURE_MEMORY || this == FILE_SIZE;
    }

    String unit() {
        return unit;
    }

    String remedy() {
        return switch (this) {
            case BONES -> "Remove bones.";
            case CONSTRAINTS, IK_CONSTRAINTS, TRANSFORM_CONSTRAINTS, PATH_CONSTRAINTS, PHYSICS_CONSTRAINTS ->
                "Remove constraints, or tie them to the skins that need them.";
            case TIMELINES -> "Remove the timelines that change nothing.";
            case VERTICES, TRIANGLES -> "Simplify the meshes.";
            case VERTEX_TRANSFORMS, BONE_INFLUENCES -> "Prune small weights.";
            case DEFORM_VALUES -> "Move meshes with weighted bones in place of deform keys.";
            case CLIPPING -> "Use a simpler mask, or end it at an earlier slot.";
            case DRAW_CALLS -> "Keep slots of one page and blend mode together in the draw order.";
            case OVERDRAW -> "Trim the images, fit meshes to the art, or hide covered parts.";
            case PAGE_SIZE -> "Pack with a smaller --max-size.";
            case PAGES -> "Pack at a smaller --scale, or with fewer images.";
            case TEXTURE_MEMORY -> "Pack at a smaller --scale, with fewer images, or with --texture ktx2.";
            case FILE_SIZE -> "Use smaller images or --texture auto, or convert the animation to .kiln.";
        };
    }
}
