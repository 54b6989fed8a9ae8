package dev.kiln.packer.descriptor;

import static dev.kiln.json.JsonText.object;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.json.JsonText;
import dev.kiln.output.Outputs;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** TexturePacker's JSON, as each of PixiJS, Phaser and Laya reads it. */
final class JsonDescriptors {
    private JsonDescriptors() {}

    /** The hash form, in a file for each page. */
    static void writePixi(Descriptor descriptor, Outputs outputs, Diagnostics diagnostics) {
        Atlas atlas = descriptor.atlas;
        List<List<Region>> pages = atlas.regionsByPage();
        Map<Integer, List<FrameList>> animations = animationsByPage(descriptor, diagnostics);
        for (int page = 0; page < pages.size(); page++) {
            Map<String, Object> frames = new LinkedHashMap<>();
            for (Region region : pages.get(page)) {
                frames.put(descriptor.withExtension(region.name()), pixiFrame(region, descriptor.scale()));
            }
            Map<String, @Nullable Object> meta = pageMeta(atlas.pages().get(page));
            meta.put("scale", Decimals.format(descriptor.scale(), 6));
            addCommonMeta(meta, descriptor);
            if (pages.size() > 1) {
                int self = page;
                meta.put(
                        "related_multi_packs",
                        IntStream.range(0, pages.size())
                                .filter(other -> other != self)
                                .mapToObj(other -> FileNames.name(descriptor.file(other)))
                                .toList());
            }
            Map<String, Object> lists = frameLists(animations.getOrDefault(page, List.of()), descriptor);
            outputs.write(descriptor.file(page), text(object("frames", frames, "animations", lists, "meta", meta)));
        }
    }

    private static Map<String, @Nullable Object> pixiFrame(Region region, float scale) {
        Map<String, @Nullable Object> frame = frame(region);
        if (region.ninePatch() != null) {
            // PixiJS divides every other length by the scale, but not these.
            Region.Insets edges = region.ninePatch().borders();
            frame.put(
                    "borders",
                    object(
                            "left", number(edges.left() / scale),
                            "top", number(edges.top() / scale),
                            "right", number(edges.right() / scale),
                            "bottom", number(edges.bottom() / scale)));
        }
        return frame;
    }

    /** PixiJS would play a frame from another page as nothing, so such an animation is left out. */
    private static Map<Integer, List<FrameList>> animationsByPage(Descriptor descriptor, Diagnostics diagnostics) {
        Map<String, Region> regions = descriptor.atlas.regionsByName();
        Map<Integer, List<FrameList>> byPage = new HashMap<>();
        for (FrameList list : descriptor.atlas.animations()) {
            List<Region> frames = list.frames().stream().map(regions::get).toList();
            if (frames.stream().map(Region::page).distinct().count() == 1) {
                byPage.computeIfAbsent(frames.get(0).page(), page -> new ArrayList<>())
                        .add(list);
            } else if (!frames.isEmpty()) {
                diagnostics.add(
                        Rule.FEATURE_DROPPED,
                        descriptor.source(frames.get(0)),
                        "the frames of \"" + list.name() + "\" do not fit one page, so PixiJS gets no list of them",
                        "Raise --max-size, or build the list from the frames' names in the game.");
            }
        }
        return byPage;
    }

    /** The form with a list of pages, which both {@code load.atlas} and {@code load.multiatlas} take. */
    static void writePhaser(Descriptor descriptor, Outputs outputs) {
        List<Object> textures = new ArrayList<>();
        for (List<Region> regions : descriptor.atlas.regionsByPage()) {
            Map<String, @Nullable Object> texture =
                    pageMeta(descriptor.atlas.pages().get(textures.size()));
            texture.put("scale", number(descriptor.scale()));
            texture.put(
                    "frames",
                    regions.stream()
                            .map(region -> phaserFrame(region, descriptor))
                            .toList());
            textures.add(texture);
        }
        Map<String, @Nullable Object> meta = object();
        addCommonMeta(meta, descriptor);
        Map<String, Object> lists = frameLists(descriptor.atlas.animations(), descriptor);
        outputs.write(descriptor.file(0), text(object("textures", textures, "animations", lists, "meta", meta)));
    }

    private static Map<String, @Nullable Object> phaserFrame(Region region, Descriptor descriptor) {
        Map<String, @Nullable Object> frame = object("filename", descriptor.withExtension(region.name()));
        frame.putAll(frame(region));
        if (region.ninePatch() != null) {
            Region.Insets edges = region.ninePatch().borders();
            int width = region.width() - edges.left() - edges.right();
            int height = region.height() - edges.top() - edges.bottom();
            frame.put("scale9Borders", rectangle(edges.left(), edges.top(), width, height));
        }
        return frame;
    }

    /** Laya plays the frames in the order of their keys. */
    static void writeLaya(Descriptor descriptor, Outputs outputs) {
        List<String> pages = descriptor.atlas.pages().stream().map(Page::file).toList();
        if (pages.get(0).contains(",")) {
            throw descriptor.badPageName("It separates page names with commas.");
        }
        Map<String, Object> frames = new LinkedHashMap<>();
        for (Region region : descriptor.atlas.regions()) {
            frames.put(descriptor.withExtension(region.name()), layaFrame(region));
        }
        String prefix = descriptor.origins.layaPrefix();
        String ownName = Images.withoutImageExtension(pages.get(0)).replaceFirst("@[0-9.]+x$", "");
        Map<String, @Nullable Object> meta = object(
                "image", String.join(",", pages),
                "prefix", prefix.isEmpty() ? ownName + "/" : prefix,
                "scale", number(descriptor.scale()));
        Map<String, @Nullable Object> root = object("frames", frames, "meta", meta);
        if (descriptor.fps() > 0) {
            root.put("animation", object("interval", number(1000 / descriptor.fps())));
        }
        outputs.write(descriptor.file(0), text(root));
    }

    private static Map<String, @Nullable Object> layaFrame(Region region) {
        Map<String, @Nullable Object> place = rectangle(region.x(), region.y(), region.width(), region.height());
        place.put("idx", region.page());
        Map<String, @Nullable Object> frame = object(
                "frame", place,
                "spriteSourceSize",
                        object("x", region.trim().left(), "y", region.trim().top()),
                "sourceSize", size(region.trim().sourceWidth(), region.trim().sourceHeight()));
        if (region.ninePatch() != null) {
            Region.Insets edges = region.ninePatch().borders();
            frame.put("sizeGrid", new int[] {edges.top(), edges.right(), edges.bottom(), edges.left(), 0});
        }
        return frame;
    }

    private static Map<String, @Nullable Object> frame(Region region) {
        Region.Trim trim = region.trim();
        Map<String, @Nullable Object> frame = object(
                "frame", rectangle(region.x(), region.y(), region.width(), region.height()),
                "rotated", region.degrees() != 0,
                "trimmed", region.isTrimmed(),
                "spriteSourceSize", rectangle(trim.left(), trim.top(), region.width(), region.height()),
                "sourceSize", size(trim.sourceWidth(), trim.sourceHeight()));
        Region.Pivot pivot = region.pivot();
        if (pivot != null) {
            frame.put("anchor", object("x", number(pivot.x()), "y", number(pivot.y())));
        }
        return frame;
    }

    private static Map<String, Object> frameLists(List<FrameList> animations, Descriptor descriptor) {
        Map<String, Object> lists = new LinkedHashMap<>();
        for (FrameList list : animations) {
            lists.put(
                    list.name(),
                    list.frames().stream().map(descriptor::withExtension).toList());
        }
        return lists;
    }

    private static Map<String, @Nullable Object> pageMeta(Page page) {
        Map<String, @Nullable Object> meta =
                object("image", page.file(), "format", "RGBA8888", "size", size(page.width(), page.height()));
        if (page.alpha() == AlphaMode.PREMULTIPLIED) {
            meta.put("premultipliedAlpha", true);
        }
        return meta;
    }

    private static void addCommonMeta(Map<String, @Nullable Object> meta, Descriptor descriptor) {
        meta.put("app", "Kiln");
        if (descriptor.fps() > 0) {
            meta.put("frameRate", number(descriptor.fps()));
        }
    }

    private static Map<String, @Nullable Object> rectangle(int x, int y, int width, int height) {
        return object("x", x, "y", y, "w", width, "h", height);
    }

    private static Map<String, @Nullable Object> size(int width, int height) {
        return object("w", width, "h", height);
    }

    private static BigDecimal number(float value) {
        return new BigDecimal(Decimals.format(value, 6));
    }

    private static String text(Map<String, @Nullable Object> root) {
        return JsonText.compact(root) + "\n";
    }
}
