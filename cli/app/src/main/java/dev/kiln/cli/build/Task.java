package dev.kiln.cli.build;

import dev.kiln.asset.Candidate;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;

/**
 * One run of a command.
 *
 * @param inputs the command's path arguments
 * @param items what an {@link Part#ITEM} or a {@link Part#SUMMARY} is about
 * @param options as {@link Step#options}, with the placeholders filled in
 * @param identity a fingerprint of all of the above, the same on every machine
 * @param source the portable path of its first input
 * @param reads the prefixes of the portable paths of the earlier outputs that it reads
 * @param writes the prefixes of the portable paths of its main outputs
 */
record Task(
        Step step,
        Part part,
        List<Path> inputs,
        List<Candidate> items,
        SortedMap<String, List<String>> options,
        String identity,
        String source,
        List<String> reads,
        List<String> writes) {

    /** How much of its command a task runs. */
    enum Part {
        WHOLE,
        ITEM,
        SUMMARY
    }

    static Task of(
            Step step,
            Part part,
            List<Path> inputs,
            List<Candidate> items,
            SortedMap<String, List<String>> options,
            ProjectPaths folders) {
        List<String> paths = inputs.stream().map(folders::portable).toList();
        StringBuilder description = new StringBuilder(step.command() + '\0' + part);
        for (Candidate item : items) {
            description.append('\0').append(item.relative()).append(item.named());
        }
        description.append('\0').append(String.join("\0", paths));
        options.forEach((name, values) ->
                description.append("\0\0").append(name).append('\0').append(String.join("\0", values)));

        List<String> reads = new ArrayList<>(paths);
        Step.pathsIn(Step.INPUT_OPTIONS, options).forEach(reads::add);
        List<String> writes = Step.pathsIn(Step.OUTPUT_OPTIONS, options)
                .map(path -> part == Part.ITEM ? below(path, items.get(0)) : path)
                .toList();
        reads.removeIf(path -> !ProjectPaths.isOutput(path));
        String identity = Fingerprint.of(description.toString());
        return new Task(step, part, inputs, items, options, identity, paths.get(0), reads, writes);
    }

    private static String below(String folder, Candidate item) {
        String relative = item.relative();
        return (folder.endsWith("/") ? folder : folder + "/")
                + relative.substring(0, relative.lastIndexOf('/') + 1)
                + FileNames.baseName(item.path());
    }

    String title() {
        String summary = step.has(StepKind.Trait.WRITES_SUMMARY) ? "index" : "globs";
        return step.command() + " " + (part == Part.SUMMARY ? summary : ProjectPaths.argument(inputs.get(0)));
    }
}
