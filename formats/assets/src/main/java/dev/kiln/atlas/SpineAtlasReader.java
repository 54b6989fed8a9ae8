package dev.kiln.atlas;

import static dev.kiln.atlas.FrameNumbers.LARGEST;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.text.TextEncoding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads atlas text as blocks: a line that names a page or a region, and the fields below it in any order. */
final class SpineAtlasReader {
    private static final Set<String> NEW_FIELDS = Set.of("bounds", "offsets", "pma", "scale");

    /** Starts a path of Windows, the one name that holds a colon. */
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:[/\\\\]");

    private record Field(String name, List<String> values, Location where) {
        AssetException mustBe(String wanted) {
            String problem = "\"" + name + "\" is \"" + String.join(", ", values) + "\", but must be " + wanted;
            return new AssetException(Rule.MALFORMED_FILE, where, problem, "");
        }

        int[] numbers(int count, int least) {
            int[] numbers = new int[count];
            for (int i = 0; i < count; i++) {
                numbers[i] = values.size() == count ? parse(values.get(i)) : Integer.MIN_VALUE;
                if (numbers[i] < least || numbers[i] > LARGEST) {
                    throw mustBe(Decimals.count(count, "whole number") + " from " + least + " to " + LARGEST);
                }
            }
            return numbers;
        }

        private static int parse(String text) {
            try {
                return Integer.parseInt(text);
            } catch (NumberFormatException e) {
                return Integer.MIN_VALUE;
            }
        }

        String word() {
            return values.get(0).toLowerCase(Locale.ROOT);
        }
    }

    private record Block(String name, boolean isPage, Location where, Map<String, Field> fields) {
        int @Nullable [] numbers(String field, int count, int least) {
            Field found = fields.get(field);
            return found == null ? null : found.numbers(count, least);
        }

        int[] pair(String field, int least) {
            return Objects.requireNonNullElse(numbers(field, 2, least), new int[2]);
        }

        int[] box(String place, String size) {
            return IntStream.concat(Arrays.stream(pair(place, -LARGEST)), Arrays.stream(pair(size, 0)))
                    .toArray();
        }
    }

    private final Source source;
    private final Diagnostics diagnostics;
    private final Places places;
    private SpineAtlas.Dialect dialect = SpineAtlas.Dialect.OLD;
    private boolean statesAlpha;

    SpineAtlasReader(Source source, Diagnostics diagnostics, Places places) {
        this.source = source;
        this.diagnostics = diagnostics;
        this.places = places;
    }

    /**
     * Reads either dialect, and reports every faulty line. A page with no {@code size} is 0 x 0, and one with no
     * {@code pma} is straight; {@link Atlases#open} settles both from the images.
     */
    Atlas read() {
        List<Page> pages = new ArrayList<>();
        List<Region> regions = new ArrayList<>();
        for (Block block : blocks()) {
            if (block.isPage) {
                Page page = diagnostics
                        .attempt(() -> page(block))
                        .orElseGet(() -> new Page(block.name, 0, 0, AlphaMode.STRAIGHT));
                pages.add(places.put(page, block.where));
            } else {
                diagnostics
                        .attempt(() -> region(block, pages.size() - 1))
                        .ifPresent(region -> regions.add(places.put(region, block.where)));
            }
        }
        if (pages.isEmpty()) {
            diagnostics.add(Rule.MALFORMED_FILE, source.location(), "the atlas names no page", "Export it again.");
        }
        return new Atlas(pages, regions, List.of());
    }

    SpineAtlas.Dialect dialect() {
        return dialect;
    }

    /** Whether any page has a {@code pma} field. */
    boolean statesAlpha() {
        return statesAlpha;
    }

    private List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        boolean pageIsNext = true;
        int number = 0;
        for (String rawLine : TextEncoding.decode(source).lines().toList()) {
            String line = rawLine.strip();
            Location where = Location.atLine(source.file(), ++number);
            int colon = line.indexOf(':');
            if (line.isEmpty()) {
                pageIsNext = true;
            } else if (colon < 0 || (pageIsNext && DRIVE.matcher(line).lookingAt())) {
                blocks.add(new Block(line, pageIsNext, where, new HashMap<>()));
                pageIsNext = false;
            } else if (!blocks.isEmpty()) {
                String name = line.substring(0, colon).strip();
                List<String> values = Arrays.stream(line.substring(colon + 1).split(",", -1))
                        .map(String::strip)
                        .toList();
                blocks.get(blocks.size() - 1).fields.put(name, new Field(name, values, where));
                dialect = NEW_FIELDS.contains(name) ? SpineAtlas.Dialect.NEW : dialect;
            }
        }
        return blocks;
    }

    private Page page(Block block) {
        if (block.fields.containsKey("bounds") || block.fields.containsKey("xy")) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    block.where,
                    "the region \"" + block.name + "\" stands where a page's file name belongs",
                    "A blank line starts a new page; remove the one above it.");
        }
        int[] size = block.pair("size", 0);
        Field filter = block.fields.get("filter");
        Field repeat = block.fields.get("repeat");
        Field pma = block.fields.get("pma");
        Field scale = block.fields.get("scale");
        statesAlpha |= pma != null;
        Page.Sampling sampling = new Page.Sampling(
                filter == null ? Page.Filter.NEAREST : filter(filter, 0),
                filter == null ? Page.Filter.NEAREST : filter(filter, filter.values.size() - 1),
                repeat != null && repeat.word().contains("x"),
                repeat != null && repeat.word().contains("y"));
        AlphaMode alpha = pma != null && flag(pma) ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
        return new Page(block.name, size[0], size[1], alpha, sampling, scale == null ? 1 : scale(scale));
    }

    private static Page.Filter filter(Field field, int position) {
        String name = field.values.get(position);
        for (Page.Filter filter : Page.Filter.values()) {
            if (SpineAtlas.filterName(filter).equalsIgnoreCase(name)) {
                return filter;
            }
        }
        if (name.equalsIgnoreCase("MipMap")) {
            return Page.Filter.MIPMAP_LINEAR_LINEAR;
        }
        throw field.mustBe("two filters such as Nearest, Linear or MipMapLinearLinear");
    }

    private static boolean flag(Field field) {
        return switch (field.word()) {
            case "true" -> true;
            case "false" -> false;
            default -> throw field.mustBe("true or false");
        };
    }

    private static float scale(Field field) {
        float scale = field.word().matches("\\d*\\.?\\d+(e-?\\d+)?") ? Float.parseFloat(field.word()) : 0;
        if (scale <= 0 || Float.isInfinite(scale)) {
            throw field.mustBe("a number above 0");
        }
        return scale;
    }

    private static Region region(Block block, int page) {
        if (!block.fields.containsKey("bounds") && !block.fields.containsKey("size")) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    block.where,
                    "the region \"" + block.name + "\" has no \"bounds\" or \"size\"",
                    "The atlas is cut short, or a field lacks its colon.");
        }
        int[] bounds = block.numbers("bounds", 4, -LARGEST);
        if (bounds == null) {
            bounds = block.box("xy", "size");
        } else if (bounds[2] < 0 || bounds[3] < 0) {
            throw Objects.requireNonNull(block.fields.get("bounds")).mustBe("a place and a size of 0 or more");
        }
        int[] offsets = block.numbers("offsets", 4, -LARGEST);
        if (offsets == null) {
            offsets = block.box("offset", "orig");
        }
        boolean sized = offsets[2] != 0 || offsets[3] != 0;
        int sourceHeight = sized ? offsets[3] : bounds[3];
        // The file counts the trimmed rows from the bottom.
        Region.Trim trim = new Region.Trim(
                offsets[0], sourceHeight - bounds[3] - offsets[1], sized ? offsets[2] : bounds[2], sourceHeight);
        int[] index = block.numbers("index", 1, -1);
        Region.Insets borders = insets(block.numbers("split", 4, 0));
        return new Region(
                block.name,
                page,
                bounds[0],
                bounds[1],
                bounds[2],
                bounds[3],
                degrees(block.fields.get("rotate")),
                trim,
                index == null ? -1 : index[0],
                borders == null ? null : new Region.NinePatch(borders, insets(block.numbers("pad", 4, -1))),
                pivot(block.fields.get("origin"), trim));
    }

    /** Any tool may add fields of its own, so an origin that is not two whole numbers is no fault. */
    private static Region.@Nullable Pivot pivot(@Nullable Field origin, Region.Trim trim) {
        if (origin == null
                || !String.join(",", origin.values).matches("-?\\d{1,7},-?\\d{1,7}")
                || Math.min(trim.sourceWidth(), trim.sourceHeight()) <= 0) {
            return null;
        }
        float[] fromBottomLeft = {Integer.parseInt(origin.values.get(0)), Integer.parseInt(origin.values.get(1))};
        return new Region.Pivot(fromBottomLeft[0] / trim.sourceWidth(), 1 - fromBottomLeft[1] / trim.sourceHeight());
    }

    private static Region.@Nullable Insets insets(int @Nullable [] sides) {
        return sides == null ? null : new Region.Insets(sides[0], sides[1], sides[2], sides[3]);
    }

    private static int degrees(@Nullable Field rotate) {
        if (rotate == null) {
            return 0;
        }
        return switch (rotate.word()) {
            case "false", "0", "360" -> 0;
            case "true", "90" -> 90;
            case "180" -> 180;
            case "270" -> 270;
            default -> throw rotate.mustBe("true, false, 0, 90, 180 or 270");
        };
    }
}
