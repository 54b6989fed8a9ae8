package dev.kiln.packer.layout;

import java.util.Arrays;

/** The outline of what has been placed in a bin so far: level stretches from left to right, each at its depth. */
final class Skyline {
    private int[] starts = new int[64];
    private int[] levels = new int[64];
    private int count;
    private int binHeight;

    void reset(int width, int height) {
        binHeight = height;
        count = 1;
        starts[0] = 0;
        levels[0] = 0;
        starts[1] = width;
    }

    int stretches() {
        return count;
    }

    /** The least filled stretch; of equals, the leftmost. */
    int lowest() {
        int lowest = 0;
        int least = levels[0];
        for (int i = 1; i < count; i++) {
            if (levels[i] < least) {
                least = levels[i];
                lowest = i;
            }
        }
        return lowest;
    }

    int start(int stretch) {
        return starts[stretch];
    }

    int width(int stretch) {
        return starts[stretch + 1] - starts[stretch];
    }

    int level(int stretch) {
        return levels[stretch];
    }

    /** The level of a neighbour, where the bin's sides count as full. */
    int levelOrWall(int stretch) {
        return stretch < 0 || stretch == count ? binHeight : levels[stretch];
    }

    /** Raises {@code width} pixels at one end of a stretch to a new level. */
    void raise(int stretch, boolean atLeft, int width, int level) {
        int raised = stretch;
        if (width < width(stretch)) {
            split(stretch, atLeft ? starts[stretch] + width : starts[stretch + 1] - width);
            raised = atLeft ? stretch : stretch + 1;
        }
        levels[raised] = level;
        if (raised + 1 < count && levels[raised + 1] == level) {
            joinToPrevious(raised + 1);
        }
        if (raised > 0 && levels[raised - 1] == level) {
            joinToPrevious(raised);
        }
    }

    private void split(int stretch, int x) {
        if (count + 2 > starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
            levels = Arrays.copyOf(levels, starts.length);
        }
        System.arraycopy(starts, stretch, starts, stretch + 1, count + 1 - stretch);
        System.arraycopy(levels, stretch, levels, stretch + 1, count - stretch);
        starts[stretch + 1] = x;
        count++;
    }

    private void joinToPrevious(int stretch) {
        count--;
        System.arraycopy(starts, stretch + 1, starts, stretch, count + 1 - stretch);
        System.arraycopy(levels, stretch + 1, levels, stretch, count - stretch);
    }
}
