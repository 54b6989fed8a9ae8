package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Location;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;

/**
 * Resizes one sprite. Each cell of a nine-patch is resized by itself, since an engine would stretch whatever a border
 * bled into the middle. A plain sprite is all middle.
 */
final class Scaling {
    private final Pixels picture;
    private final float factor;
    private final Cuts columns;
    private final Cuts rows;

    /** The four positions that divide one axis into three cells, before and after scaling. */
    private static final class Cuts {
        final int[] from;
        final int[] to;

        /** A cell that has any pixel keeps one. Borders are rounded alike, so that equal ones stay equal. */
        Cuts(int length, int before, int after, float factor) {
            int first = Math.min(before, length);
            int last = Math.min(after, length - first);
            int start = scaled(first, factor);
            int end = scaled(last, factor);
            int middle = first + last == length ? 0 : Math.max(1, scaled(length, factor) - start - end);
            from = new int[] {0, first, length - last, length};
            to = new int[] {0, start, start + middle, start + middle + end};
        }
    }

    /** Throws an {@code AssetException} if the result would be too large. */
    Scaling(Pixels picture, Region.Insets borders, float factor, Location where) {
        Images.checkSize(
                Math.max(1, Math.round((double) picture.width() * factor)),
                Math.max(1, Math.round((double) picture.height() * factor)),
                where);
        this.picture = picture;
        this.factor = factor;
        columns = new Cuts(picture.width(), borders.left(), borders.right(), factor);
        rows = new Cuts(picture.height(), borders.top(), borders.bottom(), factor);
    }

    private static int scaled(int length, float factor) {
        return length == 0 ? 0 : (int) Math.max(1, Math.round((double) length * factor));
    }

    Pixels pixels(boolean hard) {
        Pixels result = new Pixels(columns.to[3], rows.to[3], picture.alpha());
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                int width = columns.to[column + 1] - columns.to[column];
                int height = rows.to[row + 1] - rows.to[row];
                if (width > 0 && height > 0) {
                    Pixels cell = cell(column, row);
                    cell = hard ? Resampler.nearest(cell, width, height) : Resampler.resize(cell, width, height);
                    result.paste(cell, 0, 0, width, height, columns.to[column], rows.to[row]);
                }
            }
        }
        return result;
    }

    private Pixels cell(int column, int row) {
        int x = columns.from[column];
        int y = rows.from[row];
        return picture.crop(x, y, columns.from[column + 1] - x, rows.from[row + 1] - y);
    }

    Region.NinePatch ninePatch(Region.NinePatch original) {
        Region.Insets borders =
                new Region.Insets(columns.to[1], columns.to[3] - columns.to[2], rows.to[1], rows.to[3] - rows.to[2]);
        Region.Insets padding = original.padding();
        if (padding == null) {
            return new Region.NinePatch(borders, null);
        }
        int left = inset(padding.left(), columns.to[3]);
        int top = inset(padding.top(), rows.to[3]);
        int right = inset(padding.right(), columns.to[3] - Math.max(0, left));
        int bottom = inset(padding.bottom(), rows.to[3] - Math.max(0, top));
        return new Region.NinePatch(borders, new Region.Insets(left, right, top, bottom));
    }

    /** An unset side stays unset, and one pixel of the room stays for content. */
    private int inset(int pixels, int room) {
        return pixels < 0 ? -1 : Math.min(room - 1, Math.round(pixels * factor));
    }
}
