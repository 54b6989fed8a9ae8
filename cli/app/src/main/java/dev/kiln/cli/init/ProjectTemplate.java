package dev.kiln.cli.init;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.asset.AssetKind;
import dev.kiln.asset.LooseImages;
import dev.kiln.cli.init.ProjectAssets.Skeleton;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Inputs;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.json.JsonText;
import dev.kiln.laya.project.LayaProject;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.convert.TargetFormat;
import dev.kiln.pipeline.job.Job;
import dev.kiln.spine.skel.SkelWriter;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the steps that turn a project's assets into what its engine loads. */
@Internal
public final class ProjectTemplate {
    private static final int USUAL_PAGE_SIDE = 2048;
    /** Laya's timelines and skeletons and Spx's sprites, which other engines get as sprite sheets. */
    private static final Set<AssetKind> BAKED = Set.of(AssetKind.LAYA_ANI, AssetKind.LAYA_SK, AssetKind.SPX_SPRITE);

    private static final Set<AssetKind> LAYA_LOADS = Set.of(
            AssetKind.LAYA_ANI,
            AssetKind.LAYA_SK,
            AssetKind.LAYA_SCENE,
            AssetKind.LAYA_LH,
            AssetKind.LAYA_LS,
            AssetKind.LAYA_MC,
            AssetKind.LAYA_MCC);
    private static final Set<AssetKind> NEVER_CONVERTED = Set.of(AssetKind.KILN, AssetKind.FLAX, AssetKind.LAYA_EFC);

    private final SourceTree tree;
    private final Engine engine;
    private final ProjectAssets found;
    private final List<Map<String, @Nullable Object>> steps = new ArrayList<>();
    /** The atlases of the skeletons' loose images, by their folders. */
    private final Map<Path, String> packed = new HashMap<>();
    /** The skeletons that a Laya project is to load with its Spine runtime. */
    private final Set<Path> keptAsSpine = new TreeSet<>();
    /** In lower case. */
    private final Set<String> prefixesTaken = new HashSet<>();

    private ProjectTemplate(SourceTree tree, Engine engine, ProjectAssets found) {
        this.tree = tree;
        this.engine = engine;
        this.found = found;
    }

    /**
     * The text of a {@code kiln.json}, with a step on each line. Throws an {@link AssetException} if there is no asset.
     *
     * @param chosen null to tell the engine from the project's files
     */
    public static String propose(Path folder, @Nullable Engine chosen, Job job) {
        SourceTree tree = new SourceTree(FileNames.absolute(folder));
        Engine engine = chosen != null ? chosen : detect(tree, job);
        ProjectTemplate template =
                new ProjectTemplate(tree, engine, new ProjectAssets(tree, engine, job.diagnostics()));
        template.addSteps();
        template.keptAsSpine.forEach(file -> job.note("A .sk cannot show " + FileNames.relative(tree.top(), file)
                + " rightly, so it is left to Laya's Spine runtime."));
        List<String> leftOut = tree.leftOut().stream()
                .filter(Files::exists)
                .map(path -> FileNames.relative(tree.top(), path))
                .toList();
        if (!leftOut.isEmpty()) {
            job.note("Left out, as folders of releases and tools: " + String.join(", ", leftOut));
        }
        if (template.steps.isEmpty()) {
            throw new AssetException(
                    Rule.NO_INPUTS, Location.of(folder), "the folder holds no assets", "Name the folder of your art.");
        }
        engine.howToLoad().forEach(job::note);
        return template.steps.stream()
                .map(ProjectTemplate::line)
                .collect(Collectors.joining(
                        ",\n    ", "{\n  \"out\": \"" + template.out() + "\",\n  \"steps\": [\n    ", "\n  ]\n}\n"));
    }

    private static Engine detect(SourceTree tree, Job job) {
        Optional<EngineMarker> marker = EngineMarker.find(tree.top(), tree.files());
        job.note(marker.map(it -> "The engine is " + it.engine() + ", by " + FileNames.relative(tree.top(), it.file())
                                + ".")
                        .orElse("No file tells the engine, so animations become .kiln files.")
                + " Choose another with --engine.");
        return marker.map(EngineMarker::engine).orElse(Engine.KILN);
    }

    private void addSteps() {
        if (engine == Engine.LAYA) {
            keptAsSpine.addAll(skeletons(skeleton -> !skeleton.second() && !found.fitsLayaSk(skeleton)));
        }
        packSkeletonImages();
        SpriteGroups.of(tree, found).forEach((folder, images) -> addPackStep(folder, images, spriteFormat()));
        boolean packs = !steps.isEmpty();
        found.skeletons.stream().filter(this::hasOwnSteps).forEach(this::addOwnSteps);

        Set<Path> ownSteps = skeletons(this::hasOwnSteps);
        Set<Path> unconverted = skeletons(skeleton -> hasOwnSteps(skeleton) || !isConverted(skeleton));
        folderStep("convert", true, file -> !unconverted.contains(file) && isConverted(file))
                .ifPresent(step -> steps.add(withTarget(step, engine.skeletons)));
        if (engine.skeletons == TargetFormat.SKEL) {
            found.assets.forEach((file, kind) -> {
                if (BAKED.contains(kind)) {
                    String output = newPrefix("sheets", file.resolveSibling(Asset.nameOf(file, kind)));
                    steps.add(JsonText.object(
                            "bake", pattern(file), "output", output, "format", Words.id(spriteFormat())));
                }
            });
        }
        folderStep("validate", false, file -> !ownSteps.contains(file) && found.assets.get(file) != AssetKind.FLAX)
                .ifPresent(steps::add);
        if (packs) {
            steps.add(JsonText.object("validate", out() + "/atlas"));
        }
    }

    private Set<Path> skeletons(Predicate<Skeleton> wanted) {
        return found.skeletons.stream().filter(wanted).map(Skeleton::file).collect(Collectors.toSet());
    }

    private boolean hasOwnSteps(Skeleton skeleton) {
        return skeleton.needsOptions() || keptAsSpine.contains(skeleton.file());
    }

    private TargetFormat targetOf(Skeleton skeleton) {
        return keptAsSpine.contains(skeleton.file()) ? TargetFormat.SKEL : engine.skeletons;
    }

    /** A skeleton from before the oldest .skel that Kiln writes is left as it is, for the runtime of its day. */
    private boolean isConverted(Skeleton skeleton) {
        boolean tooOld =
                targetOf(skeleton) == TargetFormat.SKEL && skeleton.version().isBefore(SkelWriter.OLDEST);
        boolean impossible = skeleton.bare() && engine == Engine.FLAX;
        return !skeleton.second() && !tooOld && !impossible;
    }

    private boolean isConverted(Path asset) {
        AssetKind kind = found.assets.getOrDefault(asset, AssetKind.IMAGE);
        if (engine.skeletons == TargetFormat.SKEL || ProjectAssets.isSkeleton(kind)) {
            return ProjectAssets.isSkeleton(kind);
        }
        boolean loads = engine == Engine.LAYA && LAYA_LOADS.contains(kind);
        return !loads && !ProjectAssets.isAtlas(kind) && !NEVER_CONVERTED.contains(kind);
    }

    private AtlasFormat spriteFormat() {
        return engine.sprites == AtlasFormat.SPINE ? spineFormat(found.skeletons) : engine.sprites;
    }

    /** The runtimes of Spine 4 read the older dialect too. */
    private static AtlasFormat spineFormat(List<Skeleton> users) {
        boolean old = users.stream().anyMatch(skeleton -> skeleton.version().isBefore(SpineVersion.V4_0));
        return old ? AtlasFormat.SPINE3 : AtlasFormat.SPINE;
    }

    private void packSkeletonImages() {
        SortedMap<Path, List<Skeleton>> users = new TreeMap<>();
        Map<Path, SortedSet<Path>> images = new HashMap<>();
        for (Skeleton skeleton : found.skeletons) {
            LooseImages loose = skeleton.images();
            if (loose != null) {
                users.computeIfAbsent(loose.folder(), key -> new ArrayList<>()).add(skeleton);
                images.computeIfAbsent(loose.folder(), key -> new TreeSet<>()).addAll(found.imagesOf(loose));
            }
        }
        users.forEach((folder, skeletons) -> {
            Map<String, @Nullable Object> step =
                    addPackStep(folder, images.getOrDefault(folder, new TreeSet<>()), spineFormat(skeletons));
            step.put(
                    "skeleton",
                    skeletons.stream().map(skeleton -> pattern(skeleton.file())).toList());
            packed.put(folder, step.get("output") + ".atlas");
        });
    }

    /** Adds a step that packs these images of the folder, and returns it. */
    private Map<String, @Nullable Object> addPackStep(Path folder, Collection<Path> images, AtlasFormat format) {
        Map<String, @Nullable Object> step =
                JsonText.object("pack", pattern(folder), "output", newPrefix("atlas", folder));
        if (format != AtlasFormat.SPINE) {
            step.put("format", Words.id(format));
        }
        Collection<Path> kept = oneForEachName(images);
        int longest = kept.stream().mapToInt(ProjectTemplate::longestSide).max().orElse(0);
        if (longest > USUAL_PAGE_SIDE) {
            step.put("max-size", Integer.highestOneBit(longest - 1) * 2);
        }
        steps.add(withExclusions(step, folder, found.images, kept));
        return step;
    }

    /** Of hero.psd and the hero.png that was exported from it, the PNG. */
    private static Collection<Path> oneForEachName(Collection<Path> images) {
        Map<Path, Path> byName = new TreeMap<>();
        for (Path image : images) {
            byName.merge(
                    image.resolveSibling(Images.withoutImageExtension(FileNames.name(image))),
                    image,
                    (first, second) -> FileNames.extension(second).equals("png") ? second : first);
        }
        return byName.values();
    }

    private static int longestSide(Path image) {
        return new Diagnostics()
                .attempt(() -> ImageSource.onDisk(image, new Inputs()).size())
                .map(size -> Math.max(size.width(), size.height()))
                .orElse(0);
    }

    private void addOwnSteps(Skeleton skeleton) {
        Map<String, @Nullable Object> textures =
                skeleton.bare() ? JsonText.object("textures", false) : JsonText.object();
        if (skeleton.images() != null) {
            textures = JsonText.object("atlas", packed.get(skeleton.images().folder()));
        } else if (skeleton.atlas() != null) {
            textures = JsonText.object("atlas", pattern(skeleton.atlas()));
        }
        if (isConverted(skeleton)) {
            Map<String, @Nullable Object> convert = JsonText.object(
                    "convert", pattern(skeleton.file()), "output", below("game", FileNames.folder(skeleton.file())));
            convert.putAll(textures);
            steps.add(withTarget(convert, targetOf(skeleton)));
        }
        Map<String, @Nullable Object> validate = JsonText.object("validate", pattern(skeleton.file()));
        validate.putAll(textures);
        steps.add(validate);
    }

    private static Map<String, @Nullable Object> withTarget(Map<String, @Nullable Object> step, TargetFormat target) {
        if (target != TargetFormat.KILN) {
            step.put("to", target.toString());
        }
        return step;
    }

    /** A step on the folder that holds all the wanted assets, so that it also finds those added later. */
    private Optional<Map<String, @Nullable Object>> folderStep(String command, boolean writes, Predicate<Path> wanted) {
        List<Path> assets = found.assets.keySet().stream().filter(wanted).toList();
        if (assets.isEmpty()) {
            return Optional.empty();
        }
        Path root = FileNames.folder(assets.get(0));
        for (Path asset : assets) {
            Path held = writes ? asset : projectOf(asset);
            while (!held.startsWith(root)) {
                root = FileNames.folder(root);
            }
        }
        Map<String, @Nullable Object> step = JsonText.object(command, pattern(root));
        if (writes) {
            step.put("output", below("game", root));
        }
        List<Path> kept = new ArrayList<>(found.images);
        found.assets.forEach((file, kind) -> {
            if (wanted.test(file) || ProjectAssets.isAtlas(kind) || kind == AssetKind.LAYA_EFC) {
                kept.add(file);
            }
        });
        return Optional.of(withExclusions(step, root, found.assets.keySet(), kept));
    }

    /** A prefab of LayaAir 3 is checked with all the files of its project. */
    private Path projectOf(Path asset) {
        return LayaProject.isNamedAsPrefab(asset)
                ? LayaProject.rootAbove(FileNames.folder(asset), new Inputs())
                        .filter(root -> root.startsWith(tree.top()))
                        .orElse(asset)
                : asset;
    }

    private Map<String, @Nullable Object> withExclusions(
            Map<String, @Nullable Object> step, Path root, Collection<Path> seen, Collection<Path> kept) {
        List<Path> unwanted = new ArrayList<>(seen);
        unwanted.addAll(tree.leftOut());
        List<String> patterns = Exclusions.below(root, unwanted, kept, tree.top());
        if (!patterns.isEmpty()) {
            step.put("exclude", patterns);
        }
        return step;
    }

    /** A name for an atlas whose files clash with no other's, on any system. */
    private String newPrefix(String kind, Path source) {
        String plain = source.equals(tree.top()) ? below(kind, source) + "/sprites" : below(kind, source);
        // An ending such as .png is no part of a prefix, and ui_2 is the second page of ui.
        plain = plain.replaceAll("\\.(?=[^/]*$)|_(?=\\d+$)", "-");
        String prefix = plain;
        for (int n = 2; !prefixesTaken.add(prefix.toLowerCase(Locale.ROOT)); n++) {
            prefix = plain + "-v" + n;
        }
        return prefix;
    }

    /** The place of a source's results: its own path, without tags in braces or what a descriptor cannot hold. */
    private String below(String kind, Path source) {
        StringBuilder path = new StringBuilder(out() + "/" + kind);
        for (Path part :
                source.equals(tree.top()) ? List.<Path>of() : tree.top().relativize(source)) {
            String untagged = part.toString().replaceAll("(?<!^)\\{[^{}]*\\}", "");
            path.append('/')
                    .append(FileNames.portable(untagged.replaceAll("[{}]", "_").strip()));
        }
        return path.toString();
    }

    private String out() {
        return FileNames.name(tree.out());
    }

    private String pattern(Path path) {
        return Exclusions.pattern(path, tree.top());
    }

    private static String line(Map<String, @Nullable Object> step) {
        return step.entrySet().stream()
                .map(member -> "\"" + member.getKey() + "\": " + JsonText.compact(member.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
