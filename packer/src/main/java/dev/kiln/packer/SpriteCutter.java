package dev.kiln.packer;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.CroppedPixels;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.Box;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Makes cutouts, from any thread. It keeps their pixels up to a limit in bytes, and equal ones only once. */
final class SpriteCutter {
    private static final Region.Insets NO_BORDERS = new Region.Insets(0, 0, 0, 0);

    private record Cut(Pixels pixels, Region.Trim trim, Region.@Nullable NinePatch ninePatch) {}

    private final PackSettings settings;
    private final boolean trims;
    private final boolean awaitsSkeletons;
    private final SampledAreas meshes;
    private final Map<Long, Pixels> kept = new ConcurrentHashMap<>();
    private final AtomicLong bytesLeft;

    SpriteCutter(PackSettings settings, long bytesToKeep) {
        this.settings = settings;
        trims = settings.trims();
        awaitsSkeletons = settings.awaitsSkeletons();
        meshes = new SampledAreas(settings.skeletons());
        bytesLeft = new AtomicLong(bytesToKeep);
    }

    /** Throws {@link AssetException}. */
    Cutout cutOut(Sprite sprite, Diagnostics diagnostics) {
        Cut cut = cut(sprite, diagnostics);
        long fingerprint = fingerprint(cut.pixels);
        Pixels shared = kept.computeIfAbsent(
                fingerprint, unseen -> bytesLeft.addAndGet(-cut.pixels.rgba().length) >= 0 ? cut.pixels : null);
        boolean inMemory = shared != null && Arrays.equals(shared.rgba(), cut.pixels.rgba());
        Supplier<Pixels> pixels = inMemory ? () -> shared : () -> cutAgain(sprite, fingerprint);
        Box size = new Box(cut.pixels.width(), cut.pixels.height());
        long spare = awaitsSkeletons && cut.ninePatch == null
                ? size.area() - trimmed(sprite.name(), cut.pixels).area()
                : 0;
        return new Cutout(sprite, fingerprint, size, cut.trim, cut.ninePatch, size.area(), spare, pixels);
    }

    private Pixels cutAgain(Sprite sprite, long expected) {
        Pixels pixels = cut(sprite, new Diagnostics()).pixels;
        if (fingerprint(pixels) != expected) {
            throw new AssetException(
                    Rule.FILE_UNREADABLE, sprite.location(), "the image changed while it was packed", "Pack again.");
        }
        return pixels;
    }

    /** The width and height in 16 bits each, then a CRC-32. */
    private static long fingerprint(Pixels pixels) {
        CRC32 checksum = new CRC32();
        checksum.update(pixels.rgba());
        return (long) pixels.width() << 48 ^ (long) pixels.height() << 32 ^ checksum.getValue();
    }

    private Cut cut(Sprite sprite, Diagnostics diagnostics) {
        CroppedPixels decoded = sprite.picture();
        boolean plain = sprite.packed() == null && !sprite.hasGuides() && !meshes.isUsed(sprite.name());
        if (plain && trims && settings.scale() == 1) {
            Pixels part = decoded.part().converted(settings.alpha());
            PixelRect window = PixelRect.visible(part);
            if (!window.isEmpty()) {
                Region.Trim trim = new Region.Trim(
                        decoded.left() + window.left(),
                        decoded.top() + window.top(),
                        decoded.width(),
                        decoded.height());
                return new Cut(cropped(part, window), trim, null);
            }
        }
        return cutWhole(sprite, decoded.uncropped(), diagnostics);
    }

    private Cut cutWhole(Sprite sprite, Pixels source, Diagnostics diagnostics) {
        Pixels picture = source;
        Sprite.Packed packed = sprite.packed();
        Region.NinePatch patch = packed == null ? null : packed.region().ninePatch();
        if (packed != null && packed.nested()) {
            meshes.clearOutsideOutline(sprite.name(), picture);
        }
        if (sprite.hasGuides()) {
            patch = NinePatches.read(picture, sprite.location(), diagnostics);
            picture = picture.crop(1, 1, picture.width() - 2, picture.height() - 2);
        }
        if (settings.scale() != 1) {
            Region.Insets borders = patch == null ? NO_BORDERS : patch.borders();
            Scaling scaling = new Scaling(picture, borders, settings.scale(), sprite.location());
            picture = scaling.pixels(settings.sampling().magnify() == Page.Filter.NEAREST);
            patch = patch == null ? null : scaling.ninePatch(patch);
        }
        picture = picture.converted(settings.alpha());
        boolean whole = !trims || patch != null || (packed != null && packed.keepsRectangle());
        PixelRect window = whole ? PixelRect.whole(picture) : trimmed(sprite.name(), picture);
        return new Cut(
                cropped(picture, window),
                new Region.Trim(window.left(), window.top(), picture.width(), picture.height()),
                patch);
    }

    /** A wholly clear image keeps one pixel, so that its name still resolves. */
    private PixelRect trimmed(String name, Pixels picture) {
        PixelRect window = PixelRect.visible(picture).union(meshes.sampled(name, picture.width(), picture.height()));
        return window.isEmpty() ? new PixelRect(0, 0, 1, 1) : window;
    }

    /** Colour under no alpha goes too: it would only cost bytes, and tell apart sprites that look the same. */
    private static Pixels cropped(Pixels picture, PixelRect window) {
        boolean whole = window.width() == picture.width() && window.height() == picture.height();
        Pixels part = whole ? picture : picture.crop(window.left(), window.top(), window.width(), window.height());
        if (part.alpha() == AlphaMode.STRAIGHT) {
            blackenClearPixels(part.rgba());
        }
        return part;
    }

    private static void blackenClearPixels(byte[] rgba) {
        for (int alpha = 3; alpha < rgba.length; alpha += 4) {
            if (rgba[alpha] == 0) {
                rgba[alpha - 3] = 0;
                rgba[alpha - 2] = 0;
                rgba[alpha - 1] = 0;
            }
        }
    }
}
