package dev.kiln.cli.init;

import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.LooseImages;
import dev.kiln.asset.OpenOptions;
import dev.kiln.asset.PrefabOpener;
import dev.kiln.asset.SpineRegions;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.laya.sk.write.SkWriter;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A project's assets by kind, each skeleton with its images, and the images that belong to nothing else. */
final class ProjectAssets {
    /** Fonts, tile maps, particles, models and sheets, which find their images by name. */
    private static final Set<String> NAMES_IMAGES =
            Set.of("fnt", "tmx", "tsx", "tmj", "tsj", "ldtk", "p", "plist", "xml", "json", "mtl", "gltf", "pack");

    /**
     * A Spine skeleton.
     *
     * @param images where its images are, if they are still to be packed
     * @param atlas its atlas, if that is not where commands find it
     * @param bare whether it has images, but neither they nor an atlas were found
     * @param second whether another export of it stands for both
     */
    record Skeleton(
            Path file,
            SpineVersion version,
            @Nullable LooseImages images,
            @Nullable Path atlas,
            boolean bare,
            boolean second) {
        boolean needsOptions() {
            return images != null || atlas != null || bare;
        }
    }

    /** All but the images. */
    final SortedMap<Path, AssetKind> assets = new TreeMap<>();

    final Set<Path> images = new TreeSet<>();
    final List<Skeleton> skeletons = new ArrayList<>();
    /** The images that are part of no atlas, animation, skeleton or font. */
    final Set<Path> sprites = new TreeSet<>();

    private final SourceTree tree;
    private final Diagnostics diagnostics;
    private final Inputs inputs = new Inputs();
    private final Map<Path, Set<String>> regionsByAtlas = new TreeMap<>();

    ProjectAssets(SourceTree tree, Engine engine, Diagnostics diagnostics) {
        this.tree = tree;
        this.diagnostics = diagnostics;
        tree.files().forEach(file -> classify(file, engine == Engine.LAYA));
        sprites.addAll(images);
        if (engine == Engine.LAYA) {
            // The IDE of LayaAir 3 packs its own images, which prefabs find by the UUIDs in their .meta files.
            sprites.removeIf(image -> LayaProject.hasMeta(image, inputs));
        }
        assets.forEach((file, kind) -> {
            // Laya's timelines find their images in the atlases of the project.
            boolean packedAnyway =
                    engine == Engine.LAYA && (kind == AssetKind.LAYA_ANI || kind == AssetKind.LAYA_SCENE);
            if (!isSkeleton(kind) && kind != AssetKind.FLAX && !packedAnyway) {
                claimImagesOf(file, kind);
            }
        });
        tree.files().stream()
                .filter(file -> !assets.containsKey(file) && NAMES_IMAGES.contains(FileNames.extension(file)))
                .forEach(this::claimImagesNamedIn);
        Set<Path> stems = new HashSet<>();
        assets.forEach((file, kind) -> {
            if (isSkeleton(kind)) {
                addSkeleton(file, !stems.add(file.resolveSibling(FileNames.baseName(file))));
            }
        });
    }

    static boolean isSkeleton(AssetKind kind) {
        return kind == AssetKind.SPINE_JSON || kind == AssetKind.SPINE_SKEL;
    }

    static boolean isAtlas(AssetKind kind) {
        return kind == AssetKind.ATLAS || kind == AssetKind.LAYA_ATLAS;
    }

    private Assets opener(OpenOptions.TextureNeed need) {
        // With an alpha mode given, no page is decoded to guess one.
        return new Assets(
                inputs, OpenOptions.DEFAULT.withTextures(need).withAlpha(AlphaMode.STRAIGHT), new Diagnostics());
    }

    /** For {@code laya}, the parts of prefabs count too, so that they are checked. */
    private void classify(Path file, boolean laya) {
        if (Images.hasImageExtension(FileNames.name(file))) {
            images.add(file);
            return;
        }
        try {
            opener(OpenOptions.TextureNeed.NONE)
                    .kindOf(file)
                    .or(() -> PrefabOpener.kindOf(file, inputs).filter(kind -> laya))
                    .filter(kind -> kind != AssetKind.IMAGE)
                    .ifPresent(kind -> assets.put(file, kind));
        } catch (AssetException e) {
            diagnostics.add(e.diagnostic().withSeverity(Severity.WARNING));
        }
    }

    /** Empty for a file that is too broken. The build reports its faults. */
    private Optional<Asset> open(Path file, OpenOptions.TextureNeed need) {
        return new Diagnostics().attempt(() -> opener(need).salvage(file));
    }

    private void claimImagesOf(Path file, AssetKind kind) {
        Optional<Asset> asset = open(file, OpenOptions.TextureNeed.IF_FOUND);
        asset.ifPresent(
                it -> it.textures().images().forEach(image -> sprites.remove(FileNames.absolute(image.file()))));
        if (isAtlas(kind)) {
            asset.ifPresent(it -> regionsByAtlas.put(
                    file, it.textures().atlas().regionsByName().keySet()));
            claimImagesNamedIn(file);
        } else if (kind == AssetKind.SPX_SPRITE || kind == AssetKind.SPX_PROJECT) {
            sprites.removeIf(image -> image.startsWith(FileNames.folder(file)));
        }
    }

    /** A list of many images, such as a loader's manifest, claims none of them. */
    private void claimImagesNamedIn(Path descriptor) {
        Path folder = FileNames.folder(descriptor);
        boolean general =
                Set.of("json", "xml").contains(FileNames.extension(descriptor)) && !assets.containsKey(descriptor);
        List<Path> beside = inputs.list(folder).stream()
                .filter(sprites::contains)
                .filter(image -> !general || FileNames.baseName(image).equals(FileNames.baseName(descriptor)))
                .toList();
        if (!beside.isEmpty()) {
            String text = SourceTree.textOf(descriptor);
            beside.stream()
                    .filter(image -> general || text.contains(FileNames.name(image)))
                    .forEach(sprites::remove);
        }
    }

    private void addSkeleton(Path file, boolean second) {
        Rig rig = open(file, OpenOptions.TextureNeed.NONE).map(Asset::rig).orElse(null);
        SpineVersion version = rig == null ? null : SpineVersion.of(rig).orElse(null);
        if (rig == null || version == null) {
            return;
        }
        Set<String> names = SpineRegions.namesIn(rig);
        Optional<LooseImages> near = LooseImages.find(file, rig, inputs).filter(this::areSources);
        boolean exported = names.isEmpty()
                || opener(OpenOptions.TextureNeed.IF_FOUND)
                        .atlasOf(file)
                        .filter(atlas -> near.isEmpty() || !LooseImages.isAnothers(atlas, file, rig, inputs))
                        .isPresent();
        Optional<LooseImages> loose = exported || near.isPresent() ? near : anywhere(file, rig);
        loose.ifPresent(found -> imagesOf(found).forEach(sprites::remove));
        if (exported || loose.isPresent()) {
            skeletons.add(new Skeleton(file, version, exported ? null : loose.orElseThrow(), null, false, second));
            return;
        }
        Path atlas = nearestFirst(regionsByAtlas.keySet().stream(), file).stream()
                .filter(other -> regionsByAtlas.getOrDefault(other, Set.of()).containsAll(names))
                .findFirst()
                .orElse(null);
        if (atlas == null) {
            diagnostics.warn(
                    Rule.ATLAS_MISSING,
                    Location.of(file),
                    "the project holds neither an atlas nor the images of this skeleton",
                    "Add them, and run \"kiln init --force\".");
        }
        skeletons.add(new Skeleton(file, version, null, atlas, atlas == null, second));
    }

    private boolean areSources(LooseImages found) {
        return images.containsAll(found.files().values());
    }

    private Optional<LooseImages> anywhere(Path skeleton, Rig rig) {
        Stream<Path> folders = images.stream()
                .flatMap(image -> tree.foldersAbove(image).stream())
                .distinct();
        return LooseImages.among(nearestFirst(folders, skeleton), skeleton, rig, inputs)
                .filter(this::areSources);
    }

    /** Those named after the skeleton, then those with the shortest way from it. */
    private static List<Path> nearestFirst(Stream<Path> paths, Path skeleton) {
        return paths.sorted(Comparator.comparing(
                                (Path path) -> !FileNames.baseName(path).equals(FileNames.baseName(skeleton)))
                        .thenComparingInt(path -> skeleton.relativize(path).getNameCount()))
                .toList();
    }

    /** A skeleton's images, with the few unused ones of a folder that is plainly its own. */
    List<Path> imagesOf(LooseImages found) {
        List<Path> all = images.stream()
                .filter(image -> image.startsWith(found.folder()))
                .toList();
        boolean own = assets.keySet().stream().noneMatch(asset -> asset.startsWith(found.folder()))
                && (2 * found.files().size() >= all.size() || isSpineImages(found.folder()));
        return own ? all : List.copyOf(found.files().values());
    }

    /** The editor's own layout, hero/images, as against a game's top folder of images. */
    private boolean isSpineImages(Path folder) {
        Path parent = FileNames.folder(folder);
        return folder.endsWith("images")
                && inputs.list(parent).stream()
                        .anyMatch(entry -> entry.endsWith("export")
                                || FileNames.extension(entry).equals("spine"));
    }

    /** Whether a {@code .sk} would look as the skeleton does. Only baking it tells. */
    boolean fitsLayaSk(Skeleton skeleton) {
        Diagnostics faults = new Diagnostics();
        return faults.succeeds(() -> {
            OpenOptions options = OpenOptions.DEFAULT
                    .withTextures(OpenOptions.TextureNeed.IF_FOUND)
                    .withAtlas(skeleton.atlas());
            Asset asset = new Assets(inputs, options, new Diagnostics()).salvage(skeleton.file());
            RigIntegrity.check(asset.rig(), asset.places(), faults);
            LooseImages loose = skeleton.images();
            Textures textures = loose == null ? asset.textures() : loose.textures(inputs, AlphaMode.STRAIGHT);
            if (!faults.hasErrors()) {
                SkWriter.write(
                        asset.rig(),
                        textures,
                        asset.name(),
                        SkWriter.DEFAULT_FPS,
                        SkWriter.DEFAULT_TOLERANCE,
                        asset.places(),
                        faults);
            }
        });
    }
}
