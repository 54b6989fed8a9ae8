package dev.kiln.texture;

import java.util.Arrays;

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

    /** How many tiles a glow is followed into its opaque core. */
    private static final int CORE_REACH = 4;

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
            smooth[tile] = translucent[tile] && slopes[tile] <= SOFT_SLOPE;
        }
        for (int step = 0; step < CORE_REACH; step++) {
            grow();
        }
        for (int tile = 0; tile < slopes.length; tile++) {
            if (slopes[tile] > 0 && slopes[tile] <= OPAQUE_SLOPE) {
                markIfWide(tile % columns, tile / columns);
            }
        }
    }

    private void grow() {
        boolean[] before = smooth.clone();
        for (int tile = 0; tile < smooth.length; tile++) {
            int column = tile % columns;
            smooth[tile] |= slopes[tile] <= SOFT_SLOPE
                    && (column > 0 && before[tile - 1]
                            || column < columns - 1 && before[tile + 1]
                            || tile >= columns && before[tile - columns]
                            || tile + columns < smooth.length && before[tile + columns]);
        }
    }

    private void markIfWide(int column, int row) {
        int left = Math.max(0, column - OPAQUE_REACH);
        int right = Math.min(columns, column + OPAQUE_REACH + 1);
        int top = Math.max(0, row - OPAQUE_REACH);
        int bottom = Math.min(rows, row + OPAQUE_REACH + 1);
        for (int y = top; y < bottom; y++) {
            for (int x = left; x < right; x++) {
                if (slopes[y * columns + x] > OPAQUE_SLOPE) {
                    return;
                }
            }
        }
        for (int y = top; y < bottom; y++) {
            Arrays.fill(smooth, y * columns + left, y * columns + right, true);
        }
    }

    boolean contains(int x, int y) {
        return smooth[tile(x, y)];
    }

    private int tile(int x, int y) {
        return (y / TILE) * columns + x / TILE;
    }
}
