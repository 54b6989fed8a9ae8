package dev.kiln.packer;

import dev.kiln.atlas.Region;
import dev.kiln.image.Pixels;
import dev.kiln.packer.layout.Box;
import dev.kiln.packer.layout.Outline;
import dev.kiln.packer.layout.TexelMask;
import java.util.BitSet;
import java.util.List;

/** One stored picture, cut down to what the meshes of all the sprites that share it read. */
final class MeshCutout {
    private final PackSettings settings;
    private final boolean hasOutline;
    /** The part of the rectangular cutout that stays. */
    private final PixelRect window;
    /** Within the window: where there may be ink, and what no other picture's ink may come near. */
    private final TexelMask owned;

    /** {@code sharers} have equal pixels. Throws an {@code AssetException} if those cannot be read. */
    MeshCutout(List<Cutout> sharers, SampledAreas meshes, PackSettings settings) {
        this.settings = settings;
        Cutout first = sharers.get(0);
        TexelMask mask = covered(sharers, meshes, SampledAreas.TOUCHED);
        hasOutline = mask.area() > 0 && sharers.stream().allMatch(it -> mayNest(it, meshes));
        PixelRect whole = new PixelRect(0, 0, first.width(), first.height());
        if (hasOutline) {
            addMargin(mask, covered(sharers, meshes, SampledAreas.FILTERED), first.pixels());
        } else {
            for (int y = 0; y < mask.height(); y++) {
                mask.row(y).set(0, mask.width());
            }
        }
        window = settings.trims() ? boundsOf(mask) : whole;
        owned = mask.window(window.left(), window.top(), window.width(), window.height());
    }

    private static boolean mayNest(Cutout cutout, SampledAreas meshes) {
        Sprite.Packed packed = cutout.sprite().packed();
        return cutout.ninePatch() == null
                && (packed == null || !packed.keepsRectangle())
                && meshes.hasOutline(cutout.sprite().name());
    }

    private static TexelMask covered(List<Cutout> sharers, SampledAreas meshes, double reach) {
        TexelMask mask = new TexelMask(sharers.get(0).width(), sharers.get(0).height());
        sharers.forEach(it -> meshes.cover(it.sprite().name(), it.trim(), reach, mask));
        return mask;
    }

    /** Filtering reads a pixel beyond the triangles. Where that one is clear, the padding serves as it. */
    private void addMargin(TexelMask mask, TexelMask filtered, Pixels pixels) {
        boolean padded = settings.pageConstraints().padding() > 0;
        for (int y = 0; y < mask.height(); y++) {
            BitSet margin = filtered.row(y);
            margin.andNot(mask.row(y));
            for (int x = margin.nextSetBit(0); x >= 0; x = margin.nextSetBit(x + 1)) {
                mask.row(y).set(x, !padded || pixels.get(x, y) != 0);
            }
        }
    }

    private static PixelRect boundsOf(TexelMask mask) {
        PixelRect bounds = PixelRect.EMPTY;
        for (int y = 0; y < mask.height(); y++) {
            BitSet row = mask.row(y);
            bounds = row.isEmpty() ? bounds : bounds.union(new PixelRect(row.nextSetBit(0), y, row.length(), y + 1));
        }
        return bounds;
    }

    boolean hasOutline() {
        return hasOutline;
    }

    /** What to lay out, with the extruded edges. */
    Box box(boolean upright) {
        int edge = settings.extrude();
        TexelMask extruded = owned.window(-edge, -edge, owned.width() + 2 * edge, owned.height() + 2 * edge);
        Outline outline = new Outline(extruded, settings.pageConstraints().padding());
        return new Box(extruded.width(), extruded.height(), upright, outline);
    }

    /** One of the sharers, cut down. */
    Cutout of(Cutout sharer) {
        if (!hasOutline) {
            return sharer;
        }
        Region.Trim old = sharer.trim();
        return new Cutout(
                sharer.sprite(),
                sharer.fingerprint(),
                new Box(window.width(), window.height()),
                new Region.Trim(
                        old.left() + window.left(), old.top() + window.top(), old.sourceWidth(), old.sourceHeight()),
                null,
                owned.area(),
                0,
                () -> {
                    Pixels part = sharer.pixels().crop(window.left(), window.top(), window.width(), window.height());
                    SampledAreas.clearOutside(owned, part);
                    return part;
                });
    }
}
