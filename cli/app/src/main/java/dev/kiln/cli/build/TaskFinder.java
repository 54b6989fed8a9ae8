package dev.kiln.cli.build;

import dev.kiln.asset.Assets;
import dev.kiln.asset.Candidate;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.text.TextEncoding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Finds the tasks of a step. */
final class TaskFinder {
    private final Step step;
    private final ProjectPaths folders;
    private final Inputs inputs;
    private final Diagnostics diagnostics;
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    private TaskFinder(Step step, ProjectPaths folders, Inputs inputs, Diagnostics diagnostics) {
        this.step = step;
        this.folders = folders;
        this.inputs = inputs;
        this.diagnostics = diagnostics;
    }

    /**
     * The tasks in a fixed order, without repeats.
     *
     * @param outputsComplete whether all that earlier steps write is there, so that finding nothing in it is a fault
     */
    static List<Task> tasksOf(
            Step step, ProjectPaths folders, Inputs inputs, boolean outputsComplete, Diagnostics faults) {
        TaskFinder finder = new TaskFinder(step, folders, inputs, faults);
        faults.succeeds(() -> finder.expand(outputsComplete));
        return List.copyOf(finder.tasks.values());
    }

    private void expand(boolean outputsComplete) {
        List<Candidate> matches = new ArrayList<>();
        for (InputPattern pattern : step.inputs()) {
            List<Candidate> found = matchesOf(pattern);
            if (found.isEmpty() && (outputsComplete || !pattern.isInOutput())) {
                diagnostics.add(pattern.nothingMatched().diagnostic());
            }
            matches.addAll(found);
        }
        if (matches.isEmpty()) {
            return;
        }
        switch (step.split()) {
            case NONE -> addWhole(matches);
            case BY_MATCH -> addEachMatch(matches);
            case BY_ASSET -> addEachAsset(matches);
        }
    }

    private List<Candidate> matchesOf(InputPattern pattern) {
        boolean builtLater = pattern.isInOutput() && !step.searchesOutputs();
        if (!pattern.isGlob() && !builtLater && !inputs.isFile(pattern.start()) && !inputs.isFolder(pattern.start())) {
            return List.of();
        }
        return pattern.matches(inputs);
    }

    private void addWhole(List<Candidate> matches) {
        Set<Path> paths = new LinkedHashSet<>();
        for (Candidate match : matches) {
            // Names count from the folder that the command is given; the step's view hides what does not match.
            boolean inTree = step.has(StepKind.Trait.TAKES_TREES) && !match.named();
            paths.add(inTree || isGlobbedSprite(match) ? match.base() : match.path());
        }
        add(Task.Part.WHOLE, List.copyOf(paths), List.of(), step.options());
    }

    private boolean isGlobbedSprite(Candidate match) {
        return step.has(StepKind.Trait.TAKES_SPRITES) && !match.named() && !isFolder(match);
    }

    private void addEachMatch(List<Candidate> matches) {
        if (matches.size() > 1 && !step.writes().isEmpty() && !step.namesEachOutput()) {
            throw step.json()
                    .fault(
                            Rule.CONFIG_INVALID,
                            matches.size() + " files match, and all would be written to the same place",
                            "Put {name} or {path} in the step's output.");
        }
        for (Candidate match : matches) {
            if (isGlobbedSprite(match)) {
                continue;
            }
            List<Path> paths = new ArrayList<>(List.of(match.path()));
            step.operands().forEach(operand -> paths.add(folders.resolve(fill(operand, match))));
            add(Task.Part.WHOLE, paths, List.of(), optionsFor(match));
        }
        if (tasks.isEmpty()) {
            throw step.json()
                    .fault(Rule.NO_INPUTS, "the step packs an atlas for each match, but matches no folder", "");
        }
    }

    private void addEachAsset(List<Candidate> matches) {
        Assets assets = new Assets(inputs, OpenOptions.DEFAULT, diagnostics);
        Map<SortedMap<String, List<String>>, List<Candidate>> batches = new LinkedHashMap<>();
        Map<Path, Path> seen = new HashMap<>();
        for (Candidate match : matches) {
            SortedMap<String, List<String>> options = optionsFor(match);
            boolean keepsGlobTree = !match.named() && !step.namesEachOutput();
            List<Candidate> found = isFolder(match)
                    ? assets.find(List.of(match.path()))
                    : List.of(new Candidate(match.path(), FileNames.folder(match.path()), match.named()));
            for (Candidate asset : found) {
                if (step.has(StepKind.Trait.TAKES_RIGS_ONLY) && (isTexture(asset) || isSecondExport(asset, seen))) {
                    continue;
                }
                Candidate item = keepsGlobTree ? new Candidate(asset.path(), match.base(), false) : asset;
                add(Task.Part.ITEM, List.of(item.path()), List.of(item), options);
                SortedMap<String, List<String>> batch = step.namesEachOutput() ? options : step.options();
                batches.computeIfAbsent(batch, key -> new ArrayList<>()).add(item);
            }
        }
        // Only the batch as a whole shows that a glob for animations or skins matches nothing.
        boolean slims = step.options().keySet().stream().anyMatch(key -> key.matches("(keep|drop)-(animation|skin)"))
                && batches.values().stream().flatMap(List::stream).anyMatch(item -> !item.named());
        if (step.has(StepKind.Trait.WRITES_SUMMARY) || slims) {
            batches.forEach((options, items) -> add(
                    Task.Part.SUMMARY,
                    items.stream().map(Candidate::path).toList(),
                    items,
                    withoutPlaceholders(options)));
        }
    }

    /** The command would pass over it too, but only after a task and a receipt had been spent on it. */
    private static boolean isTexture(Candidate asset) {
        return !asset.named()
                && (Images.hasImageExtension(FileNames.name(asset.path()))
                        || FileNames.extension(asset.path()).equals("atlas"));
    }

    /** A binary skeleton that was found beside its JSON twin has the same result, so the JSON stands for both. */
    private boolean isSecondExport(Candidate asset, Map<Path, Path> jsonByStem) {
        Path stem = asset.path().resolveSibling(FileNames.baseName(asset.path()));
        String extension = FileNames.extension(asset.path());
        if (extension.equals("json")) {
            jsonByStem.put(stem, asset.path());
        }
        Path twin = jsonByStem.get(stem);
        if (twin == null || asset.named() || !extension.equals("skel")) {
            return false;
        }
        String text = new Diagnostics()
                .attempt(() -> TextEncoding.decode(inputs.read(twin)))
                .orElse("");
        if (!text.contains("skeleton") && !text.contains("bones")) {
            return false;
        }
        diagnostics.warn(
                Rule.OUTPUT_CONFLICT,
                Location.of(asset.path()),
                "not converted, because " + FileNames.name(twin) + " has the same result",
                "Exclude the export that you do not want.");
        return true;
    }

    /** Without the options that differ from match to match. */
    private static SortedMap<String, List<String>> withoutPlaceholders(SortedMap<String, List<String>> options) {
        SortedMap<String, List<String>> common = new TreeMap<>(options);
        common.values().removeIf(values -> values.stream().anyMatch(Placeholders::occurIn));
        return common;
    }

    private SortedMap<String, List<String>> optionsFor(Candidate match) {
        SortedMap<String, List<String>> options = new TreeMap<>();
        step.options().forEach((name, templates) -> {
            List<String> values = new ArrayList<>();
            for (String template : templates) {
                String value = fill(template, match);
                values.add(Step.isPath(name) && !value.equals(template) ? folders.portable(value) : value);
            }
            options.put(name, values);
        });
        return options;
    }

    private String fill(String template, Candidate match) {
        return Placeholders.occurIn(template) ? Placeholders.fill(template, match, isFolder(match)) : template;
    }

    private boolean isFolder(Candidate match) {
        return inputs.isFolder(match.path());
    }

    private void add(Task.Part part, List<Path> paths, List<Candidate> items, SortedMap<String, List<String>> options) {
        Task task = Task.of(step, part, paths, items, withColorSpace(options), folders);
        tasks.putIfAbsent(task.identity(), task);
    }

    /** A task in a staging folder cannot see its Flax project, so it gets the colour space as an option. */
    private SortedMap<String, List<String>> withColorSpace(SortedMap<String, List<String>> options) {
        boolean writesFlax = Stream.of("to", "format")
                .flatMap(key -> options.getOrDefault(key, List.of()).stream())
                .flatMap(value -> Stream.of(value.split(",")))
                .anyMatch("flax"::equalsIgnoreCase);
        SortedMap<String, List<String>> completed = new TreeMap<>(options);
        if (writesFlax) {
            Path output = folders.resolve(
                    options.getOrDefault("output", List.of(ProjectPaths.OUT)).get(0));
            completed.computeIfAbsent(
                    "flax-color-space",
                    key -> List.of(FlaxColorSpace.ofProjectAt(output).name()));
        }
        return completed;
    }
}
