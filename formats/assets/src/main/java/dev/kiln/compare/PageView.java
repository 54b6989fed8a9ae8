package dev.kiln.compare;

import dev.kiln.image.Pixels;
import dev.kiln.rig.Floats;
import java.awt.geom.Rectangle2D;
import org.jspecify.annotations.Nullable;

/** A page as one attachment or region shows it. */
final class PageView {
    static final Floats UNTINTED = Floats.of(1, 1, 1, 1, 0, 0, 0);

    final DecodedPages pages;
    final int page;
    final Pixels image;
    /** Outside it nothing is drawn. Null for a mesh, which shows whatever lies under its triangles. */
    final @Nullable Rectangle2D drawn;

    private final float[] tint;
    private final boolean multiplies;

    PageView(DecodedPages pages, int page, @Nullable Rectangle2D drawn) {
        this(pages, page, drawn, UNTINTED, false);
    }

    /** {@code tint} is as {@link dev.kiln.pose.Pose#tint} gives it. */
    PageView(DecodedPages pages, int page, @Nullable Rectangle2D drawn, Floats tint, boolean multiplies) {
        this.pages = pages;
        this.page = page;
        this.image = pages.get(page);
        this.drawn = drawn;
        this.tint = tint.toArray();
        this.multiplies = multiplies;
    }

    /** Adds the stored colour at a point, times a weight. */
    void addTexel(double x, double y, float weight, float[] sum) {
        if (drawn == null || drawn.contains(x, y)) {
            int color = image.get(
                    Math.max(0, Math.min(image.width() - 1, (int) x)),
                    Math.max(0, Math.min(image.height() - 1, (int) y)));
            sum[0] += weight * (color >>> 24);
            sum[1] += weight * (color >> 16 & 255);
            sum[2] += weight * (color >> 8 & 255);
            sum[3] += weight * (color & 255);
        }
    }

    /** Tints a colour. In the multiply mode it becomes how much it darkens, as engines store that in two ways. */
    void shade(float[] color) {
        float alpha = color[3];
        color[3] = alpha * tint[3];
        for (int channel = 0; channel < 3; channel++) {
            float tinted = (tint[channel] * color[channel] + tint[4 + channel] * (alpha - color[channel])) * tint[3];
            color[channel] = multiplies ? color[3] - tinted : tinted;
        }
        color[3] = multiplies ? 0 : color[3];
    }

    /** Whether a resize has mixed this pixel with what lies outside the drawn rectangle. */
    boolean straddlesEdge(int x, int y) {
        return drawn != null
                && drawn.intersects(x + 0.01, y + 0.01, 0.98, 0.98)
                && !drawn.contains(x + 0.01, y + 0.01, 0.98, 0.98);
    }
}
