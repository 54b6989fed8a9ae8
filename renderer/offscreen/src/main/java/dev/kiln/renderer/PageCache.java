package dev.kiln.renderer;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.renderer.scene.TextureLevel;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of one asset, each decoded when it is first needed. Safe to share between threads. */
final class PageCache {
    private final Textures textures;
    private final List<CachedPage> pages = new ArrayList<>();

    /** A rectangle of a page as a texture of its own, and where on the page its top left texel was. */
    record RegionTexture(TextureLevel texture, int x, int y) {}

    PageCache(Textures textures) {
        this.textures = textures;
        for (int page = 0; page < textures.images().size(); page++) {
            pages.add(new CachedPage(page));
        }
        textures.atlas().regions().stream()
                .filter(region -> region.page() >= 0 && region.page() < pages.size())
                .forEach(region -> pages.get(region.page()).regions.add(region));
    }

    /** Throws an {@link AssetException} if the page cannot be decoded. */
    TextureLevel texture(int page) {
        return pages.get(page).whole();
    }

    /**
     * The smallest region that holds a box, or else the whole page. Reducing a region by itself keeps its neighbours
     * from bleeding into it, however little padding the page has.
     *
     * @param used in fractions of the page, with "bottom" the least v
     */
    RegionTexture around(int page, Bounds used) {
        return pages.get(page).around(used);
    }

    /** Whether the atlas asks for hard pixel edges when the page is enlarged. */
    boolean isPixelArt(int page) {
        return textures.atlas().pages().get(page).sampling().magnify() == Page.Filter.NEAREST;
    }

    Location location() {
        return Location.of(textures.places().file());
    }

    /** Every texture that has been made. */
    List<TextureLevel> decoded() {
        return pages.stream().flatMap(page -> page.levels().stream()).toList();
    }

    private final class CachedPage {
        /** In texels: how far a box may stick out of a region and still count as inside it. */
        private static final double OVERHANG = 1;

        private final int index;
        private final List<Region> regions = new ArrayList<>();
        private final IdentityHashMap<Region, RegionTexture> regionTextures = new IdentityHashMap<>();
        private @Nullable TextureLevel whole;

        CachedPage(int index) {
            this.index = index;
        }

        synchronized TextureLevel whole() {
            if (whole == null) {
                whole = TextureLevel.of(textures.decodePage(index));
            }
            return whole;
        }

        synchronized RegionTexture around(Bounds used) {
            Page declared = textures.atlas().pages().get(index);
            double left = used.left() * declared.width() + OVERHANG;
            double right = used.right() * declared.width() - OVERHANG;
            double upper = used.bottom() * declared.height() + OVERHANG;
            double lower = used.top() * declared.height() - OVERHANG;
            Region best = null;
            long leastArea = (long) declared.width() * declared.height();
            for (Region region : regions) {
                long area = (long) region.width() * region.height();
                boolean holdsAcross = region.x() <= left && right <= region.x() + region.widthOnPage();
                boolean holdsDown = region.y() <= upper && lower <= region.y() + region.heightOnPage();
                if (holdsAcross && holdsDown && area > 0 && area < leastArea) {
                    best = region;
                    leastArea = area;
                }
            }
            return best == null
                    ? new RegionTexture(whole(), 0, 0)
                    : regionTextures.computeIfAbsent(best, it -> cut(it, declared));
        }

        /** The image may have been resized since the atlas measured it. */
        private RegionTexture cut(Region region, Page declared) {
            TextureLevel page = whole();
            int left = scaled(region.x(), page.width(), declared.width());
            int right = scaled((long) region.x() + region.widthOnPage(), page.width(), declared.width());
            int upper = scaled(region.y(), page.height(), declared.height());
            int lower = scaled((long) region.y() + region.heightOnPage(), page.height(), declared.height());
            return left < right && upper < lower
                    ? new RegionTexture(page.crop(left, upper, right - left, lower - upper), left, upper)
                    : new RegionTexture(page, 0, 0);
        }

        private static int scaled(long position, int actual, int declared) {
            return (int) Math.max(0, Math.min(Math.round((double) position * actual / declared), actual));
        }

        synchronized List<TextureLevel> levels() {
            List<TextureLevel> levels = new ArrayList<>(whole == null ? List.of() : whole.levels());
            regionTextures.values().forEach(part -> levels.addAll(part.texture.levels()));
            return levels;
        }
    }
}
