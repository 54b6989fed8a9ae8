package dev.kiln.atlas;

import static dev.kiln.atlas.FrameNumbers.length;
import static dev.kiln.atlas.FrameNumbers.whole;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads the property list of a Cocos atlas, in the formats 0 to 3. */
final class CocosAtlas {

    private record Dictionary(XmlElement element, Map<String, XmlElement> entries) {
        static Dictionary of(XmlElement element) {
            List<XmlElement> children = element.children();
            if (!element.tag().equals("dict")) {
                throw element.fault("<" + element.tag() + "> stands where <dict> belongs");
            }
            Map<String, XmlElement> entries = new LinkedHashMap<>();
            for (int i = 0; i < children.size(); i += 2) {
                if (!children.get(i).tag().equals("key") || i + 1 == children.size()) {
                    throw children.get(i).fault("a <key> and its value belong here");
                }
                entries.put(children.get(i).text().toString(), children.get(i + 1));
            }
            return new Dictionary(element, entries);
        }

        boolean has(String key) {
            return entries.containsKey(key);
        }

        XmlElement get(String key) {
            XmlElement value = entries.get(key);
            if (value == null) {
                throw element.fault("\"" + key + "\" is missing");
            }
            return value;
        }

        String text(String key) {
            return has(key) ? get(key).text().toString().strip() : "";
        }

        boolean flag(String key) {
            return has(key) && (get(key).tag().equals("true") || text(key).matches("true|1"));
        }

        /** From text such as "{{1,2},{3,4}}"; zeros if there is none. */
        double[] numbers(String key, int count) {
            if (text(key).isEmpty()) {
                return new double[count];
            }
            String[] parts = text(key).replaceAll("[{}]", "").split(",", -1);
            if (parts.length != count) {
                throw get(key).fault("\"" + key + "\" must hold " + Decimals.count(count, "number"));
            }
            return Arrays.stream(parts)
                    .mapToDouble(part -> FrameNumbers.parse(key, part, get(key).where()))
                    .toArray();
        }

        double[] each(String... keys) {
            return Arrays.stream(keys).mapToDouble(key -> numbers(key, 1)[0]).toArray();
        }
    }

    private CocosAtlas() {}

    static Atlas read(Source source, Diagnostics diagnostics, Places places) {
        XmlElement plist = XmlElement.parse(source);
        Dictionary root = Dictionary.of(
                plist.children().isEmpty() ? plist : plist.children().get(0));
        Dictionary metadata =
                root.has("metadata") ? Dictionary.of(root.get("metadata")) : new Dictionary(plist, Map.of());
        if (!metadata.text("format").matches("[0-3]?")) {
            diagnostics.add(
                    Rule.FORMAT_UNSUPPORTED,
                    metadata.get("format").where(),
                    "the plist has the format " + metadata.text("format") + ", and Kiln reads 0 to 3",
                    "Export it for Cocos2d-x.");
        }
        List<Region> regions = new ArrayList<>();
        Dictionary.of(root.get("frames"))
                .entries()
                .forEach((name, element) -> diagnostics.succeeds(() -> {
                    Dictionary frame = Dictionary.of(element);
                    Region region = region(name, frame);
                    regions.add(places.put(region, element.where()));
                    for (XmlElement alias :
                            frame.has("aliases") ? frame.get("aliases").children() : List.<XmlElement>of()) {
                        regions.add(places.put(region.withName(alias.text().toString()), alias.where()));
                    }
                }));
        AlphaMode alpha = metadata.flag("premultiplyAlpha") ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
        Page page = new Page(Atlases.pageName(metadata.text("textureFileName"), source), 0, 0, alpha);
        return new Atlas(List.of(places.put(page, metadata.element().where())), regions, List.of());
    }

    /** Each format has keys of its own, which tell it more surely than metadata that may be absent. */
    private static Region region(String name, Dictionary frame) {
        double[] box;
        double[] offset;
        double[] source;
        if (!frame.text("textureRect").isEmpty()) {
            box = frame.numbers("textureRect", 4);
            if (frame.has("spriteSize")) {
                System.arraycopy(frame.numbers("spriteSize", 2), 0, box, 2, 2);
            }
            offset = frame.numbers("spriteOffset", 2);
            source = frame.numbers("spriteSourceSize", 2);
        } else if (!frame.text("frame").isEmpty()) {
            box = frame.numbers("frame", 4);
            offset = frame.numbers("offset", 2);
            source = frame.numbers("sourceSize", 2);
        } else if (frame.has("width") && frame.has("height")) {
            box = frame.each("x", "y", "width", "height");
            offset = frame.each("offsetX", "offsetY");
            source = frame.each("originalWidth", "originalHeight");
        } else {
            throw frame.element().fault("the frame \"" + name + "\" has no rectangle");
        }
        int width = length(box[2], frame.element().where());
        int height = length(box[3], frame.element().where());
        // Early exporters wrote the untrimmed size negative.
        int sourceWidth = source[0] == 0 ? width : whole(Math.abs(source[0]));
        int sourceHeight = source[1] == 0 ? height : whole(Math.abs(source[1]));
        // The offset runs from the untrimmed centre to the trimmed one, with y up.
        Region.Trim given = new Region.Trim(
                whole((sourceWidth - width) / 2.0 + offset[0]),
                whole((sourceHeight - height) / 2.0 - offset[1]),
                sourceWidth,
                sourceHeight);
        double[] anchor = frame.numbers("anchor", 2);
        return FrameNumbers.region(
                name,
                new int[] {whole(box[0]), whole(box[1]), width, height},
                frame.flag("textureRotated") || frame.flag("rotated"),
                given,
                frame.has("anchor")
                        ? new FrameNumbers.Point(anchor[0] * sourceWidth, (1 - anchor[1]) * sourceHeight)
                        : null);
    }
}
