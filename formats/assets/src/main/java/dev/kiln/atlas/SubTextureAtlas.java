package dev.kiln.atlas;

import static dev.kiln.atlas.FrameNumbers.length;
import static dev.kiln.atlas.FrameNumbers.whole;

import dev.kiln.atlas.FrameNumbers.Point;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Reads Starling's XML atlas, and the JSON of DragonBones, which has the same fields. */
final class SubTextureAtlas {

    private SubTextureAtlas() {}

    static Atlas readStarling(Source source, Diagnostics diagnostics, Places places) {
        XmlElement root = XmlElement.parse(source);
        List<XmlElement> entries = root.children().stream()
                .filter(child -> child.tag().equals("SubTexture"))
                .toList();
        Map<String, Point> pivots = pivots(entries, diagnostics);
        List<Region> regions = new ArrayList<>();
        for (XmlElement entry : entries) {
            diagnostics.succeeds(() -> {
                if (!entry.attributes().keySet().containsAll(List.of("name", "width", "height"))) {
                    throw entry.fault("a SubTexture needs a name, a width and a height");
                }
                boolean rotated = entry.attributes().getOrDefault("rotated", "").matches("(?i)true|1");
                Point pivot = pivots.get(name(entry));
                Region region = region(name(entry), key -> number(entry, key), rotated, pivot, entry.where());
                regions.add(places.put(region, entry.where()));
            });
        }
        String file = Atlases.pageName(root.attributes().getOrDefault("imagePath", ""), source);
        Page page = places.put(new Page(file, 0, 0, AlphaMode.STRAIGHT), root.where());
        return new Atlas(List.of(page), regions, List.of());
    }

    /** Adobe Animate gives a pivot to a first frame alone, so Starling spreads it to all names of that prefix. */
    private static Map<String, Point> pivots(List<XmlElement> entries, Diagnostics diagnostics) {
        Map<String, Point> own = new TreeMap<>();
        NavigableMap<String, XmlElement> lacking = new TreeMap<>();
        for (XmlElement entry : entries) {
            diagnostics.succeeds(() -> {
                Point pivot = new Point(number(entry, "pivotX"), number(entry, "pivotY"));
                if (pivot.x() != 0 || pivot.y() != 0) {
                    own.put(name(entry), pivot);
                } else {
                    lacking.put(name(entry), entry);
                }
            });
        }
        Map<String, Point> all = new TreeMap<>(own);
        own.forEach((name, pivot) -> {
            int end = name.length();
            while (end > 1 && Character.isDigit(name.charAt(end - 1))) {
                end--;
            }
            if (end < name.length()) {
                String prefix = name.substring(0, end);
                Map<String, XmlElement> frames = lacking.subMap(prefix, prefix + Character.MAX_VALUE);
                frames.keySet().forEach(frame -> all.put(frame, pivot));
                frames.clear();
            }
        });
        return all;
    }

    private static String name(XmlElement entry) {
        return entry.attributes().getOrDefault("name", "");
    }

    private static double number(XmlElement entry, String key) {
        String text = entry.attributes().getOrDefault(key, "");
        return text.isBlank() ? 0 : FrameNumbers.parse(key, text, entry.where());
    }

    static Atlas readDragonBones(Source source, Diagnostics diagnostics, Places places) {
        Json root = Json.of(source);
        List<Region> regions = new ArrayList<>();
        for (Json entry : root.get("SubTexture").elements()) {
            diagnostics.succeeds(() -> {
                if (!entry.has("width") || !entry.has("height")) {
                    throw entry.expected("an object with a width and a height");
                }
                Region region = region(
                        entry.get("name").asString(),
                        key -> FrameNumbers.of(entry, key),
                        entry.get("rotated").asBoolean(false),
                        null,
                        entry.location());
                regions.add(places.put(region, entry.location()));
            });
        }
        Json image = root.get("imagePath");
        String file = Atlases.pageName(image.asString(""), source);
        float scale = (float) FrameNumbers.of(root, "scale");
        Page page = new Page(file, 0, 0, AlphaMode.STRAIGHT, Page.Sampling.LINEAR, scale > 0 ? scale : 1);
        return new Atlas(List.of(places.put(page, image.location())), regions, List.of());
    }

    /** The width and height are those on the page; the frame is that of the upright sprite. */
    private static Region region(
            String name, ToDoubleFunction<String> field, boolean rotated, @Nullable Point pivot, Location where) {
        int width = length(field.applyAsDouble(rotated ? "height" : "width"), where);
        int height = length(field.applyAsDouble(rotated ? "width" : "height"), where);
        int frameWidth = whole(field.applyAsDouble("frameWidth"));
        int frameHeight = whole(field.applyAsDouble("frameHeight"));
        Region.Trim given = frameWidth > 0 && frameHeight > 0
                ? new Region.Trim(
                        whole(-field.applyAsDouble("frameX")),
                        whole(-field.applyAsDouble("frameY")),
                        frameWidth,
                        frameHeight)
                : new Region.Trim(0, 0, width, height);
        int[] box = {whole(field.applyAsDouble("x")), whole(field.applyAsDouble("y")), width, height};
        return FrameNumbers.region(name, box, rotated, given, pivot);
    }
}
