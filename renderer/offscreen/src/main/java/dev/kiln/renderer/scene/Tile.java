package dev.kiln.renderer.scene;

import dev.kiln.Internal;

/** A rectangle of a scene's samples. Pictures are drawn tile by tile, so no size is too large for a device. */
@Internal
public record Tile(int x, int y, int width, int height) {
    /** The least framebuffer side that OpenGL 3.3 guarantees. */
    public static final int MAX_SIDE = 1024;
}
