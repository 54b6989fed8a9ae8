package dev.kiln.atlas;

import static dev.kiln.atlas.FrameNumbers.LARGEST;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The JSON atlases of TexturePacker (hash, array and Phaser's several-page form), which Laya's and Aseprite's extend.
 * Regions keep their names as written, extension included, and the order of the file.
 */
@Internal
public final class JsonAtlas {

    private final boolean forLaya;
    private final Diagnostics diagnostics;
    private final Places places;
    private final List<Page> pages = new ArrayList<>();
    private final List<Region> regions = new ArrayList<>();

    private JsonAtlas(boolean forLaya, Diagnostics diagnostics, Places places) {
        this.forLaya = forLaya;
        this.diagnostics = diagnostics;
        this.places = places;
    }

    /** Whether a document has an atlas's shape. */
    public static boolean recognizes(Json root) {
        if (!root.isObject()) {
            return false;
        }
        if (root.get("textures").isArray()) {
            return root.get("textures").elements().stream().anyMatch(page -> page.has("image") && page.has("frames"));
        }
        Json frames = root.get("frames");
        return (frames.isObject() || frames.isArray())
                && (root.get("meta").has("image")
                        || entries(frames).stream()
                                .anyMatch(entry ->
                                        entry.has("frame") && entry.get("frame").has("w")));
    }

    /**
     * Reports every faulty frame. Engines measure these atlases against the images, so every page is 0 x 0 until
     * {@link Atlases#open} has seen its image. Throws {@link AssetException}.
     */
    static Atlas read(Source source, Diagnostics diagnostics, Places places) {
        Json root = Json.of(source);
        boolean forLaya = root.get("meta").has("prefix")
                || FileNames.extension(source.file()).equals("atlas");
        JsonAtlas reader = new JsonAtlas(forLaya, diagnostics, places);
        if (root.get("textures").isArray()) {
            for (Json texture : root.get("textures").elements()) {
                reader.addPage(texture.get("image").asString(), texture);
                reader.addFrames(texture.get("frames"), reader.pages.size() - 1);
            }
        } else {
            Json meta = root.get("meta");
            String files = meta.get("image").asString(FileNames.baseName(source.file()) + ".png");
            // Laya joins its pages' names with commas, but a single name may hold one too.
            List<String> names = List.of(files.split(",", -1));
            for (String file : names.stream().allMatch(Images::hasImageExtension) ? names : List.of(files)) {
                reader.addPage(file, meta);
            }
            reader.addFrames(root.get("frames"), 0);
        }
        return new Atlas(reader.pages, reader.regions, reader.animations(root));
    }

    /** The other files of a PixiJS atlas of several pages, each a string relative to this file. */
    static List<Json> relatedFiles(Json root) {
        return root.get("meta").get("related_multi_packs").elements();
    }

    private static Collection<Json> entries(Json frames) {
        return frames.isArray() ? frames.elements() : frames.members();
    }

    private void addPage(String file, Json facts) {
        AlphaMode alpha =
                facts.get("premultipliedAlpha").asBoolean(false) ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
        Page page = new Page(file, 0, 0, alpha, Page.Sampling.LINEAR, scale(facts.get("scale")));
        pages.add(places.put(page, facts.get("image").location()));
    }

    private static float scale(Json scale) {
        float value;
        if (scale.isString()) {
            value = scale.asString().matches("\\d*\\.?\\d+") ? Float.parseFloat(scale.asString()) : 0;
        } else {
            value = scale.asFloat(1);
        }
        if (value <= 0 || Float.isInfinite(value)) {
            throw scale.expected("a number above 0");
        }
        return value;
    }

    private void addFrames(Json frames, int firstPage) {
        if (frames.isAbsent()) {
            throw frames.expected("an object or an array");
        }
        for (Json entry : entries(frames)) {
            if (isSizeless(entry)) {
                diagnostics.add(
                        Rule.FEATURE_DROPPED,
                        entry.location(),
                        "the frame \"" + entry.key() + "\" has no size, so it is left out",
                        "Engines draw nothing for it; remove it from the atlas.");
                continue;
            }
            diagnostics
                    .attempt(() -> region(entry, frames.isArray(), firstPage))
                    .ifPresent(region -> regions.add(places.put(region, entry.location())));
        }
    }

    /** Some packers list their own settings as if they were a frame. */
    private static boolean isSizeless(Json entry) {
        return entry.has("frame")
                && entry.get("frame").isObject()
                && !entry.get("frame").has("w")
                && !entry.get("frame").has("h");
    }

    /** Aseprite, whose frames have a duration, counts its inner padding as part of the frame but not of the sprite. */
    private static int innerPadding(Json frame, Json kept) {
        int extraWidth = length(frame.get("w")) - length(kept.get("w"), 0);
        int extraHeight = length(frame.get("h")) - length(kept.get("h"), 0);
        boolean padded =
                length(kept.get("w"), 0) > 0 && extraWidth > 0 && extraWidth == extraHeight && extraWidth % 2 == 0;
        return padded ? extraWidth / 2 : 0;
    }

    private Region region(Json entry, boolean inArray, int firstPage) {
        Json frame = entry.get("frame");
        int page = firstPage + length(frame.get("idx"), 0);
        if (page >= pages.size()) {
            throw frame.get("idx").expected("below " + (pages.size() - firstPage) + ", the number of pages");
        }
        int padding = entry.has("duration") ? innerPadding(frame, entry.get("spriteSourceSize")) : 0;
        int width = length(frame.get("w")) - 2 * padding;
        int height = length(frame.get("h")) - 2 * padding;
        int sourceWidth = length(entry.get("sourceSize").get("w"), 0);
        int sourceHeight = length(entry.get("sourceSize").get("h"), 0);
        Json kept = entry.get("spriteSourceSize");
        Region.Trim trim = new Region.Trim(
                kept.has("x") ? coordinate(kept.get("x")) : 0,
                kept.has("y") ? coordinate(kept.get("y")) : 0,
                sourceWidth == 0 ? width : sourceWidth,
                sourceHeight == 0 ? height : sourceHeight);
        // PixiJS and Phaser pass over the trim of a frame that denies having one. Laya never reads the flag.
        if (!forLaya
                && entry.get("trimmed").isBoolean()
                && !entry.get("trimmed").asBoolean(true)) {
            trim = new Region.Trim(0, 0, width, height);
        }
        Json pivot = entry.has("anchor") ? entry.get("anchor") : entry.get("pivot");
        return new Region(
                inArray ? entry.get("filename").asString(entry.key()) : entry.key(),
                page,
                coordinate(frame.get("x")) + padding,
                coordinate(frame.get("y")) + padding,
                width,
                height,
                entry.get("rotated").asBoolean(false) ? 270 : 0,
                trim,
                -1,
                ninePatch(entry, trim, pages.get(page).scale()),
                pivot.isObject()
                        ? new Region.Pivot(
                                pivot.get("x").asFloat(0), pivot.get("y").asFloat(0))
                        : null);
    }

    private static Region.@Nullable NinePatch ninePatch(Json entry, Region.Trim trim, float scale) {
        Json edges = entry.get("borders");
        Json center = entry.get("scale9Borders");
        if (edges.isObject()) {
            Region.Insets borders = new Region.Insets(
                    border(edges.get("left"), scale),
                    border(edges.get("right"), scale),
                    border(edges.get("top"), scale),
                    border(edges.get("bottom"), scale));
            return new Region.NinePatch(borders, null);
        }
        if (center.isObject()) {
            int left = length(center.get("x"));
            int top = length(center.get("y"));
            int right = Math.max(0, trim.sourceWidth() - left - length(center.get("w")));
            int bottom = Math.max(0, trim.sourceHeight() - top - length(center.get("h")));
            return new Region.NinePatch(new Region.Insets(left, right, top, bottom), null);
        }
        int[] sides = sizeGrid(entry.get("sizeGrid"));
        return sides.length < 4
                ? null
                : new Region.NinePatch(new Region.Insets(sides[3], sides[1], sides[0], sides[2]), null);
    }

    /** In page pixels. PixiJS takes borders, unlike all other lengths, at the size that the sprite is shown. */
    private static int border(Json shown, float scale) {
        if (shown.asDouble(0) < 0) {
            throw shown.expected("0 or more");
        }
        return (int) Math.min(LARGEST, Math.round(shown.asDouble(0) * scale));
    }

    /** Laya's top, right, bottom, left and perhaps a flag to repeat: an array, or one string with commas. */
    private static int[] sizeGrid(Json grid) {
        if (grid.isArray()) {
            return grid.elements().stream().limit(4).mapToInt(JsonAtlas::length).toArray();
        }
        return grid.isString() && grid.asString().matches("\\d{1,6}(,\\d{1,6}){3,4}")
                ? Arrays.stream(grid.asString().split(",", -1))
                        .mapToInt(Integer::parseInt)
                        .toArray()
                : new int[0];
    }

    private List<FrameList> animations(Json root) {
        List<FrameList> animations = new ArrayList<>();
        Json lists = root.get("animations");
        for (Json list : lists.isObject() ? lists.members() : List.<Json>of()) {
            diagnostics.succeeds(() -> {
                List<String> frames =
                        list.elements().stream().map(Json::asString).toList();
                float fps = root.get("meta").get("frameRate").asFloat(0);
                animations.add(places.put(new FrameList(list.key(), frames, Math.max(0, fps)), list.location()));
            });
        }
        return animations;
    }

    /** Engines round down what is not whole. */
    private static int coordinate(Json number) {
        if (Math.abs(number.asDouble()) > LARGEST) {
            throw number.expected("within " + LARGEST + " pixels");
        }
        return (int) Math.floor(number.asDouble());
    }

    private static int length(Json number) {
        if (number.asDouble() < 0) {
            throw number.expected("0 or more");
        }
        return coordinate(number);
    }

    private static int length(Json number, int fallback) {
        return number.isAbsent() ? fallback : length(number);
    }
}
