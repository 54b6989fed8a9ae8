package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.image.Bleed;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.image.PngCanvas;
import dev.kiln.packer.descriptor.Descriptor;
import dev.kiln.packer.layout.Box;
import dev.kiln.packer.layout.BoxPosition;
import dev.kiln.packer.layout.PageLayout;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Sprites with their places. Pages are painted on demand, one at a time, so that few need be in memory. */
public final class Packing {
    /** A cutout that has a place of its own. */
    private record Placed(Cutout cutout, Region region) {}

    private final PackSettings settings;
    private final List<Box> pages;
    private final List<Region> regions = new ArrayList<>();
    private final List<Placed> placed = new ArrayList<>();
    private final Map<String, Sprite> sprites = new HashMap<>();
    private final List<FrameList> animations;

    Packing(
            PackSettings settings,
            PageLayout layout,
            List<Cutout> cutouts,
            Map<String, Integer> storedIndexes,
            List<FrameList> animations) {
        this.settings = settings;
        this.animations = List.copyOf(animations);
        pages = layout.pages().stream().map(settings::storedSize).toList();
        int turnDegrees = settings.turnDegrees();
        for (Cutout cutout : cutouts) {
            int index = Objects.requireNonNull(storedIndexes.get(cutout.sprite().name()));
            BoxPosition position = layout.positions().get(index);
            Sprite.Packed packed = cutout.sprite().packed();
            String name = cutout.sprite().name();
            int frame = packed == null ? -1 : packed.region().index();
            Region region = new Region(
                    frame < 0 ? name : name.substring(0, name.lastIndexOf('_')),
                    position.page(),
                    position.x() + settings.extrude(),
                    position.y() + settings.extrude(),
                    cutout.width(),
                    cutout.height(),
                    position.turned() ? turnDegrees : 0,
                    cutout.trim(),
                    frame,
                    cutout.ninePatch(),
                    settings.pivot() != null
                            ? settings.pivot()
                            : cutout.sprite().pivot());
            regions.add(region);
            sprites.put(region.numberedName(), cutout.sprite());
            if (index == placed.size()) {
                placed.add(new Placed(cutout, region));
            }
        }
    }

    /** The atlas, with its regions in natural order and pages named {@code name.png}, {@code name_2.png} and so on. */
    public Atlas atlas(String name) {
        List<Page> named = new ArrayList<>();
        for (Box size : pages) {
            String file = Descriptor.pageName(name, named.size()) + ".png";
            named.add(settings.page(file, size));
        }
        return new Atlas(named, regions, animations);
    }

    /** Paints a page anew. Safe to call from several threads. Throws {@link AssetException}. */
    public Pixels paint(int page) {
        Box size = pages.get(page);
        return paint(page, new Pixels(size.width(), size.height(), settings.alpha()));
    }

    /** Paints a page anew, and gives it as an exact PNG file. */
    byte[] png(int page) {
        PngCanvas canvas =
                new PngCanvas(pages.get(page).width(), pages.get(page).height(), settings.alpha());
        paint(page, canvas.pixels());
        return canvas.encode(settings.effort());
    }

    private Pixels paint(int page, Pixels blank) {
        PagePainter painter = new PagePainter(blank, settings.extrude());
        for (Placed one : placed) {
            if (one.region.page() == page) {
                if (one.cutout.ownArea() < one.cutout.size().area()) {
                    painter.drawInk(one.cutout.pixels(), one.region);
                } else {
                    painter.draw(one.cutout.pixels(), one.region);
                }
            }
        }
        if (settings.has(PackSettings.Feature.BLEED)) {
            Bleed.spread(painter.page());
        }
        return painter.page();
    }

    public int spriteCount() {
        return regions.size();
    }

    /** How many sprites share the place of an equal one. */
    public int aliasCount() {
        return regions.size() - placed.size();
    }

    public List<ImageSize> pageSizes() {
        return pages.stream()
                .map(page -> new ImageSize(page.width(), page.height()))
                .toList();
    }

    /** The share of the pages' area that the sprites' trimmed rectangles or outlines cover, from 0 to 1. */
    public double occupancy() {
        long covered = placed.stream().mapToLong(one -> one.cutout.ownArea()).sum();
        return (double) covered / pages.stream().mapToLong(Box::area).sum();
    }

    /** The most that naming the skeletons could trim from the sprites' area, from 0 to 1. */
    @Internal
    public double spareShare() {
        long spare = placed.stream().mapToLong(one -> one.cutout.spareArea()).sum();
        return (double) spare
                / placed.stream().mapToLong(one -> one.cutout.size().area()).sum();
    }

    /** With the prefix that the repacked Laya atlases state, if they all state the same. */
    Descriptor.Origins origins() {
        List<String> stated = sprites.values().stream()
                .map(Sprite::packed)
                .filter(Objects::nonNull)
                .map(Sprite.Packed::layaPrefix)
                .distinct()
                .toList();
        return new Descriptor.Origins(
                stated.size() == 1 ? stated.get(0) : "",
                name -> sprite(name).fileName(),
                name -> sprite(name).location());
    }

    PackSettings settings() {
        return settings;
    }

    private Sprite sprite(String name) {
        return Objects.requireNonNull(sprites.get(name), name);
    }
}
