package dev.kiln.rig;

import org.jspecify.annotations.Nullable;

/**
 * A place in the draw order that shows at most one attachment at a time.
 *
 * @param dark the colour that black is tinted to, with alpha 1; null without two-colour tint
 * @param attachment the skin key shown in the setup pose
 */
public record Slot(
        String name,
        int bone,
        Color color,
        @Nullable Color dark,
        @Nullable String attachment,
        Blend blend) {
    /** Untinted and blended normally. */
    public Slot(String name, int bone, @Nullable String attachment) {
        this(name, bone, Color.WHITE, null, attachment, Blend.NORMAL);
    }
}
