package dev.kiln.packer;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import java.util.Arrays;

/** A rectangle of a picture's pixels: {@code right} and {@code bottom} are just past it. */
record PixelRect(int left, int top, int right, int bottom) {
    static final PixelRect EMPTY = new PixelRect(Integer.MAX_VALUE, Integer.MAX_VALUE, 0, 0);

    static PixelRect whole(Pixels picture) {
        return new PixelRect(0, 0, picture.width(), picture.height());
    }

    /** The bounds of the visible pixels. Those inside the bounds found so far are not read. */
    static PixelRect visible(Pixels picture) {
        int width = picture.width();
        int top = 0;
        int bottom = picture.height();
        byte[] zeros = new byte[4 * width];
        while (top < bottom && isClear(picture, top, zeros)) {
            top++;
        }
        if (top == bottom) {
            return EMPTY;
        }
        while (isClear(picture, bottom - 1, zeros)) {
            bottom--;
        }
        int left = width;
        int last = -1;
        for (int y = top; y < bottom; y++) {
            left = firstVisible(picture, y, 0, left);
            last = firstVisible(picture, y, width - 1, last);
        }
        return new PixelRect(left, top, last + 1, bottom);
    }

    /** Most clear rows are all zeros, which the JDK compares many bytes at a time. */
    private static boolean isClear(Pixels picture, int y, byte[] zeros) {
        return Arrays.equals(picture.rgba(), y * zeros.length, (y + 1) * zeros.length, zeros, 0, zeros.length)
                || firstVisible(picture, y, 0, picture.width()) == picture.width();
    }

    /** Walks a row either way, and gives {@code end} if it meets nothing. Premultiplied light shows with no alpha. */
    private static int firstVisible(Pixels picture, int y, int start, int end) {
        byte[] rgba = picture.rgba();
        boolean straight = picture.alpha() == AlphaMode.STRAIGHT;
        int step = start <= end ? 1 : -1;
        int x = start;
        for (int at = 4 * (y * picture.width() + x); x != end; x += step, at += 4 * step) {
            if (rgba[at + 3] != 0 || (!straight && (rgba[at] | rgba[at + 1] | rgba[at + 2]) != 0)) {
                break;
            }
        }
        return x;
    }

    PixelRect union(PixelRect other) {
        return new PixelRect(
                Math.min(left, other.left),
                Math.min(top, other.top),
                Math.max(right, other.right),
                Math.max(bottom, other.bottom));
    }

    boolean isEmpty() {
        return right <= left || bottom <= top;
    }

    long area() {
        return (long) width() * height();
    }

    int width() {
        return right - left;
    }

    int height() {
        return bottom - top;
    }
}
