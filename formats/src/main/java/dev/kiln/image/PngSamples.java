package dev.kiln.image;

import java.util.Arrays;

/** Turns the rows of one PNG, of whichever colour type and depth, into RGBA bytes. */
final class PngSamples {
    private final PngHeader header;

    /** RGBA for each palette index, or for each grey level of up to 8 bits; empty for the other kinds. */
    private final byte[] table;

    /** The samples of the one colour that is transparent, at the file's own depth; empty if there is none. */
    private final int[] colorKey;

    PngSamples(PngHeader header, byte[] palette, byte[] transparency) {
        this.header = header;
        boolean grey = header.colorType() == PngHeader.GREY;
        boolean keyed = (grey || header.colorType() == PngHeader.RGB) && transparency.length >= 2 * header.channels();
        colorKey = new int[keyed ? header.channels() : 0];
        for (int i = 0; i < colorKey.length; i++) {
            colorKey[i] = (transparency[2 * i] & 0xff) << 8 | transparency[2 * i + 1] & 0xff;
        }
        if (header.colorType() == PngHeader.INDEXED) {
            table = paletteTable(palette, transparency);
        } else {
            table = grey && header.depth() <= 8 ? greyTable(header.depth(), keyed ? colorKey[0] : -1) : new byte[0];
        }
    }

    /** An index past the palette's end is opaque black, as in browsers. */
    private static byte[] paletteTable(byte[] palette, byte[] alphas) {
        byte[] table = new byte[4 * 256];
        for (int index = 0; index < 256; index++) {
            if (3 * index + 3 <= palette.length) {
                System.arraycopy(palette, 3 * index, table, 4 * index, 3);
            }
            table[4 * index + 3] = index < alphas.length ? alphas[index] : -1;
        }
        return table;
    }

    private static byte[] greyTable(int depth, int clearLevel) {
        int levels = 1 << depth;
        byte[] table = new byte[4 * levels];
        for (int level = 0; level < levels; level++) {
            Arrays.fill(table, 4 * level, 4 * level + 3, (byte) (level * 255 / (levels - 1)));
            table[4 * level + 3] = (byte) (level == clearLevel ? 0 : 255);
        }
        return table;
    }

    /** Writes {@code count} pixels to {@code rgba}, from the byte {@code start} on and {@code step} bytes apart. */
    void expand(byte[] row, int count, byte[] rgba, int start, int step) {
        if (table.length > 0) {
            lookUp(row, count, rgba, start, step);
        } else if (header.colorType() == PngHeader.RGBA && header.depth() == 8 && step == 4) {
            System.arraycopy(row, 0, rgba, start, 4 * count);
        } else {
            takeHighBytes(row, count, rgba, start, step);
        }
    }

    private void lookUp(byte[] row, int count, byte[] rgba, int start, int step) {
        byte[] colors = table;
        int depth = header.depth();
        int mask = (1 << depth) - 1;
        for (int bit = 0, to = start; bit < count * depth; bit += depth, to += step) {
            int entry = 4 * (row[bit >> 3] >> (8 - depth - (bit & 7)) & mask);
            rgba[to] = colors[entry];
            rgba[to + 1] = colors[entry + 1];
            rgba[to + 2] = colors[entry + 2];
            rgba[to + 3] = colors[entry + 3];
        }
    }

    private void takeHighBytes(byte[] row, int count, byte[] rgba, int start, int step) {
        int sampleBytes = header.depth() / 8;
        int pixelBytes = header.filterStride();
        int colorStep = header.channels() >= 3 ? sampleBytes : 0;
        boolean hasAlpha = header.channels() % 2 == 0;
        for (int from = 0, to = start; from < count * pixelBytes; from += pixelBytes, to += step) {
            rgba[to] = row[from];
            rgba[to + 1] = row[from + colorStep];
            rgba[to + 2] = row[from + 2 * colorStep];
            if (hasAlpha) {
                rgba[to + 3] = row[from + pixelBytes - sampleBytes];
            } else {
                rgba[to + 3] = (byte) (isKeyColor(row, from, sampleBytes) ? 0 : 255);
            }
        }
    }

    private boolean isKeyColor(byte[] row, int pixel, int sampleBytes) {
        for (int channel = 0; channel < colorKey.length; channel++) {
            int at = pixel + channel * sampleBytes;
            int sample = sampleBytes == 1 ? row[at] & 0xff : (row[at] & 0xff) << 8 | row[at + 1] & 0xff;
            if (sample != colorKey[channel]) {
                return false;
            }
        }
        return colorKey.length > 0;
    }
}
