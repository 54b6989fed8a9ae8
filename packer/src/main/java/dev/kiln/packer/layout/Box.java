package dev.kiln.packer.layout;

import dev.kiln.Internal;

/**
 * The size of a rectangle or a page, in pixels.
 *
 * @param upright never turn it, even where the rules allow turning
 */
@Internal
public record Box(int width, int height, boolean upright) {
    public Box(int width, int height) {
        this(width, height, false);
    }

    public long area() {
        return (long) width * height;
    }
}
