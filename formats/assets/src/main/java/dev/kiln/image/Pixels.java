package dev.kiln.image;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Objects;

/** A picture: four bytes a pixel in the order R, G, B, A, in rows from the top with no gaps. */
public final class Pixels {
    private final int width;
    private final int height;
    private final AlphaMode alpha;
    private final byte[] rgba;

    /** A fully transparent picture. */
    public Pixels(int width, int height, AlphaMode alpha) {
        this(width, height, alpha, new byte[Math.multiplyExact(4 * width, height)]);
    }

    /** Takes over {@code rgba} without copying it. */
    public Pixels(int width, int height, AlphaMode alpha, byte[] rgba) {
        if (rgba.length != 4L * width * height) {
            throw new IllegalArgumentException(rgba.length + " bytes are not " + width + " x " + height + " pixels");
        }
        this.width = width;
        this.height = height;
        this.alpha = alpha;
        this.rgba = rgba;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public AlphaMode alpha() {
        return alpha;
    }

    /** The picture's own bytes, not a copy. */
    public byte[] rgba() {
        return rgba;
    }

    /** A view of the pixels as 0xAABBGGRR. */
    @Internal
    public IntBuffer abgr() {
        return asInts(rgba, 0);
    }

    /** Four views, so that ints from any byte {@code at} on are at {@code at >> 2} in view {@code at & 3}. */
    static IntBuffer[] asIntsFromEachByte(byte[] bytes) {
        return new IntBuffer[] {asInts(bytes, 0), asInts(bytes, 1), asInts(bytes, 2), asInts(bytes, 3)};
    }

    static IntBuffer asInts(byte[] bytes, int start) {
        return ByteBuffer.wrap(bytes)
                .position(start)
                .order(ByteOrder.LITTLE_ENDIAN)
                .asIntBuffer();
    }

    /** One pixel as 0xRRGGBBAA. */
    public int get(int x, int y) {
        int at = 4 * (y * width + x);
        return rgba[at] << 24 | (rgba[at + 1] & 0xff) << 16 | (rgba[at + 2] & 0xff) << 8 | rgba[at + 3] & 0xff;
    }

    public void set(int x, int y, int color) {
        int at = 4 * (y * width + x);
        rgba[at] = (byte) (color >> 24);
        rgba[at + 1] = (byte) (color >> 16);
        rgba[at + 2] = (byte) (color >> 8);
        rgba[at + 3] = (byte) color;
    }

    /** A copy of a rectangle that lies within the picture. */
    public Pixels crop(int x, int y, int cropWidth, int cropHeight) {
        Pixels part = new Pixels(cropWidth, cropHeight, alpha);
        part.paste(this, x, y, cropWidth, cropHeight, 0, 0);
        return part;
    }

    /** Overwrites the pixels from (toX, toY) on with a rectangle of another picture, with no blending. */
    public void paste(Pixels from, int x, int y, int columns, int rows, int toX, int toY) {
        Objects.checkFromIndexSize(x, columns, from.width);
        Objects.checkFromIndexSize(toX, columns, width);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(
                    from.rgba, 4 * ((y + row) * from.width + x), rgba, 4 * ((toY + row) * width + toX), 4 * columns);
        }
    }

    /** The same bytes, declared to be in the given mode. Image files do not say which they hold. */
    public Pixels declared(AlphaMode mode) {
        return new Pixels(width, height, mode, rgba);
    }

    /** This picture if it is in that mode already, else a converted copy. */
    public Pixels converted(AlphaMode mode) {
        if (mode == alpha) {
            return this;
        }
        Pixels result = new Pixels(width, height, mode, rgba.clone());
        for (int at = 0; at < rgba.length; at += 4) {
            int a = rgba[at + 3] & 0xff;
            for (int channel = at; a != 255 && channel < at + 3; channel++) {
                int value = rgba[channel] & 0xff;
                result.rgba[channel] =
                        (byte) (mode == AlphaMode.PREMULTIPLIED ? (value * a + 127) / 255 : divide(value, a));
            }
        }
        return result;
    }

    /** A copy of the pixels as premultiplied 0xAABBGGRR. */
    @Internal
    public int[] premultipliedAbgr() {
        int[] colors = new int[width * height];
        IntBuffer pixels = abgr();
        // Row by row, while each is still in the cache.
        for (int at = 0; at < colors.length; at += width) {
            pixels.get(colors, at, width);
            if (alpha == AlphaMode.STRAIGHT) {
                premultiply(colors, at, at + width);
            }
        }
        return colors;
    }

    private static void premultiply(int[] colors, int from, int to) {
        for (int at = from; at < to; at++) {
            int color = colors[at];
            if (color != 0 && color >> 24 != -1) {
                colors[at] = color >> 24 == 0 ? 0 : premultiplied(color);
            }
        }
    }

    /** Multiplies the colour of 0xAABBGGRR by its alpha, rounding to the nearest. */
    @Internal
    public static int premultiplied(int color) {
        int a = color >>> 24;
        int redBlue = (color & 0x00ff00ff) * a + 0x00800080;
        int green = (color >>> 8 & 0xff) * a + 0x80;
        return a << 24 | (green + (green >>> 8)) & 0xff00 | (redBlue + (redBlue >>> 8 & 0x00ff00ff)) >>> 8 & 0x00ff00ff;
    }

    private static int divide(int value, int alpha) {
        return alpha == 0 ? 0 : Math.min(255, (value * 255 + alpha / 2) / alpha);
    }
}
