package dev.kiln.packer.layout;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/**
 * The size of a rectangle or a page, in pixels.
 *
 * @param upright never turn it, even where the rules allow turning
 * @param outline the part that it needs to itself. Of the boxes of one layout, all have one or none has
 */
@Internal
public record Box(
        int width, int height, boolean upright, @Nullable Outline outline) {
    public Box(int width, int height) {
        this(width, height, false);
    }

    public Box(int width, int height, boolean upright) {
        this(width, height, upright, null);
    }

    public long area() {
        return (long) width * height;
    }
}
