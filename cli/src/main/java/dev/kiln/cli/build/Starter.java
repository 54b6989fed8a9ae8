package dev.kiln.cli.build;

import dev.kiln.asset.AssetKind;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.batch.Job;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import dev.kiln.io.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Proposes a first {@code kiln.json} from what a folder holds. */
public final class Starter {
    private static final String OUT = "out";

    private final Path folder;
    private final List<Path> animations = new ArrayList<>();
    private final List<Path> images = new ArrayList<>();
    /** Folders that hold anything other than loose images, at any depth. */
    private final Set<Path> mixed = new HashSet<>();

    private final Set<Path> atlasFolders = new HashSet<>();
    private final List<Path> skeletons = new ArrayList<>();
    private final List<Map<String, @Nullable Object>> steps = new ArrayList<>();

    private Starter(Path folder) {
        this.folder = folder;
    }

    public static Path projectFile(Path folder) {
        return folder.resolve(Project.FILE_NAME).normalize();
    }

    /** The JSON Schema of {@code kiln.json}. */
    public static String schema() {
        try (InputStream in = Objects.requireNonNull(Starter.class.getResourceAsStream("kiln.schema.json"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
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
            case FLAX, LAYA_EFC, KILN -> {}
            default -> animations.add(file);
        }
        for (Path above = file.getParent(); kind != AssetKind.IMAGE && above != null; above = above.getParent()) {
            mixed.add(above);
        }
    }

    private void addSteps() {
        SortedSet<Path> spriteFolders = spriteFolders();
        for (Path sprites : spriteFolders) {
            steps.add(JsonText.object("pack", relative(sprites), "output", atlasOf(sprites)));
        }
        List<String> excluded = new ArrayList<>();
        Set<Path> results = new HashSet<>();
        for (Path skeleton : skeletons) {
            Path beside = FileNames.folder(skeleton);
            if (!results.add(beside.resolve(FileNames.baseName(skeleton)))) {
                // The same skeleton, exported as JSON and as binary.
                excluded.add(relative(skeleton));
            } else if (atlasFolders.contains(beside)) {
                animations.add(skeleton);
            } else {
                excluded.add(relative(skeleton));
                steps.add(conversionWithoutAtlas(skeleton, spriteFolders));
            }
        }
        if (!animations.isEmpty()) {
            steps.add(excluding(excluded, JsonText.object("convert", ".", "output", OUT + "/game")));
        }
        if (!animations.isEmpty() || !atlasFolders.isEmpty() || steps.isEmpty()) {
            steps.add(excluding(excluded, JsonText.object("validate", ".")));
        }
        if (!spriteFolders.isEmpty()) {
            steps.add(JsonText.object("validate", OUT + "/atlas"));
        }
    }

    /** The outermost folders that hold images and no other asset. */
    private SortedSet<Path> spriteFolders() {
        SortedSet<Path> folders = new TreeSet<>();
        for (Path image : images) {
            Path outermost = FileNames.folder(image);
            if (!mixed.contains(outermost)) {
                while (isBelowTop(FileNames.folder(outermost)) && !mixed.contains(FileNames.folder(outermost))) {
                    outermost = FileNames.folder(outermost);
                }
                folders.add(outermost);
            }
        }
        return folders.contains(folder) ? new TreeSet<>(Set.of(folder)) : folders;
    }

    private boolean isBelowTop(Path path) {
        return path.startsWith(folder) && !path.equals(folder);
    }

    /** Takes the atlas from the nearest folder of images beside it, as the Spine editor lays a project out. */
    private Map<String, @Nullable Object> conversionWithoutAtlas(Path skeleton, SortedSet<Path> spriteFolders) {
        Path beside = FileNames.folder(skeleton);
        String output = OUT + "/game" + (beside.equals(folder) ? "" : "/" + relative(beside));
        Map<String, @Nullable Object> step = JsonText.object("convert", relative(skeleton), "output", output);
        spriteFolders.stream()
                .filter(sprites -> FileNames.folder(sprites).equals(beside))
                .min(Comparator.comparing(sprites -> !FileNames.name(sprites).equals("images")))
                .ifPresentOrElse(
                        sprites -> step.put("atlas", atlasOf(sprites) + ".atlas"), () -> step.put("textures", false));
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
