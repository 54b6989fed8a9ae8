package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Glob;
import dev.kiln.files.Inputs;
import dev.kiln.files.NameVariants;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The images of a skeleton that has no atlas yet.
 *
 * @param files by region name, which is the path below the folder; at least half of those that the skeleton uses
 */
@Internal
public record LooseImages(Path folder, SortedMap<String, Path> files) {
    private static final List<String> USUAL_FOLDERS = List.of("images", "img", "sprites", "textures", "parts", "art");

    /** Each image as a page of its own. Empty if the skeleton has an atlas, or its images are not found. */
    public static Optional<Textures> inPlaceOfAtlas(Path skeleton, Rig rig, Inputs inputs, OpenOptions options) {
        Assets assets = new Assets(inputs, options.withTextures(OpenOptions.TextureNeed.IF_FOUND), new Diagnostics());
        AlphaMode alpha = Objects.requireNonNullElse(options.alpha(), AlphaMode.STRAIGHT);
        boolean hasAtlas = assets.atlasOf(skeleton)
                .filter(atlas -> options.atlas() != null || !isAnothers(atlas, skeleton, rig, inputs))
                .isPresent();
        return hasAtlas ? Optional.empty() : find(skeleton, rig, inputs).map(found -> found.textures(inputs, alpha));
    }

    /** Whether it was taken only for being the one atlas in the folder, and has none of the skeleton's regions. */
    public static boolean isAnothers(Path atlas, Path skeleton, Rig rig, Inputs inputs) {
        return !FileNames.baseName(skeleton).startsWith(FileNames.baseName(atlas))
                && new Diagnostics()
                        .attempt(() -> Atlases.read(inputs.read(atlas), new Diagnostics(), new Places(atlas)))
                        .filter(read ->
                                Collections.disjoint(read.regionsByName().keySet(), SpineRegions.namesIn(rig)))
                        .isPresent();
    }

    /** In the folder that {@code kiln.json} packs for the skeleton, or else near it. */
    public static Optional<LooseImages> find(Path skeleton, Rig rig, Inputs inputs) {
        Set<Path> folders = new LinkedHashSet<>(packedFor(skeleton, inputs));
        Path own = FileNames.folder(skeleton);
        Path above = own.resolve("..").normalize();
        String name = FileNames.baseName(skeleton);
        folders.add(own.resolve(name));
        for (Path base : List.of(own, above)) {
            USUAL_FOLDERS.forEach(
                    usual -> folders.addAll(List.of(base.resolve(usual).resolve(name), base.resolve(usual))));
        }
        folders.add(own);
        inputs.list(own).stream().filter(inputs::isFolder).forEach(folders::add);
        return among(folders, skeleton, rig, inputs);
    }

    /** In the first of the folders that has the most of them. */
    public static Optional<LooseImages> among(Collection<Path> folders, Path skeleton, Rig rig, Inputs inputs) {
        Set<String> names = SpineRegions.namesIn(rig);
        Map<Path, Map<String, Path>> listings = new HashMap<>();
        LooseImages best = new LooseImages(skeleton, new TreeMap<>());
        for (Path folder : folders) {
            if (best.files.size() == names.size()) {
                break;
            }
            SortedMap<String, Path> files = new TreeMap<>();
            for (String name : inputs.isFolder(folder) ? names : Set.<String>of()) {
                lookUp(folder, name, listings, inputs)
                        .filter(file -> !isLikelyPage(file, skeleton))
                        .ifPresent(file -> files.put(name, file));
            }
            best = files.size() > best.files.size() ? new LooseImages(folder, files) : best;
        }
        return Optional.of(best).filter(it -> !it.files.isEmpty() && 2 * it.files.size() >= names.size());
    }

    /** Beside hero.json, hero.png is the page of an atlas that went missing. */
    private static boolean isLikelyPage(Path image, Path skeleton) {
        return image.resolveSibling(FileNames.baseName(image))
                .equals(skeleton.resolveSibling(FileNames.baseName(skeleton)));
    }

    /** It goes by listings, so that no name leads out of the folder and letter case counts on every system. */
    private static Optional<Path> lookUp(
            Path folder, String name, Map<Path, Map<String, Path>> listings, Inputs inputs) {
        Path found = folder;
        for (String part : NameVariants.composed(name).split("(?<=/)", -1)) {
            found = listings.computeIfAbsent(found, each -> entriesOf(each, inputs))
                    .get(part);
            if (found == null) {
                return Optional.empty();
            }
        }
        return Optional.of(found).filter(inputs::isFile);
    }

    /** Folders by their name and a slash, and images by their name without the extension. A PNG goes first. */
    private static Map<String, Path> entriesOf(Path folder, Inputs inputs) {
        Map<String, Path> entries = new HashMap<>();
        for (Path entry : inputs.listIfReadable(folder)) {
            String name = NameVariants.composed(FileNames.name(entry));
            entries.put(name + "/", entry);
            if (Images.hasImageExtension(name)) {
                entries.merge(
                        Images.withoutImageExtension(name),
                        entry,
                        (first, second) -> FileNames.extension(second).equals("png") ? second : first);
            }
        }
        return entries;
    }

    /** The folders of the steps in the nearest {@code kiln.json} that name this skeleton. */
    private static List<Path> packedFor(Path skeleton, Inputs inputs) {
        Path folder = FileNames.folder(skeleton);
        while (!inputs.isFile(folder.resolve("kiln.json"))) {
            if (FileNames.absolute(folder).getParent() == null) {
                return List.of();
            }
            folder = folder.resolve("..").normalize();
        }
        Path project = folder;
        // The file's faults are for build and validate to report.
        return new Diagnostics()
                .attempt(() ->
                        Json.withComments(inputs.read(project.resolve("kiln.json"))).get("steps").elements().stream()
                                .filter(step -> pathsOf(step.get("skeleton"), project).stream()
                                        .map(FileNames::absolute)
                                        .anyMatch(FileNames.absolute(skeleton)::equals))
                                .flatMap(step -> pathsOf(step.get("pack"), project).stream())
                                .toList())
                .orElse(List.of());
    }

    private static List<Path> pathsOf(Json member, Path project) {
        return (member.isString() ? List.of(member) : member.elements())
                .stream()
                        .map(path -> FileNames.resolve(project, Glob.unescape(path.asString()), path.location()))
                        .toList();
    }

    /** Each image as a page of its own. */
    public Textures textures(Inputs inputs, AlphaMode alpha) {
        Places places = new Places(folder);
        List<Page> pages = new ArrayList<>();
        List<Region> regions = new ArrayList<>();
        List<ImageSource> images = new ArrayList<>();
        files.forEach((name, file) -> {
            ImageSource image = ImageSource.onDisk(file, inputs);
            ImageSize size = image.size();
            regions.add(
                    places.put(Region.whole(name, pages.size(), 0, 0, size.width(), size.height()), Location.of(file)));
            pages.add(places.put(
                    new Page(FileNames.relative(folder, file), size.width(), size.height(), alpha), Location.of(file)));
            images.add(image);
        });
        return new Textures(new Atlas(pages, regions, List.of()), images, places);
    }
}
