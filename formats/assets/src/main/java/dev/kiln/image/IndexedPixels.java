package dev.kiln.image;

import dev.kiln.Internal;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A picture of at most 256 colours.
 *
 * @param palette as 0xAABBGGRR
 * @param indices one for each pixel, in rows from the top
 */
@Internal
public record IndexedPixels(int width, int height, AlphaMode alpha, int[] palette, byte[] indices) {
    private static final int MOST_COLORS = 256;

    /** Empty if the picture has too many colours, counting those of its clear pixels. */
    public static Optional<IndexedPixels> exactly(Pixels pixels) {
        IntBuffer colors = pixels.abgr();
        Map<Integer, Integer> entries = new LinkedHashMap<>();
        byte[] indices = new byte[colors.limit()];
        for (int at = 0; at < indices.length; at++) {
            int color = colors.get(at);
            indices[at] = at > 0 && color == colors.get(at - 1)
                    ? indices[at - 1]
                    : entries.computeIfAbsent(color, added -> entries.size()).byteValue();
            if (entries.size() > MOST_COLORS) {
                return Optional.empty();
            }
        }
        int[] palette = entries.keySet().stream().mapToInt(color -> color).toArray();
        return Optional.of(new IndexedPixels(pixels.width(), pixels.height(), pixels.alpha(), palette, indices));
    }

    public Pixels expanded() {
        int[] colors = new int[indices.length];
        for (int at = 0; at < colors.length; at++) {
            colors[at] = palette[indices[at] & 0xff];
        }
        Pixels pixels = new Pixels(width, height, alpha);
        pixels.abgr().put(colors);
        return pixels;
    }

    /** A quick estimate of a file's size, good for comparing two pictures. */
    public int estimatedBytes() {
        return 4 * palette.length + Zlib.deflate(indices, indices.length, 5).length;
    }
}
