package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.Box;

/** Copies sprites onto one page. */
final class PagePainter {
    private final Pixels page;
    private final int extrude;

    PagePainter(Box size, AlphaMode alpha, int extrude) {
        page = new Pixels(size.width(), size.height(), alpha);
        this.extrude = extrude;
    }

    Pixels page() {
        return page;
    }

    void draw(Pixels sprite, Region region) {
        if (region.degrees() == 0) {
            page.paste(sprite, 0, 0, sprite.width(), sprite.height(), region.x(), region.y());
        } else {
            drawTurned(sprite, region);
        }
        if (extrude > 0) {
            repeatEdges(region.x(), region.y(), region.widthOnPage(), region.heightOnPage());
        }
    }

    /** Each column of the sprite becomes a row of the page. */
    private void drawTurned(Pixels sprite, Region region) {
        byte[] from = sprite.rgba();
        byte[] to = page.rgba();
        int sourceStep = 4 * sprite.width();
        int targetStep = region.degrees() == 90 ? 4 : -4;
        for (int i = 0; i < sprite.width(); i++) {
            int x = (int) region.pageX(i + 0.5, 0.5);
            int y = (int) region.pageY(i + 0.5, 0.5);
            int target = 4 * (y * page.width() + x);
            for (int source = 4 * i; source < from.length; source += sourceStep, target += targetStep) {
                to[target] = from[source];
                to[target + 1] = from[source + 1];
                to[target + 2] = from[source + 2];
                to[target + 3] = from[source + 3];
            }
        }
    }

    private void repeatEdges(int x, int y, int width, int height) {
        for (int step = 1; step <= extrude; step++) {
            page.paste(page, x, y, 1, height, x - step, y);
            page.paste(page, x + width - 1, y, 1, height, x + width - 1 + step, y);
        }
        int left = x - extrude;
        for (int step = 1; step <= extrude; step++) {
            page.paste(page, left, y, width + 2 * extrude, 1, left, y - step);
            page.paste(page, left, y + height - 1, width + 2 * extrude, 1, left, y + height - 1 + step);
        }
    }
}
