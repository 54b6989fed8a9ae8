package dev.kiln.texture;

/**
 * Weighted colours. While there are few, each is kept exactly; past a limit, near ones are merged into their mean, so
 * that the work on a palette does not grow with the page.
 */
final class ColorHistogram {
    private static final int TABLE_BITS = 16;
    private static final int MOST_COLORS = 1 << TABLE_BITS - 1;

    /** For each slot, a colour's number plus one. */
    private int[] table = new int[1 << TABLE_BITS];

    private int[] keys = new int[MOST_COLORS];
    private long[] weights = new long[MOST_COLORS];
    /** Four for each colour: its channels, times its weight. */
    private long[] sums = new long[4 * MOST_COLORS];

    private int size;
    private int droppedBits;

    void add(int color, int weight) {
        if (size == MOST_COLORS) {
            coarsen();
        }
        int number = numberOf(color);
        weights[number] += weight;
        for (int channel = 0; channel < 4; channel++) {
            sums[4 * number + channel] += (long) weight * Colors.channel(color, channel);
        }
    }

    int size() {
        return size;
    }

    long weight(int number) {
        return weights[number];
    }

    /** The mean of what was merged into each colour. */
    int[] colors() {
        int[] colors = new int[size];
        for (int number = 0; number < size; number++) {
            colors[number] = mean(sums, number, weights[number]);
        }
        return colors;
    }

    /** Rounds the four sums from {@code 4 * number} on. */
    static int mean(long[] sums, int number, long weight) {
        int color = 0;
        for (int channel = 0; channel < 4; channel++) {
            color |= (int) ((sums[4 * number + channel] + weight / 2) / weight) << 8 * channel;
        }
        return color;
    }

    /** Opaque colours merge only with each other. */
    private int numberOf(int color) {
        int key = color & (0xff << droppedBits & 0xff) * 0x01010101 | (Colors.isOpaque(color) ? Colors.OPAQUE : 0);
        int slot = Colors.hash(key, TABLE_BITS);
        while (table[slot] != 0 && keys[table[slot] - 1] != key) {
            slot = (slot + 1) % table.length;
        }
        if (table[slot] == 0) {
            keys[size] = key;
            table[slot] = ++size;
        }
        return table[slot] - 1;
    }

    private void coarsen() {
        while (size == MOST_COLORS) {
            int[] oldKeys = keys;
            long[] oldWeights = weights;
            long[] oldSums = sums;
            table = new int[table.length];
            keys = new int[MOST_COLORS];
            weights = new long[MOST_COLORS];
            sums = new long[4 * MOST_COLORS];
            size = 0;
            droppedBits++;
            for (int old = 0; old < MOST_COLORS; old++) {
                int number = numberOf(oldKeys[old]);
                weights[number] += oldWeights[old];
                for (int channel = 0; channel < 4; channel++) {
                    sums[4 * number + channel] += oldSums[4 * old + channel];
                }
            }
        }
    }
}
