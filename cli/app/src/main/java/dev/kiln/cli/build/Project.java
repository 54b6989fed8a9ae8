package dev.kiln.cli.build;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A {@code kiln.json} that has been read. */
record Project(Path file, ProjectPaths folders, List<Step> steps) {
    static final String FILE_NAME = "kiln.json";
    static final List<String> KEYS = List.of("$schema", "out", "steps", "validation");

    /**
     * Empty if it has an error, which is then among the diagnostics.
     *
     * @param out the output folder, in place of the file's own
     */
    static Optional<Project> read(Path file, @Nullable Path out, Diagnostics diagnostics) {
        return diagnostics.attempt(() -> {
            if (!Files.exists(file)) {
                throw new AssetException(
                        Rule.NO_INPUTS, Location.of(file), "there is no such file", "Run \"kiln init\" to write one.");
            }
            Json root = Json.withComments(new Inputs().read(file));
            for (Json member : root.members()) {
                if (!KEYS.contains(member.key())) {
                    diagnostics.add(unknownKey(member, "kiln.json", KEYS).diagnostic());
                }
            }
            root.get("$schema").asString("");
            ProjectPaths folders = folders(file, root.get("out"), out);
            List<Step> steps = new ArrayList<>();
            for (Json step : root.get("steps").elements()) {
                diagnostics.succeeds(() -> steps.add(new Step(steps, step, folders)));
            }
            if (steps.isEmpty() && !diagnostics.hasErrors()) {
                throw root.get("steps").fault(Rule.NO_INPUTS, "there are no steps", "List some under \"steps\".");
            }
            return new Project(file, folders, steps);
        });
    }

    private static ProjectPaths folders(Path file, Json declared, @Nullable Path out) {
        Path folder = FileNames.folder(file);
        Path declaredOut = FileNames.resolve(folder, declared.asString("out"), declared.location());
        ProjectPaths folders = new ProjectPaths(folder, declaredOut, out == null ? declaredOut : out);
        if (folders.outputHoldsProject()) {
            throw declared.fault(
                    Rule.CONFIG_INVALID,
                    "the output folder holds the project itself",
                    "Give the outputs a folder of their own, so that they can be told from the sources.");
        }
        return folders;
    }

    /** Groups the steps so that each group needs only the outputs of those before it, and can run all at once. */
    List<List<Step>> stepGroups() {
        List<List<Step>> groups = new ArrayList<>();
        List<PathPrefixes> written = new ArrayList<>();
        for (Step step : steps) {
            // By folder, since opening an asset also reads the files beside it.
            List<String> reads = PathPrefixes.folders(step.reads());
            int group = groups.size();
            while (group > 0 && !written.get(group - 1).overlapsAny(reads)) {
                group--;
            }
            if (group == groups.size()) {
                groups.add(new ArrayList<>());
                written.add(new PathPrefixes());
            }
            groups.get(group).add(step);
            written.get(group).addAll(step.writes());
        }
        return groups;
    }

    static AssetException unknownKey(Json member, String owner, Collection<String> known) {
        return member.fault(
                Rule.CONFIG_INVALID,
                owner + " has no key \"" + member.key() + "\"",
                Suggestions.didYouMean(member.key(), known, "The keys are " + String.join(", ", known) + "."));
    }
}
