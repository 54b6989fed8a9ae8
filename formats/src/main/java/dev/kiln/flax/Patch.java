package dev.kiln.flax;

import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.rig.Blend;
import java.util.DoubleSummaryStatistics;

/**
 * A rectangle of an atlas page, in the image's own pixels, as it is painted onto a sheet.
 *
 * @param multiplies whether it is drawn in the multiply mode
 */
record Patch(int page, ImageSize pageSize, int x, int y, int width, int height, Tint tint, boolean multiplies) {
    /** The pixels that filtering reads for a layer's triangles. */
    static Patch covering(Layer layer, Blend blend, ImageSize pageSize) {
        Piece piece = layer.piece();
        DoubleSummaryStatistics us = piece.triangles().stream()
                .mapToDouble(it -> piece.uvs().get(2 * it))
                .summaryStatistics();
        DoubleSummaryStatistics vs = piece.triangles().stream()
                .mapToDouble(it -> piece.uvs().get(2 * it + 1))
                .summaryStatistics();
        int left = pixel(us.getMin(), -0.5, pageSize.width());
        int top = pixel(vs.getMin(), -0.5, pageSize.height());
        int right = pixel(us.getMax(), 0.5, pageSize.width());
        int bottom = pixel(vs.getMax(), 0.5, pageSize.height());
        return new Patch(
                piece.page(),
                pageSize,
                left,
                top,
                right - left + 1,
                bottom - top + 1,
                layer.tint(),
                blend == Blend.MULTIPLY);
    }

    private static int pixel(double coordinate, double nudge, int side) {
        return (int) Math.max(0, Math.min(side - 1, coordinate * side + nudge));
    }

    /** All of its page, unless it changes the pixels. */
    Patch wholePageIfPlain() {
        boolean plain = tint.equals(Tint.NONE) && !multiplies;
        return plain ? new Patch(page, pageSize, 0, 0, pageSize.width(), pageSize.height(), tint, false) : this;
    }

    long texels() {
        return (long) width * height;
    }

    /** Its texel at a place counted from its top left; outside it, the nearest one. */
    int texel(Pixels pagePixels, int across, int down) {
        int stored = pagePixels.get(
                x + Math.max(0, Math.min(width - 1, across)), y + Math.max(0, Math.min(height - 1, down)));
        int tinted = tint.equals(Tint.NONE) ? stored : tint.apply(stored);
        return multiplies ? Tint.asMultiplier(tinted) : tinted;
    }
}
