package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.DoubleSummaryStatistics;

/**
 * A rectangle of an atlas page, as it is painted onto a sheet.
 *
 * @param pageSize the size at which the page is read, in whose pixels the rectangle is given
 * @param multiplies whether it is drawn in the multiply mode
 */
@Internal
public record PagePatch(
        int page, ImageSize pageSize, int x, int y, int width, int height, SlotTint tint, boolean multiplies) {
    /** The pixels that filtering reads for some vertices, given the page's texture coordinates of all. */
    public static PagePatch covering(
            int page, ImageSize pageSize, Floats uvs, Ints vertices, SlotTint tint, boolean multiplies) {
        DoubleSummaryStatistics us =
                vertices.stream().mapToDouble(it -> uvs.get(2 * it)).summaryStatistics();
        DoubleSummaryStatistics vs =
                vertices.stream().mapToDouble(it -> uvs.get(2 * it + 1)).summaryStatistics();
        int left = pixel(us.getMin(), -0.5, pageSize.width());
        int top = pixel(vs.getMin(), -0.5, pageSize.height());
        int right = pixel(us.getMax(), 0.5, pageSize.width());
        int bottom = pixel(vs.getMax(), 0.5, pageSize.height());
        return new PagePatch(page, pageSize, left, top, right - left + 1, bottom - top + 1, tint, multiplies);
    }

    private static int pixel(double coordinate, double nudge, int side) {
        return (int) Math.max(0, Math.min(side - 1, coordinate * side + nudge));
    }

    /** All of its page, unless it changes the pixels. */
    public PagePatch wholePageIfPlain() {
        boolean plain = tint.equals(SlotTint.NONE) && !multiplies;
        return plain ? new PagePatch(page, pageSize, 0, 0, pageSize.width(), pageSize.height(), tint, false) : this;
    }

    public long texels() {
        return (long) width * height;
    }

    /** Its texel at a place counted from its top left; outside it, the nearest one. */
    int texel(Pixels pagePixels, int across, int down) {
        int stored = pagePixels.get(
                x + Math.max(0, Math.min(width - 1, across)), y + Math.max(0, Math.min(height - 1, down)));
        int tinted = tint.equals(SlotTint.NONE) ? stored : tint.apply(stored);
        return multiplies ? SlotTint.asMultiplier(tinted) : tinted;
    }
}
