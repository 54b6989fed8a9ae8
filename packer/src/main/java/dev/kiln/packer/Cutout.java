package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.image.Pixels;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The part of a sprite that goes on a page: without guides, scaled, trimmed, and in the page's alpha mode. */
final class Cutout {
    /** Equal pixels have equal fingerprints, and others almost never. */
    record Fingerprint(int width, int height, long checksum) {}

    final Sprite sprite;
    final Fingerprint fingerprint;
    final Region.Trim trim;
    final Region.@Nullable NinePatch ninePatch;
    private final Supplier<Pixels> pixels;

    Cutout(
            Sprite sprite,
            Fingerprint fingerprint,
            Region.Trim trim,
            Region.@Nullable NinePatch ninePatch,
            Supplier<Pixels> pixels) {
        this.sprite = sprite;
        this.fingerprint = fingerprint;
        this.trim = trim;
        this.ninePatch = ninePatch;
        this.pixels = pixels;
    }

    int width() {
        return fingerprint.width;
    }

    int height() {
        return fingerprint.height;
    }

    /** From memory, or cut again from the sprite. Throws {@link AssetException}. */
    Pixels pixels() {
        return pixels.get();
    }
}
