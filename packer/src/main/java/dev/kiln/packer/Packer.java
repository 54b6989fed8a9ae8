package dev.kiln.packer;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.NaturalOrder;
import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputOwner;
import dev.kiln.output.Outputs;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.packer.layout.Arranger;
import dev.kiln.packer.layout.Box;
import dev.kiln.packer.layout.PageConstraints;
import dev.kiln.packer.layout.PageLayout;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lays sprites out on pages. Painting the pages is left to the {@link Packing}, and writing to {@link AtlasFiles}. */
public final class Packer {
    private final PackSettings settings;
    private final Workers workers;
    private final Diagnostics diagnostics;
    private final long bytesToKeep;

    private record Arrangement(PageLayout layout, List<Cutout> cutouts) {}

    public Packer(PackSettings settings, Workers workers, Diagnostics diagnostics) {
        this(settings, workers, diagnostics, Runtime.getRuntime().maxMemory() / 3);
    }

    Packer(PackSettings settings, Workers workers, Diagnostics diagnostics, long bytesToKeep) {
        settings.textureConflict().ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
        this.settings = settings;
        this.workers = workers;
        this.diagnostics = diagnostics;
        this.bytesToKeep = bytesToKeep;
    }

    /**
     * Lays out at least one sprite; their order does not matter. Empty if there is an error, which is then among the
     * diagnostics with all the others.
     *
     * @param animations frame lists by sprite name; with none, a repacked atlas's own, and others inferred from
     *     names that end in numbers
     */
    public Optional<Packing> pack(List<Sprite> sprites, List<FrameList> animations) {
        List<Sprite> sorted = new ArrayList<>(sprites);
        sorted.sort((a, b) -> NaturalOrder.compare(a.name(), b.name()));
        List<FrameList> lists = animations.isEmpty() ? FrameLists.of(sorted) : animations;
        Packer packer = new Packer(inheriting(sorted), workers, diagnostics, bytesToKeep);
        return diagnostics
                .attempt(() -> {
                    checkNames(sorted);
                    return packer.cutOut(sorted);
                })
                .flatMap(cutouts -> diagnostics.attempt(() -> packer.layOut(cutouts, lists)));
    }

    /** The settings, completed from the first page that a sprite was cut from. The new pages are all alike. */
    private PackSettings inheriting(List<Sprite> sprites) {
        List<Sprite.Packed> cut =
                sprites.stream().map(Sprite::packed).filter(Objects::nonNull).toList();
        if (cut.isEmpty()) {
            return settings;
        }
        Page first = cut.get(0).page();
        PackSettings completed = settings.inheriting(first);
        cut.stream()
                .filter(it -> it.page().scale() != first.scale()
                        || !settings.inheriting(it.page()).sampling().equals(completed.sampling()))
                .findFirst()
                .ifPresent(it -> diagnostics.add(
                        Rule.FEATURE_DROPPED,
                        it.location(),
                        "the page \"" + it.page().file() + "\" differs from \"" + first.file()
                                + "\" in filter, wrap or scale,"
                                + " and the new pages all follow the latter",
                        "Choose with --filter and --repeat, or unpack the atlas and pack its parts apart."));
        return completed;
    }

    /**
     * Packs the images at or below some paths and the atlases among them, and writes {@code PREFIX.png}, any further
     * pages and the descriptors. Empty if there is an error; nothing is written then. It is an error if a file is in
     * the way that is not an unchanged one of this atlas.
     */
    public Optional<Packing> packFiles(List<Path> paths, Path prefix) {
        Inputs inputs = new Inputs();
        AtlasFiles files = new AtlasFiles(prefix);
        try (Outputs outputs = new Outputs(inputs, file -> {})) {
            outputs.belongTo(new OutputOwner("pack", paths));
            return diagnostics
                    .attempt(() -> SpriteFiles.find(paths, null, files, inputs, diagnostics))
                    .flatMap(sprites -> pack(sprites, List.of()))
                    .filter(packing -> diagnostics.succeeds(() -> files.write(packing, workers, outputs, diagnostics))
                            && diagnostics.succeeds(outputs::commit));
        }
    }

    private void checkNames(List<Sprite> sorted) {
        Map<String, Sprite> byName = new HashMap<>();
        Map<String, Sprite> byFoldedName = new HashMap<>();
        for (Sprite sprite : sorted) {
            Sprite same = byName.putIfAbsent(sprite.name(), sprite);
            Sprite alike = byFoldedName.putIfAbsent(sprite.name().toLowerCase(Locale.ROOT), sprite);
            if (same != null) {
                diagnostics.add(
                        Rule.NAME_DUPLICATE,
                        sprite.location(),
                        "its region would be named \"" + sprite.name() + "\", as is that of " + same.location(),
                        "Rename or remove one of them.");
            } else if (alike != null) {
                diagnostics.add(
                        Rule.NAME_NOT_PORTABLE,
                        sprite.location(),
                        "\"" + sprite.name() + "\" and \"" + alike.name() + "\" differ only in letter case",
                        "They are one file on Windows and macOS; rename one.");
            }
        }
    }

    private List<Cutout> cutOut(List<Sprite> sprites) {
        SpriteCutter cutter = new SpriteCutter(settings, bytesToKeep);
        PageConstraints limits = settings.pageConstraints();
        Cutout[] cutouts = new Cutout[sprites.size()];
        workers.run("reading sprites", sprites.size(), diagnostics, (own, index) -> {
            cutouts[index] = cutter.cutOut(sprites.get(index), own);
            requireFit(cutouts[index], limits);
        });
        return Arrays.asList(cutouts);
    }

    private void requireFit(Cutout cutout, PageConstraints limits) {
        Box box = boxOf(cutout);
        if (!limits.fits(box)) {
            int border = 2 * limits.border();
            throw new AssetException(
                    Rule.SPRITE_TOO_LARGE,
                    cutout.sprite().location(),
                    "\"" + cutout.sprite().name() + "\" needs " + (box.width() + border) + " x "
                            + (box.height() + border)
                            + " pixels, and a page is at most "
                            + limits.largest().width() + " x "
                            + limits.largest().height(),
                    cutout.spareArea() > 0
                            ? "Raise --max-size, or have its margins cut with --skeleton or --trim."
                            : "Raise --max-size, or make the image smaller.");
        }
    }

    /** A nine-patch stays upright, because libGDX draws a turned one sideways. */
    private Box boxOf(Cutout cutout) {
        int extra = 2 * settings.extrude();
        return new Box(cutout.width() + extra, cutout.height() + extra, cutout.ninePatch() != null);
    }

    private Packing layOut(List<Cutout> cutouts, List<FrameList> animations) {
        List<Cutout> stored = new ArrayList<>();
        Map<String, Integer> storedIndexes = store(cutouts, stored);
        List<Box> boxes = new ArrayList<>(stored.stream().map(this::boxOf).toList());
        // A nine-patch may share the place of a plain sprite.
        cutouts.stream()
                .filter(cutout -> cutout.ninePatch() != null)
                .forEach(patch -> boxes.set(
                        Objects.requireNonNull(storedIndexes.get(patch.sprite().name())), boxOf(patch)));
        Arranger arranger = new Arranger(settings.pageConstraints(), settings.effort(), workers);
        PageLayout layout = arranger.arrange(boxes);
        if (layout.pages().size() > 1 && settings.formats().stream().anyMatch(AtlasFormat::playsFromOnePage)) {
            PageLayout grouped = arranger.arrange(boxes, FrameLists.groups(animations, storedIndexes, stored.size()));
            layout = grouped.pages().size() <= settings.maxPages() ? grouped : layout;
        }
        Arrangement best = new Arrangement(layout, cutouts);
        if (settings.nests()) {
            best = nestedIfSmaller(best, boxes, storedIndexes);
        }
        requirePages(best.layout.pages().size(), settings, commonFolder(cutouts));
        return new Packing(settings, best.layout, best.cutouts, storedIndexes, animations);
    }

    private Arrangement nestedIfSmaller(Arrangement rectangles, List<Box> boxes, Map<String, Integer> storedIndexes) {
        Function<Cutout, Integer> indexOf =
                it -> Objects.requireNonNull(storedIndexes.get(it.sprite().name()));
        Map<Integer, List<Cutout>> sharers = rectangles.cutouts.stream().collect(Collectors.groupingBy(indexOf));
        SampledAreas meshes = new SampledAreas(settings.skeletons());
        MeshCutout[] cut = new MeshCutout[boxes.size()];
        Box[] outlines = new Box[boxes.size()];
        workers.run("tracing meshes", cut.length, index -> {
            cut[index] = new MeshCutout(Objects.requireNonNull(sharers.get(index)), meshes, settings);
            outlines[index] = cut[index].box(boxes.get(index).upright());
        });
        if (Arrays.stream(cut).noneMatch(MeshCutout::hasOutline)) {
            return rectangles;
        }
        PageLayout nested = Arranger.forOutlines(settings.pageConstraints(), settings.effort(), workers)
                .arrange(List.of(outlines));
        if (PageLayout.BEST_FIRST.compare(nested, rectangles.layout) >= 0 || nested.area() > rectangles.layout.area()) {
            return rectangles;
        }
        return new Arrangement(
                nested,
                rectangles.cutouts.stream()
                        .map(it -> cut[indexOf.apply(it)].of(it))
                        .toList());
    }

    static void requirePages(int count, PackSettings settings, Path source) {
        if (count > settings.maxPages()) {
            throw new AssetException(
                    Rule.BUDGET_PAGES,
                    Location.of(source),
                    "the sprites need " + count + " pages, and the limit is " + settings.maxPages(),
                    "Raise --max-pages or --max-size, or try --effort max or a smaller --scale.");
        }
    }

    /** Adds the cutouts that need a place of their own, and gives for each name the index of the one that it shows. */
    private Map<String, Integer> store(List<Cutout> cutouts, List<Cutout> stored) {
        Map<String, Integer> storedIndexes = new HashMap<>();
        Map<Long, Integer> seen = new HashMap<>();
        boolean alias = settings.has(PackSettings.Feature.ALIAS);
        for (Cutout cutout : cutouts) {
            Integer index = alias ? seen.putIfAbsent(cutout.fingerprint(), stored.size()) : null;
            if (index == null
                    || !Arrays.equals(
                            stored.get(index).pixels().rgba(), cutout.pixels().rgba())) {
                index = stored.size();
                stored.add(cutout);
            }
            storedIndexes.put(cutout.sprite().name(), index);
        }
        return storedIndexes;
    }

    /** The one file that all the sprites came from, or the folder that holds them all. */
    private static Path commonFolder(List<Cutout> cutouts) {
        Path common = cutouts.get(0).sprite().location().file();
        for (Cutout cutout : cutouts) {
            while (common.getParent() != null
                    && !cutout.sprite().location().file().startsWith(common)) {
                common = FileNames.folder(common);
            }
        }
        return common;
    }
}
