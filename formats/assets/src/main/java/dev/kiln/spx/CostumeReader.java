package dev.kiln.spx;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.LooseImage;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.json.Json;
import dev.kiln.rig.UniqueNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads costumes in their three forms, and gathers their images into one atlas. */
final class CostumeReader {
    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Places places;
    private final AlphaMode alpha;
    private final Map<Path, Integer> pageIndexes = new HashMap<>();
    private final List<Page> pages = new ArrayList<>();
    private final List<ImageSource> images = new ArrayList<>();
    private final UniqueNames regionNames = new UniqueNames();
    private final Map<String, Region> regions = new LinkedHashMap<>();

    CostumeReader(Inputs inputs, AlphaMode alpha, Places places, Diagnostics diagnostics) {
        this.inputs = inputs;
        this.alpha = alpha;
        this.places = places;
        this.diagnostics = diagnostics;
    }

    /**
     * At least one. Empty if any is faulty, which is then reported.
     *
     * @param prefix put before the names of their regions
     */
    Optional<List<Costume>> costumesOf(SpxFields sprite, String prefix) {
        return diagnostics.attempt(() -> {
            List<Costume> costumes = new ArrayList<>();
            Json form = sprite.first("costumes", "costumeSet", "costumeMPSet");
            if (!sprite.get("costumes").isAbsent()) {
                form.elements()
                        .forEach(it -> diagnostics.succeeds(() -> costumes.add(single(new SpxFields(it), prefix))));
            } else if (!sprite.get("costumeSet").isAbsent()) {
                addStrip(new SpxFields(form), new SpxFields(form), prefix, costumes);
            } else {
                new SpxFields(form)
                        .get("parts")
                        .elements()
                        .forEach(it -> addStrip(new SpxFields(form), new SpxFields(it), prefix, costumes));
            }
            if (costumes.isEmpty() && !(form.isArray() && !form.elements().isEmpty())) {
                throw form.fault(Rule.COSTUME_INVALID, "the sprite has no costume", "Give it at least one.");
            }
            return costumes;
        });
    }

    /** A costume or backdrop that is a whole image. Throws {@link AssetException}. */
    Costume single(SpxFields costume, String prefix) {
        int page = pageOf(costume.get("path"));
        Page size = pages.get(page);
        String name = costume.get("name").asString("");
        Region region = Region.whole(prefix + name, page, 0, 0, size.width(), size.height());
        return costume(name, region, costume.numberOr("x", 0), costume.numberOr("y", 0), costume);
    }

    private void addStrip(SpxFields set, SpxFields strip, String prefix, List<Costume> costumes) {
        int page = pageOf(set.get("path"));
        Page size = pages.get(page);
        SpxFields rect = strip.object("rect");
        boolean whole = rect.json().isAbsent();
        int left = (int) rect.numberOr("x", 0);
        int top = (int) rect.numberOr("y", 0);
        int width = whole ? size.width() : (int) rect.numberOr("w", 0);
        int height = whole ? size.height() : (int) rect.numberOr("h", 0);
        if (left < 0 || top < 0 || height < 1 || width > size.width() - left || height > size.height() - top) {
            throw rect.json()
                    .fault(
                            Rule.COSTUME_INVALID,
                            "the rect is empty or leaves \"" + size.file() + "\", which is " + size.width() + " x "
                                    + size.height(),
                            "Correct its x, y, w and h.");
        }
        int count = strip.get("nx").asInt(0);
        if (count < 1 || count > width) {
            throw strip.get("nx")
                    .fault(
                            Rule.COSTUME_INVALID,
                            "a strip " + width + " pixels wide cannot be cut into " + count + " costumes",
                            "Set \"nx\" to the number of its cells.");
        }
        Limit.COUNT.check(costumes.size() + count, strip.json().location());
        List<String> names = cellNames(strip, count, costumes.size());
        int cell = width / count;
        for (int i = 0; i < count; i++) {
            Region region = Region.whole(prefix + names.get(i), page, left + i * cell, top, cell, height);
            // The engine rounds the centre down, except in a strip of one cell.
            double centreX = count > 1 ? Math.floor(cell / 2.0) : whole ? 0 : cell / 2.0;
            double centreY = count > 1 ? Math.floor(height / 2.0) : whole ? 0 : height / 2.0;
            costumes.add(costume(names.get(i), region, centreX, centreY, set));
        }
    }

    private static List<String> cellNames(SpxFields strip, int count, int firstIndex) {
        Json items = strip.get("items");
        if (items.isAbsent() || count == 1) {
            return IntStream.range(firstIndex, firstIndex + count)
                    .mapToObj(Integer::toString)
                    .toList();
        }
        List<SpxFields> groups = items.elements().stream().map(SpxFields::new).toList();
        long named = groups.stream()
                .mapToLong(it -> Math.max(0, it.get("n").asInt(0)))
                .sum();
        if (named != count) {
            throw items.fault(
                    Rule.COSTUME_INVALID,
                    "the items name " + named + " costumes, but the strip has " + count,
                    "Make their \"n\" add up to \"nx\".");
        }
        return groups.stream()
                .flatMap(it -> IntStream.range(0, it.get("n").asInt(0))
                        .mapToObj(i -> it.get("namePrefix").asString("") + i))
                .toList();
    }

    private Costume costume(String name, Region wanted, double centreX, double centreY, SpxFields settings) {
        Location where = settings.json().location();
        Region region = wanted.withName(regionNames.unique(wanted.name()));
        regions.put(region.name(), places.put(region, where));
        double resolution = settings.numberOr("bitmapResolution", 1);
        if (resolution < 0) {
            throw settings.get("bitmapResolution").expected("above 0");
        }
        return new Costume(name, region, centreX, centreY, resolution, settings.numberOr("faceRight", 0), where);
    }

    /** Paths are relative to the file that names them, and often lead out of its folder. */
    private int pageOf(Json path) {
        String written = path.asString();
        Path file =
                inputs.locate(FileNames.resolve(FileNames.folder(path.location().file()), written, path.location()));
        Integer known = pageIndexes.get(file);
        if (known != null) {
            return known;
        }
        if (FileNames.extension(file).equals("svg")) {
            throw path.fault(
                    Rule.FEATURE_UNSUPPORTED,
                    "\"" + written + "\" is an SVG costume, which is unsupported",
                    "Export it as a PNG and name that instead.");
        }
        if (!inputs.isFile(file)) {
            throw path.fault(Rule.PAGE_MISSING, "there is no image at " + file, "Restore it, or correct the path.");
        }
        LooseImage loose = LooseImage.onDisk(file, inputs, alpha);
        pageIndexes.put(file, pages.size());
        pages.add(places.put(loose.page(), path.location()));
        images.add(loose.image());
        return pages.size() - 1;
    }

    Textures textures() {
        return new Textures(new Atlas(pages, List.copyOf(regions.values()), List.of()), images, places);
    }
}
