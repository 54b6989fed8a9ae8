package dev.kiln.renderer.scene;

import dev.kiln.Internal;
import dev.kiln.rig.Blend;
import java.util.List;

/**
 * One picture's triangles, back to front, in the coordinates of its samples: y is down, and samples lie at whole
 * numbers plus 0.5.
 *
 * @param corners x, y, u, v for each corner of each triangle; u and v count texels of the run's texture
 * @param background premultiplied 0xAABBGGRR
 * @param samplesPerSide of a pixel: 1 or 2
 */
@Internal
public record Scene(float[] corners, List<Run> runs, int background, int samplesPerSide) {
    public static final int CORNER_FLOATS = 4;

    /**
     * Neighbouring triangles that are painted alike.
     *
     * @param nearest whether to take the nearest texel instead of filtering four
     * @param from the first corner, with {@code to} one past the last
     */
    public record Run(TextureLevel texture, boolean nearest, Blend blend, DrawTint tint, int from, int to) {}
}
