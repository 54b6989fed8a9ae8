package dev.kiln.renderer.scene;

import dev.kiln.Internal;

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

    /** The longest texture side that it takes. */
    int maxTextureSide();

    /** Fills the start of {@code samples} with the tile's rows from the top, as premultiplied 0xAABBGGRR. */
    void draw(Scene scene, Tile tile, int[] samples);
}
