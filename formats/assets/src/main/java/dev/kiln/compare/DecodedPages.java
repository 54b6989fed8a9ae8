package dev.kiln.compare;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Compression;
import dev.kiln.image.Pixels;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** One side's pages, premultiplied and decoded when first needed. Coordinates are pixels of the images themselves. */
final class DecodedPages {
    private static final int LARGEST_PALETTE = 256;

    private final Textures textures;
    private final long mostBytes = Runtime.getRuntime().maxMemory() / 8;
    /** Least recently used first. */
    private final Map<Integer, Pixels> kept = new LinkedHashMap<>(16, 0.75f, true);

    private final Map<Integer, Compression> compressions = new HashMap<>();
    private final Map<Integer, Integer> colorCounts = new HashMap<>();
    private long keptBytes;

    DecodedPages(Textures textures) {
        this.textures = textures;
    }

    Textures textures() {
        return textures;
    }

    Pixels get(int page) {
        Pixels pixels = kept.get(page);
        if (pixels == null) {
            for (Iterator<Pixels> oldest = kept.values().iterator(); keptBytes > mostBytes; oldest.remove()) {
                keptBytes -= oldest.next().rgba().length;
            }
            pixels = textures.decodePage(page).converted(AlphaMode.PREMULTIPLIED);
            keptBytes += pixels.rgba().length;
            kept.put(page, pixels);
        }
        return pixels;
    }

    /** Whether two pages are declared alike and their image files have the same bytes. */
    boolean hasSameFile(int page, DecodedPages others, int otherPage) {
        Page one = textures.atlas().pages().get(page);
        Page other = others.textures.atlas().pages().get(otherPage);
        return one.width() == other.width()
                && one.height() == other.height()
                && one.alpha() == other.alpha()
                && Arrays.equals(
                        textures.images().get(page).encoded().bytes(),
                        others.textures.images().get(otherPage).encoded().bytes());
    }

    /** Whether another page has exactly these pixels in the region's rectangle. False if either was resized. */
    boolean hasSamePixels(Region region, DecodedPages others, int otherPage) {
        boolean same = holdsUnscaled(region, region.page()) && others.holdsUnscaled(region, otherPage);
        Pixels one = get(region.page());
        Pixels other = others.get(otherPage);
        int length = 4 * region.widthOnPage();
        for (int y = region.y(); same && y < region.y() + region.heightOnPage(); y++) {
            int at = 4 * (y * one.width() + region.x());
            int otherAt = 4 * (y * other.width() + region.x());
            same = Arrays.equals(one.rgba(), at, at + length, other.rgba(), otherAt, otherAt + length);
        }
        return same;
    }

    private boolean holdsUnscaled(Region region, int page) {
        Page declared = textures.atlas().pages().get(page);
        return declared.holds(region)
                && get(page).width() == declared.width()
                && get(page).height() == declared.height();
    }

    /** From the untrimmed sprite, 0 to 1 and v down, to its page. */
    Affine placementOf(Region region) {
        Page declared = textures.atlas().pages().get(region.page());
        Pixels image = get(region.page());
        double left = -region.trim().left();
        double top = -region.trim().top();
        double right = left + Math.max(1, region.trim().sourceWidth());
        double bottom = top + Math.max(1, region.trim().sourceHeight());
        double x = region.pageX(left, top);
        double y = region.pageY(left, top);
        double across = (double) image.width() / declared.width();
        double down = (double) image.height() / declared.height();
        return new Affine(across, 0, 0, down, 0, 0)
                .times(new Affine(
                        region.pageX(right, top) - x,
                        region.pageY(right, top) - y,
                        region.pageX(left, bottom) - x,
                        region.pageY(left, bottom) - y,
                        x,
                        y));
    }

    /** The rectangle that trimming has left. */
    Rectangle2D storedPartOf(Region region) {
        return TexelComparison.boundsOf(placementOf(region.withoutTrim()), TexelComparison.UNIT_SQUARE);
    }

    /** Whether a page's encoding can explain why it differs from a page of the other side. */
    boolean isLossy(int page, DecodedPages others, int otherPage) {
        Compression compression = compressions.computeIfAbsent(
                page, it -> Compression.of(textures.images().get(it).encoded()));
        return compression == Compression.LOSSY
                || compression == Compression.PALETTE && colorsOf(page) < others.colorsOf(otherPage);
    }

    /** Counts no further than just past what a palette holds. */
    private int colorsOf(int page) {
        return colorCounts.computeIfAbsent(page, it -> {
            Pixels image = get(it);
            Set<Integer> colors = new HashSet<>();
            for (int y = 0; y < image.height() && colors.size() <= LARGEST_PALETTE; y++) {
                for (int x = 0; x < image.width(); x++) {
                    if (x == 0 || image.get(x, y) != image.get(x - 1, y)) {
                        colors.add(image.get(x, y));
                    }
                }
            }
            return colors.size();
        });
    }
}
