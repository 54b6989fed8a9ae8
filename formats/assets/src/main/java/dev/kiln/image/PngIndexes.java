package dev.kiln.image;

import java.nio.IntBuffer;
import java.util.Arrays;

/**
 * The unfiltered rows of a PNG with a palette and a byte for each pixel. Animation frames are often such files, and
 * mostly margin, which is far cheaper to find among the indexes than among the colours.
 */
final class PngIndexes {
    private final byte[] rows;
    private final int width;
    private final int height;
    /** 0xAABBGGRR for each index, and 0 for a clear one. */
    private final int[] colors = new int[256];

    /** Each row follows its filter byte. {@code palette} has 0xRRGGBBAA for each of the 256 indexes. */
    PngIndexes(byte[] rows, PngHeader header, int[] palette) {
        this.rows = rows;
        width = header.width();
        height = header.height();
        for (int index = 0; index < colors.length; index++) {
            colors[index] = (palette[index] & 0xff) == 0 ? 0 : Integer.reverseBytes(palette[index]);
        }
    }

    /** Without the margins that have the top left pixel's index, if that one is clear. At least one pixel stays. */
    CroppedPixels withoutMargins() {
        if (colors[rows[1] & 0xff] != 0) {
            return crop(0, 0, width, height);
        }
        byte[] margin = new byte[width];
        Arrays.fill(margin, rows[1]);
        int left = width;
        int right = 0;
        int top = height;
        int bottom = 0;
        for (int y = 0, start = 1; y < height; y++, start += 1 + width) {
            int first = Arrays.mismatch(rows, start, start + width, margin, 0, width);
            if (first >= 0) {
                top = Math.min(top, y);
                bottom = y + 1;
                left = Math.min(left, first);
                boolean within = Arrays.equals(rows, start + right, start + width, margin, right, width);
                right = within ? right : endOfInk(start);
            }
        }
        return top == height ? crop(0, 0, 1, 1) : crop(left, top, right - left, bottom - top);
    }

    private int endOfInk(int rowStart) {
        int end = width;
        while (rows[rowStart + end - 1] == rows[1]) {
            end--;
        }
        return end;
    }

    private CroppedPixels crop(int left, int top, int columns, int lines) {
        Pixels part = new Pixels(columns, lines, AlphaMode.STRAIGHT);
        IntBuffer out = part.abgr();
        int[] line = new int[columns];
        for (int y = top; y < top + lines; y++) {
            lookUp(rows, y * (1 + width) + 1 + left, colors, line);
            out.put(line);
        }
        return new CroppedPixels(part, left, top, width, height);
    }

    private static void lookUp(byte[] indexes, int start, int[] colors, int[] line) {
        for (int x = 0; x < line.length; x++) {
            line[x] = colors[indexes[start + x] & 0xff];
        }
    }
}
