package dev.kiln.texture;

/**
 * Finds the parts of a page in which a loss of levels would show as bands: shadows, glows and wide opaque gradients.
 * PSNR does not see bands, so the encoders treat these parts with more care than it asks for.
 */
final class Gradients {
    /** In pixels. */
    private static final int TILE = 4;

    /** The most that neighbouring pixels of a shadow or glow differ, in levels. A steeper slope hides its bands. */
    private static final int SOFT_SLOPE = 12;

    /** The same for opaque art, where shading and texture hide all but wide bands. */
    private static final int OPAQUE_SLOPE = 2;

    /** How many tiles around an opaque one must be as smooth. */
    private static final int OPAQUE_REACH = 2;

    /** Painted art often falls a little short of opaque. */
    private static final int NEARLY_OPAQUE = 248;

    private final int columns;
    private final int rows;
    private final int[] slopes;
    private final boolean[] smooth;

    /** The colours are premultiplied. */
    Gradients(int[] colors, int width) {
        int height = colors.length / width;
        columns = (width + TILE - 1) / TILE;
        rows = (height + TILE - 1) / TILE;
        slopes = new int[columns * rows];
        smooth = new boolean[slopes.length];
        boolean[] translucent = new boolean[slopes.length];
        for (int y = 0, at = 0; y < height; y++) {
            for (int x = 0; x < width; x++, at++) {
                int tile = tile(x, y);
                if (slopes[tile] <= SOFT_SLOPE) {
                    int across = x > 0 ? Colors.step(colors[at], colors[at - 1]) : 0;
                    int down = y > 0 ? Colors.step(colors[at], colors[at - width]) : 0;
                    slopes[tile] = Math.max(slopes[tile], Math.max(across, down));
                    translucent[tile] |= colors[at] != 0 && colors[at] >>> 24 < NEARLY_OPAQUE;
                }
            }
        }
        for (int tile = 0; tile < slopes.length; tile++) {
            smooth[tile] = translucent[tile] ? slopes[tile] <= SOFT_SLOPE : isInWideGradient(tile);
        }
    }

    private boolean isInWideGradient(int tile) {
        int steepest = 0;
        int column = tile % columns;
        int row = tile / columns;
        for (int y = Math.max(0, row - OPAQUE_REACH); y <= Math.min(rows - 1, row + OPAQUE_REACH); y++) {
            for (int x = Math.max(0, column - OPAQUE_REACH); x <= Math.min(columns - 1, column + OPAQUE_REACH); x++) {
                steepest = Math.max(steepest, slopes[y * columns + x]);
            }
        }
        return steepest > 0 && steepest <= OPAQUE_SLOPE;
    }

    boolean contains(int x, int y) {
        return smooth[tile(x, y)];
    }

    private int tile(int x, int y) {
        return (y / TILE) * columns + x / TILE;
    }
}
