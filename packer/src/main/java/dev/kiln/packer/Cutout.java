package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.Box;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The part of a sprite that goes on a page: without guides, scaled, trimmed, and in the page's alpha mode.
 *
 * @param fingerprint the size and a checksum: equal for equal pixels, and almost never for others
 * @param ownArea the pixels that it has to itself: all, unless it is nested by an outline
 * @param spareArea the clear pixels that are kept only because no skeleton is known
 */
record Cutout(
        Sprite sprite,
        long fingerprint,
        Box size,
        Region.Trim trim,
        Region.@Nullable NinePatch ninePatch,
        long ownArea,
        long spareArea,
        Supplier<Pixels> source) {
    int width() {
        return size.width();
    }

    int height() {
        return size.height();
    }

    /** From memory, or cut again from the sprite. Throws {@link AssetException}. */
    Pixels pixels() {
        return source.get();
    }
}
