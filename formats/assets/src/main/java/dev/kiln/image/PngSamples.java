package dev.kiln.image;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;

/** Turns the rows of one PNG, of whichever colour type and depth, into RGBA bytes. */
final class PngSamples {
    private final PngHeader header;

    /** 0xRRGGBBAA for each palette index, or for each grey level of up to 8 bits; empty for the other kinds. */
    private final int[] table;

    /** One row of looked-up pixels. */
    private final int[] colors;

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
            table = grey && header.depth() <= 8 ? greyTable(header.depth(), keyed ? colorKey[0] : -1) : new int[0];
        }
        colors = new int[table.length == 0 ? 0 : header.width()];
    }

    /** An index past the palette's end is opaque black, as in browsers. */
    static int[] paletteTable(byte[] palette, byte[] alphas) {
        int[] table = new int[256];
        for (int index = 0, at = 0; index < table.length; index++, at += 3) {
            if (at + 3 <= palette.length) {
                table[index] = palette[at] << 24 | (palette[at + 1] & 0xff) << 16 | (palette[at + 2] & 0xff) << 8;
            }
            table[index] |= index < alphas.length ? alphas[index] & 0xff : 0xff;
        }
        return table;
    }

    private static int[] greyTable(int depth, int clearLevel) {
        int[] table = new int[1 << depth];
        for (int level = 0; level < table.length; level++) {
            table[level] = level * 255 / (table.length - 1) * 0x01010100 | (level == clearLevel ? 0 : 0xff);
        }
        return table;
    }

    /** Writes {@code count} pixels to {@code rgba}, from the byte {@code start} on and {@code step} bytes apart. */
    void expand(byte[] row, int count, byte[] rgba, int start, int step) {
        if (table.length > 0) {
            lookUp(row, count, ByteBuffer.wrap(rgba).position(start).asIntBuffer(), step / 4);
        } else {
            takeHighBytes(row, count, rgba, start, step);
        }
    }

    private void lookUp(byte[] row, int count, IntBuffer pixels, int step) {
        int depth = header.depth();
        for (int x = 0, bit = 0; x < count; x++, bit += depth) {
            colors[x] = table[row[bit >> 3] >> (8 - depth - (bit & 7)) & ((1 << depth) - 1)];
        }
        if (step == 1) {
            pixels.put(colors, 0, count);
            return;
        }
        for (int x = 0; x < count; x++) {
            pixels.put(x * step, colors[x]);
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
