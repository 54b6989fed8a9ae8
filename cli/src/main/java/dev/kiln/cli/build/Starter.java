package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.batch.Job;
import dev.kiln.cli.batch.Resources;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import dev.kiln.io.JsonText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proposes a first {@code kiln.json} from what a folder holds. */
@Internal
public final class Starter {
    private static final String OUT = "out";
    private static final int USUAL_PAGE_SIDE = 2048;

    private final Path folder;
    private final List<Path> animations = new ArrayList<>();
    private final List<Path> images = new ArrayList<>();
    /** Folders that hold anything other than loose images, at any depth. */
    private final Set<Path> mixed = new HashSet<>();

    private final Set<Path> atlasFolders = new HashSet<>();
    private final List<Path> skeletons = new ArrayList<>();
    private final Map<Path, List<String>> skeletonsBySprites = new HashMap<>();
    private final List<Map<String, @Nullable Object>> steps = new ArrayList<>();

    private boolean holdsKilnFiles;

    private Starter(Path folder) {
        this.folder = folder;
    }

    public static Path projectFile(Path folder) {
        return folder.resolve(Project.FILE_NAME).normalize();
    }

    /** The JSON Schema of {@code kiln.json}. */
    public static String schema() {
        return Resources.text(Starter.class, "kiln.schema.json");
    }

    /** The file's text, with a step on each line. Throws an {@link AssetException} if the folder holds no asset. */
    public static String propose(Path folder, Job job) {
        Starter starter = new Starter(FileNames.absolute(folder));
        Inputs inputs = new Inputs(path -> !path.equals(starter.folder.resolve(OUT)) && !path.endsWith("node_modules"));
        Assets assets = new Assets(inputs, OpenOptions.DEFAULT, new Diagnostics());
        for (Path file : inputs.walk(folder)) {
            try {
                assets.kindOf(file).ifPresent(kind -> starter.note(FileNames.absolute(file), kind));
            } catch (AssetException e) {
                job.diagnostics().add(e.diagnostic().withSeverity(Severity.WARNING));
            }
        }
        if (starter.images.isEmpty() && starter.mixed.isEmpty()) {
            throw new AssetException(
                    Rule.NO_INPUTS, Location.of(folder), "the folder holds no assets", "Name the folder of your art.");
        }
        starter.addSteps();
        return starter.steps.stream()
                .map(Starter::line)
                .collect(Collectors.joining(
                        ",\n    ", "{\n  \"out\": \"" + OUT + "\",\n  \"steps\": [\n    ", "\n  ]\n}\n"));
    }

    private void note(Path file, AssetKind kind) {
        switch (kind) {
            case IMAGE -> images.add(file);
            case ATLAS, LAYA_ATLAS -> atlasFolders.add(FileNames.folder(file));
            case SPINE_JSON, SPINE_SKEL -> skeletons.add(file);
            case KILN -> holdsKilnFiles = true;
            case FLAX, LAYA_EFC -> {}
            default -> animations.add(file);
        }
        for (Path above = file.getParent(); kind != AssetKind.IMAGE && above != null; above = above.getParent()) {
            mixed.add(above);
        }
    }

    private void addSteps() {
        SortedMap<Path, List<Path>> spriteFolders = spriteFolders();

        List<String> withoutAtlas = new ArrayList<>();
        List<String> secondExports = new ArrayList<>();
        Set<Path> results = new HashSet<>();
        for (Path skeleton : skeletons) {
            boolean first = results.add(skeleton.resolveSibling(FileNames.baseName(skeleton)));
            if (!atlasFolders.contains(FileNames.folder(skeleton))) {
                withoutAtlas.add(relative(skeleton));
                if (first) {
                    steps.add(conversionWithoutAtlas(skeleton, spriteFolders.keySet()));
                }
            } else if (first) {
                animations.add(skeleton);
            } else {
                secondExports.add(relative(skeleton));
            }
        }
        steps.addAll(
                0,
                spriteFolders.entrySet().stream()
                        .map(each -> packing(each.getKey(), each.getValue()))
                        .toList());
        if (!animations.isEmpty()) {
            List<String> unconverted = new ArrayList<>(withoutAtlas);
            boolean skelsAreTwins = animations.stream()
                    .noneMatch(file -> FileNames.extension(file).equals("skel"));
            unconverted.addAll(skelsAreTwins && secondExports.size() > 1 ? List.of("**/*.skel*") : secondExports);
            unconverted.addAll(holdsKilnFiles ? List.of("**/*.kiln") : List.of());
            steps.add(excluding(unconverted, JsonText.object("convert", ".", "output", OUT + "/game")));
        }
        if (!animations.isEmpty() || !atlasFolders.isEmpty() || steps.isEmpty()) {
            steps.add(excluding(withoutAtlas, JsonText.object("validate", ".")));
        }
        if (!spriteFolders.isEmpty()) {
            steps.add(JsonText.object("validate", OUT + "/atlas"));
        }
    }

    /** The outermost folders that hold only images, apart from those that a Laya or Spx animation above may use. */
    private SortedMap<Path, List<Path>> spriteFolders() {
        Set<Path> animated = animations.stream().map(FileNames::folder).collect(Collectors.toSet());
        SortedMap<Path, List<Path>> folders = new TreeMap<>();
        for (Path image : images) {
            Path outermost = FileNames.folder(image);
            if (!mixed.contains(outermost) && animated.stream().noneMatch(image::startsWith)) {
                while (isBelowTop(FileNames.folder(outermost)) && !mixed.contains(FileNames.folder(outermost))) {
                    outermost = FileNames.folder(outermost);
                }
                folders.computeIfAbsent(outermost, key -> new ArrayList<>()).add(image);
            }
        }
        return folders.containsKey(folder) ? new TreeMap<>(Map.of(folder, images)) : folders;
    }

    private Map<String, @Nullable Object> packing(Path sprites, List<Path> files) {
        Map<String, @Nullable Object> step = JsonText.object("pack", relative(sprites), "output", atlasOf(sprites));
        if (skeletonsBySprites.containsKey(sprites)) {
            step.put("skeleton", skeletonsBySprites.get(sprites));
        }
        int longest = 0;
        for (Path file : files) {
            Optional<ImageSize> size = new Diagnostics().attempt(() -> Images.size(new Inputs().read(file)));
            longest = Math.max(
                    longest, size.map(it -> Math.max(it.width(), it.height())).orElse(0));
        }
        if (longest > USUAL_PAGE_SIDE) {
            step.put("max-size", Integer.highestOneBit(longest - 1) * 2);
        }
        return step;
    }

    private boolean isBelowTop(Path path) {
        return path.startsWith(folder) && !path.equals(folder);
    }

    /** Takes the atlas from the nearest folder of images beside it, as the Spine editor lays a project out. */
    private Map<String, @Nullable Object> conversionWithoutAtlas(Path skeleton, Set<Path> spriteFolders) {
        Path beside = FileNames.folder(skeleton);
        String output = OUT + "/game" + (beside.equals(folder) ? "" : "/" + relative(beside));
        Map<String, @Nullable Object> step = JsonText.object("convert", relative(skeleton), "output", output);
        spriteFolders.stream()
                .filter(sprites -> FileNames.folder(sprites).equals(beside))
                .min(Comparator.comparing(sprites -> !FileNames.name(sprites).equals("images")))
                .ifPresentOrElse(
                        sprites -> {
                            step.put("atlas", atlasOf(sprites) + ".atlas");
                            skeletonsBySprites
                                    .computeIfAbsent(sprites, key -> new ArrayList<>())
                                    .add(relative(skeleton));
                        },
                        () -> step.put("textures", false));
        return step;
    }

    private String atlasOf(Path sprites) {
        return OUT + "/atlas/" + (sprites.equals(folder) ? "sprites" : relative(sprites));
    }

    private String relative(Path path) {
        return path.equals(folder) ? "." : FileNames.relative(folder, path);
    }

    private static Map<String, @Nullable Object> excluding(List<String> paths, Map<String, @Nullable Object> step) {
        if (!paths.isEmpty()) {
            step.put(Step.EXCLUDE, paths);
        }
        return step;
    }

    private static String line(Map<String, @Nullable Object> step) {
        return step.entrySet().stream()
                .map(member -> "\"" + member.getKey() + "\": " + JsonText.compact(member.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
