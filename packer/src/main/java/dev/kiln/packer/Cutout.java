package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.Box;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a sprite that goes on a page: without guides, scaled, trimmed, and in the page's alpha mode. */
final class Cutout {
    final Sprite sprite;
    /** The width and height in 16 bits each, then a checksum: equal for equal pixels, and almost never for others. */
    final long fingerprint;

    final Box size;
    final Region.Trim trim;
    final Region.@Nullable NinePatch ninePatch;
    /** The clear pixels that are kept only because no skeleton is known. */
    final long spareArea;

    private final Supplier<Pixels> pixels;

    Cutout(
            Sprite sprite,
            long fingerprint,
            Box size,
            Region.Trim trim,
            Region.@Nullable NinePatch ninePatch,
            long spareArea,
            Supplier<Pixels> pixels) {
        this.sprite = sprite;
        this.fingerprint = fingerprint;
        this.size = size;
        this.trim = trim;
        this.ninePatch = ninePatch;
        this.spareArea = spareArea;
        this.pixels = pixels;
    }

    int width() {
        return size.width();
    }

    int height() {
        return size.height();
    }

    /** From memory, or cut again from the sprite. Throws {@link AssetException}. */
    Pixels pixels() {
        return pixels.get();
    }
}
