package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.image.Pixels;
import java.nio.IntBuffer;

/** Copies sprites onto one page. */
final class PagePainter {
    private final Pixels page;
    private final int extrude;
    /** The sprite that is being turned. */
    private int[] from = {};

    PagePainter(Pixels page, int extrude) {
        this.page = page;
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

    /** As {@link #draw}, but the sprite's clear pixels leave the page as it is, since others may lie there. */
    void drawInk(Pixels sprite, Region region) {
        Pixels alone =
                new Pixels(region.widthOnPage() + 2 * extrude, region.heightOnPage() + 2 * extrude, page.alpha());
        Region inCorner =
                new Region("", 0, extrude, extrude, region.width(), region.height(), region.degrees(), region.trim());
        new PagePainter(alone, extrude).draw(sprite, inCorner);
        for (int y = 0; y < alone.height(); y++) {
            for (int x = 0; x < alone.width(); x++) {
                int color = alone.get(x, y);
                if (color != 0) {
                    page.set(region.x() - extrude + x, region.y() - extrude + y, color);
                }
            }
        }
    }

    /** Each column of the sprite becomes a row of the page. */
    private void drawTurned(Pixels sprite, Region region) {
        int count = sprite.width() * sprite.height();
        from = from.length < count ? new int[count] : from;
        sprite.abgr().get(from, 0, count);
        IntBuffer to = page.abgr();
        boolean anticlockwise = region.degrees() == 90;
        int step = anticlockwise ? sprite.width() : -sprite.width();
        int[] row = new int[sprite.height()];
        for (int y = 0; y < sprite.width(); y++) {
            gather(from, anticlockwise ? sprite.width() - 1 - y : count - sprite.width() + y, step, row);
            to.put((region.y() + y) * page.width() + region.x(), row);
        }
    }

    private static void gather(int[] from, int start, int step, int[] row) {
        for (int x = 0, at = start; x < row.length; x++, at += step) {
            row[x] = from[at];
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
