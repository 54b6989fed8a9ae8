package dev.kiln.renderer.movie;

import java.util.Arrays;

/** Numbers the distinct colours of a picture in the order met, and counts their pixels. */
final class ColorCounts {
    /** A hash table of each colour's number plus one; 0 is a free slot. */
    private int[] slots = new int[1 << 12];

    private int[] colors = new int[slots.length / 2];
    private int[] counts = new int[slots.length / 2];
    private int size;

    /** Counts one pixel, and returns its colour's number. */
    int add(int color) {
        int slot = slotOf(color);
        if (slots[slot] == 0) {
            if (size == colors.length) {
                grow();
                slot = slotOf(color);
            }
            colors[size++] = color;
            slots[slot] = size;
        }
        counts[slots[slot] - 1]++;
        return slots[slot] - 1;
    }

    int size() {
        return size;
    }

    /** Channel 0 is the red of 0xRRGGBB. */
    int channel(int number, int channel) {
        return colors[number] >>> 16 - 8 * channel & 0xff;
    }

    int count(int number) {
        return counts[number];
    }

    private int slotOf(int color) {
        int slot = color * 0x9e3779b1 >>> Integer.numberOfLeadingZeros(slots.length - 1);
        while (slots[slot] != 0 && colors[slots[slot] - 1] != color) {
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }

    private void grow() {
        colors = Arrays.copyOf(colors, 2 * size);
        counts = Arrays.copyOf(counts, 2 * size);
        slots = new int[4 * size];
        for (int number = 0; number < size; number++) {
            slots[slotOf(colors[number])] = number + 1;
        }
    }
}
