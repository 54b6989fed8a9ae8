package dev.kiln.packer.layout;

import dev.kiln.Internal;

/** The size of a rectangle or a page, in pixels. */
@Internal
public record Box(int width, int height) {
    public long area() {
        return (long) width * height;
    }
}
