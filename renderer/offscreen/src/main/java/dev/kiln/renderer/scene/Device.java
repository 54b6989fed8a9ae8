package dev.kiln.renderer.scene;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import java.util.List;

/**
 * Something that rasterises scenes. Safe to share between threads.
 *
 * <p>With a tinted texel S over a sample D, both premultiplied, every device computes:
 *
 * <pre>
 * normal     S + D(1 - Sa)                     alpha Sa + Da(1 - Sa)
 * multiply   S(1 - Da) + D(S + 1 - Sa)         alpha Sa + Da(1 - Sa)
 * additive   S + D                             alpha Da
 * screen     S + D(1 - S)                      alpha Da
 * </pre>
 */
@Internal
public interface Device {
    /** For a person: what draws. */
    String description();

    /** Whether hardware draws, and not the CPU. */
    boolean isGpu();

    /** The longest texture side that it takes. */
    int maxTextureSide();

    /** Draws the tiles, and puts their pixels in the picture, with straight alpha. Throws {@link DeviceException}. */
    void draw(Scene scene, List<Tile> tiles, Pixels picture);

    /** Frees what it holds for these textures. */
    default void release(List<TextureLevel> textures) {}

    /** Waits for all that it was handed. */
    default void awaitIdle() {}
}
