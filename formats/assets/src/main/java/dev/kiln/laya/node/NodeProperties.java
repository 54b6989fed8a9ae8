package dev.kiln.laya.node;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/** The present values of a node's properties. */
@Internal
public interface NodeProperties {
    /** True is 1. */
    double number(String property);

    /** Null if it is unset or empty. */
    @Nullable
    String text(String property);

    /** What a number is before anything sets it; NaN for those that are then unset. */
    static double defaultOf(String property) {
        return switch (property) {
            case "scaleX", "scaleY", "alpha", "visible", "clipX", "clipY" -> 1;
            case "stateNum" -> 3;
            case "anchorX", "anchorY", "left", "right", "top", "bottom", "centerX", "centerY" -> Double.NaN;
            case "width", "height" -> Double.NaN;
            default -> 0;
        };
    }
}
