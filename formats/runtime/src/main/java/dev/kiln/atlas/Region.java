package dev.kiln.atlas;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/**
 * Where one sprite lies on a page. All lengths are pixels, with y down.
 *
 * @param x with {@code y}, the top left corner of the rectangle on the page
 * @param width with {@code height}, the size of the trimmed sprite before it was rotated
 * @param degrees how far the sprite was rotated anticlockwise to be stored: 0, 90, 180 or 270
 * @param index a frame number among regions of one name; -1 for none
 */
public record Region(
        String name,
        int page,
        int x,
        int y,
        int width,
        int height,
        int degrees,
        Trim trim,
        int index,
        @Nullable NinePatch ninePatch,
        @Nullable Pivot pivot) {

    /** With no frame number, nine-patch or pivot. */
    public Region(String name, int page, int x, int y, int width, int height, int degrees, Trim trim) {
        this(name, page, x, y, width, height, degrees, trim, -1, null, null);
    }

    /** An upright, untrimmed rectangle. */
    public static Region whole(String name, int page, int x, int y, int width, int height) {
        return new Region(name, page, x, y, width, height, 0, new Trim(0, 0, width, height));
    }

    @Internal
    public Region withName(String other) {
        return new Region(other, page, x, y, width, height, degrees, trim, index, ninePatch, pivot);
    }

    @Internal
    public Region withIndex(String shared, int number) {
        return new Region(shared, page, x, y, width, height, degrees, trim, number, ninePatch, pivot);
    }

    @Internal
    public Region onPage(int other) {
        return new Region(name, other, x, y, width, height, degrees, trim, index, ninePatch, pivot);
    }

    /** The same stored rectangle, taken to be the whole sprite. */
    @Internal
    public Region withoutTrim() {
        return new Region(
                name, page, x, y, width, height, degrees, new Trim(0, 0, width, height), index, ninePatch, pivot);
    }

    /** The name with the frame number that a packer split off it, if any: "walk_3". */
    @Internal
    public String numberedName() {
        return index < 0 ? name : name + "_" + index;
    }

    public int trimmedRight() {
        return trim.sourceWidth - trim.left - width;
    }

    public int trimmedBottom() {
        return trim.sourceHeight - trim.top - height;
    }

    public boolean isTrimmed() {
        return trim.left != 0 || trim.top != 0 || trim.sourceWidth != width || trim.sourceHeight != height;
    }

    /** Whether nothing was trimmed, and yet there is an offset. Engines draw all the pixels, shifted by it. */
    @Internal
    public boolean hasLeftOverOffset() {
        return isTrimmed() && trim.sourceWidth == width && trim.sourceHeight == height;
    }

    public int widthOnPage() {
        return degrees % 180 == 0 ? width : height;
    }

    public int heightOnPage() {
        return degrees % 180 == 0 ? height : width;
    }

    /** The page x of the point (i, j) of the upright, trimmed sprite. Pixel centres lie at whole numbers plus 0.5. */
    public double pageX(double i, double j) {
        return switch (degrees) {
            case 90 -> x + j;
            case 180 -> x + width - i;
            case 270 -> x + height - j;
            default -> x + i;
        };
    }

    /** See {@link #pageX}. */
    public double pageY(double i, double j) {
        return switch (degrees) {
            case 90 -> y + width - i;
            case 180 -> y + height - j;
            case 270 -> y + i;
            default -> y + j;
        };
    }

    /** From points of the untrimmed sprite to points of its page. Both are pairs from 0 to 1, with v down. */
    @Internal
    public float[] pageUvs(float[] spriteUvs, Page onPage) {
        float[] uvs = new float[spriteUvs.length];
        for (int i = 0; i < uvs.length; i += 2) {
            double across = (double) spriteUvs[i] * trim.sourceWidth - trim.left;
            double down = (double) spriteUvs[i + 1] * trim.sourceHeight - trim.top;
            uvs[i] = (float) (pageX(across, down) / onPage.width());
            uvs[i + 1] = (float) (pageY(across, down) / onPage.height());
        }
        return uvs;
    }

    /** The pixels cut from the left and top, and the size of the sprite before any were. */
    public record Trim(int left, int top, int sourceWidth, int sourceHeight) {}

    /** The fixed borders of a stretchable sprite, and its content insets if it has any (-1: that side is unset). */
    public record NinePatch(Insets borders, @Nullable Insets padding) {}

    /** Distances inwards from each edge. */
    public record Insets(int left, int right, int top, int bottom) {}

    /** The sprite's origin, in fractions of its untrimmed size from the top left. */
    public record Pivot(float x, float y) {}
}
