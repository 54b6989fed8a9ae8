package dev.kiln.pipeline.convert;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.output.NameTakenException;
import dev.kiln.output.OutputOwner;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.MachineException;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.pack.AssetRepack;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Finds the assets among some paths, chooses a distinct path for each result, and converts them on all threads. */
@Internal
public final class Converter {
    /** Kinds that are parts of an animated asset. They are converted only when the user names them. */
    private static final Set<AssetKind> PARTS = EnumSet.of(
            AssetKind.ATLAS,
            AssetKind.LAYA_ATLAS,
            AssetKind.IMAGE,
            AssetKind.IMAGE_FOLDER,
            AssetKind.IMAGE_LIST,
            AssetKind.FLAX);

    /** Kinds that an editor saves side by side, under one name, for one asset. */
    private static final List<Set<AssetKind>> TWO_EXPORTS =
            List.of(EnumSet.of(AssetKind.SPINE_JSON, AssetKind.SPINE_SKEL), EnumSet.of(AssetKind.LAYA_SCENE));

    private static final int MOST_TRIES = 100;

    private final ConvertOptions options;
    private final OpenOptions opening;
    private final Path output;
    private final Target target;
    private final PartSelection parts;

    private record Item(int index, Candidate source, AssetKind kind, Path result) {
        OutputOwner owner() {
            return new OutputOwner("convert", List.of(source.path())).named(FileNames.name(result));
        }
    }

    /** Throws a {@link UsageException} if the target cannot take the options. */
    public Converter(ConvertOptions options, OpenOptions opening, Path output) {
        options.check();
        this.options = options;
        this.opening = opening.withTextures(
                options.textures ? OpenOptions.TextureNeed.REQUIRED : OpenOptions.TextureNeed.NONE);
        this.output = output;
        this.target = options.format.newTarget();
        this.parts = new PartSelection(options);
        target.checkOptions(options);
    }

    public void run(Job job, List<Path> paths) {
        List<Candidate> candidates = new ArrayList<>(job.assets(opening).find(paths));
        List<Item> items = plan(job, candidates);
        if (candidates.addAll(frameFolders(job, paths, items))) {
            items = plan(job, candidates);
        }
        if (items.isEmpty() && !job.hasFailed()) {
            throw new AssetException(
                    Rule.NO_INPUTS,
                    Location.of(paths.get(0)),
                    "there is nothing here to convert to " + options.format,
                    "Name a skeleton or an animation, or a folder with some that this format can hold.");
        }
        if (!checkGlobs(job, items.stream().map(Item::source).toList())) {
            return;
        }
        List<OutputOwner> batch = items.stream().map(Item::owner).toList();
        for (int tries = 1; ; tries++) {
            try {
                convertAll(job, items, new PageNames(job.outputs().policy(), tries == 1 ? batch : List.of()));
                return;
            } catch (NameTakenException e) {
                // Another run took a page's name, or an asset that shares the page failed and still needs it.
                if (tries == MOST_TRIES) {
                    throw new MachineException(String.valueOf(e.getMessage()));
                }
            }
        }
    }

    /** Whether each glob for animations and skins matches somewhere in a batch. If not, the job has an error. */
    public boolean checkGlobs(Job job, List<Candidate> batch) {
        return parts.matchesAmong(job, batch, opening);
    }

    private void convertAll(Job job, List<Item> items, PageNames names) {
        job.forEach(items, item -> item.source().path(), (own, item) -> {
            try {
                own.outputs().belongTo(item.owner());
                convert(own, item, names);
                own.outputs().earlierFiles(FileNames.folder(item.result())).forEach(own.outputs()::delete);
            } finally {
                names.finish(item.index());
            }
        });
        job.commitItems();
    }

    /** The named folders of images that hold no other asset, valid or not. Each is one animation. */
    private List<Candidate> frameFolders(Job job, List<Path> paths, List<Item> items) {
        List<Path> assets = Stream.concat(
                        items.stream().map(item -> item.source().path()),
                        job.diagnostics().list().stream()
                                .map(fault -> fault.where().file()))
                .map(FileNames::absolute)
                .toList();
        return paths.stream()
                .distinct()
                .filter(path -> job.inputs().isFolder(path)
                        && assets.stream().noneMatch(asset -> asset.startsWith(FileNames.absolute(path)))
                        && job.assets(opening).kindOf(path).equals(Optional.of(AssetKind.IMAGE_FOLDER)))
                .map(path -> new Candidate(path, FileNames.folder(FileNames.absolute(path)), true))
                .toList();
    }

    /** Converts one candidate by itself, unless it was found in a folder and is not one to convert. */
    public void runOne(Job job, Candidate candidate) {
        plan(job, List.of(candidate))
                .forEach(item -> convert(job, item, new PageNames(job.outputs().policy(), List.of())));
    }

    private void convert(Job job, Item item, PageNames names) {
        Path source = item.source().path();
        job.assets(opening)
                .open(source)
                .flatMap(asset -> parts.apply(job, asset, item.source().named()))
                .flatMap(asset -> AssetRepack.of(job, asset, options.repackSettings()))
                .ifPresent(asset -> {
                    Textures textures = options.textures ? asset.textures() : Textures.none(asset.file());
                    Asset wanted = new Asset(asset.file(), asset.kind(), asset.rig(), textures, asset.places());
                    PageFiles pages = new PageFiles(job, source, item.result(), names, item.index(), item.owner());
                    target.convert(new Conversion(job, wanted, output, item.result(), options, pages));
                });
    }

    private List<Item> plan(Job job, List<Candidate> candidates) {
        Assets assets = job.assets(opening);
        Map<String, Item> byResult = new LinkedHashMap<>();
        for (Candidate candidate : candidates) {
            if (!candidate.named() && (isEarlierOutput(candidate) || isPartByName(candidate))) {
                continue;
            }
            job.diagnostics()
                    .succeeds(() -> assets.kindOf(candidate)
                            .filter(kind -> candidate.named() || !PARTS.contains(kind) && target.takesFound(kind))
                            .ifPresent(kind -> place(candidate, kind, byResult, job.diagnostics())));
        }
        return List.copyOf(byResult.values());
    }

    /** An image or a Flax file. Reading it to find that out would keep a conversion in place from replacing it. */
    private static boolean isPartByName(Candidate candidate) {
        return FileNames.extension(candidate.path()).equals("flax")
                || Images.hasImageExtension(FileNames.name(candidate.path()));
    }

    private boolean isEarlierOutput(Candidate candidate) {
        Path folder = FileNames.absolute(output);
        Path base = FileNames.absolute(candidate.base());
        if (base.equals(folder)) {
            return target.extension().equals("." + FileNames.extension(candidate.path())) && !options.format.isSpine();
        }
        return !base.startsWith(folder) && FileNames.absolute(candidate.path()).startsWith(folder);
    }

    private void place(Candidate source, AssetKind kind, Map<String, Item> byResult, Diagnostics diagnostics) {
        Path result = resultOf(source, kind);
        if (!source.named() && FileNames.absolute(result).equals(FileNames.absolute(source.path()))) {
            return;
        }
        String key = FileNames.absolute(result).toString().toLowerCase(Locale.ROOT);
        Item earlier = byResult.putIfAbsent(key, new Item(byResult.size(), source, kind, result));
        if (earlier == null) {
            return;
        }
        Path other = earlier.source().path();
        boolean twoExports = !source.named()
                && FileNames.folder(other).equals(FileNames.folder(source.path()))
                && TWO_EXPORTS.contains(EnumSet.of(kind, earlier.kind()));
        diagnostics.add(new Diagnostic(
                Rule.OUTPUT_CONFLICT,
                twoExports ? Severity.WARNING : Severity.ERROR,
                Location.of(source.path()),
                "not converted, because " + result + " is already the result of " + other,
                twoExports
                        ? "Name this file to convert it instead."
                        : "Rename one, or convert a folder that holds both so that its tree is kept."));
    }

    private Path resultOf(Candidate source, AssetKind kind) {
        Path below = FileNames.absolute(source.base()).relativize(FileNames.absolute(source.path()));
        return output.resolve(FileNames.folder(below)).resolve(Asset.nameOf(source.path(), kind) + target.extension());
    }
}
