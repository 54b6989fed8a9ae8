package dev.kiln.renderer.movie;

import java.util.Arrays;

/** Numbers the distinct colours of a picture in the order met, and counts their pixels. */
final class ColorCounts {
    /** A hash table of each colour's number plus one; 0 is a free slot. */
    private int[] slots = new int[1 << 17];

    private int[] colors = new int[slots.length / 2];
    private int[] counts = new int[slots.length / 2];
    private int size;
    private int hashShift = Integer.numberOfLeadingZeros(slots.length - 1);

    /**
     * Counts pixels of 0xRRGGBBAA, and replaces each with its colour's number, or with -1 if it is under half alpha.
     */
    void number(int[] pixels) {
        for (int at = 0; at < pixels.length; at++) {
            pixels[at] = (pixels[at] & 0xff) < 128 ? -1 : add(pixels[at] >>> 8);
        }
    }

    private int add(int color) {
        int slot = slotOf(color);
        int number = slots[slot] - 1;
        if (number < 0) {
            number = size++;
            colors[number] = color;
            slots[slot] = size;
            if (size == colors.length) {
                grow();
            }
        }
        counts[number]++;
        return number;
    }

    int size() {
        return size;
    }

    /** As 0xRRGGBB. */
    int color(int number) {
        return colors[number];
    }

    /** Channel 0 is the red of 0xRRGGBB. */
    int channel(int number, int channel) {
        return colors[number] >>> 16 - 8 * channel & 0xff;
    }

    int count(int number) {
        return counts[number];
    }

    private int slotOf(int color) {
        int slot = color * 0x9e3779b1 >>> hashShift;
        while (slots[slot] != 0 && colors[slots[slot] - 1] != color) {
            slot = slot + 1 & slots.length - 1;
        }
        return slot;
    }

    private void grow() {
        colors = Arrays.copyOf(colors, 2 * size);
        counts = Arrays.copyOf(counts, 2 * size);
        slots = new int[4 * size];
        hashShift--;
        for (int number = 0; number < size; number++) {
            slots[slotOf(colors[number])] = number + 1;
        }
    }
}
