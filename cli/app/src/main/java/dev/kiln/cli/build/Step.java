package dev.kiln.cli.build;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.files.Glob;
import dev.kiln.io.Decimals;
import dev.kiln.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One entry of {@code steps}: a command, what it runs on, and its options under their command-line names. */
final class Step {
    static final String EXCLUDE = "exclude";
    /** Options that name something to write. */
    static final Set<String> OUTPUT_OPTIONS = Set.of("output", "report");
    /** Options that name something to read. */
    static final Set<String> INPUT_OPTIONS =
            Set.of("atlas", "root", "target", "skeleton", "against", "config", "model", "flax-event-script");

    /** How a step is split into tasks. */
    enum Split {
        NONE,
        /** A task for each file or folder that an input matches. */
        BY_MATCH,
        /** A task for each file in or below the matches. */
        BY_ASSET
    }

    private final List<Step> earlier;
    private final Json json;
    private final ProjectPaths folders;
    private final StepKind kind;
    private final List<InputPattern> inputs = new ArrayList<>();
    private final List<String> operands = new ArrayList<>();
    private final List<Glob> excluded = new ArrayList<>();
    private final SortedMap<String, List<String>> options = new TreeMap<>();

    /** Throws an {@link AssetException} if the entry is wrong in a way that shows without asking its command. */
    Step(List<Step> earlier, Json json, ProjectPaths folders) {
        this.earlier = List.copyOf(earlier);
        this.json = json;
        this.folders = folders;
        this.kind = StepKind.of(commandOf(json));
        readInputs(json.get(command()));
        for (Json member : json.members()) {
            if (member.key().equals(EXCLUDE)) {
                values(member).forEach(value -> excluded.add(exclusion(value.asString())));
            } else if (member.isAbsent()) {
                throw member.fault(Rule.CONFIG_INVALID, "\"" + member.key() + "\" is null", "Leave it out.");
            } else if (!member.key().equals(command())) {
                options.put(
                        member.key(),
                        values(member).stream()
                                .map(value -> text(member, value))
                                .toList());
            }
        }
    }

    private static String commandOf(Json step) {
        for (Json member : step.members()) {
            // Some commands have a switch that is named like another command.
            if (StepKind.COMMANDS.contains(member.key()) && !member.isBoolean()) {
                return member.key();
            }
        }
        String advice = step.members().stream()
                .map(member -> Suggestions.didYouMean(member.key(), StepKind.COMMANDS, ""))
                .filter(suggestion -> !suggestion.isEmpty())
                .findFirst()
                .orElse("Give it one of the keys " + String.join(", ", StepKind.COMMANDS) + ".");
        throw step.fault(Rule.CONFIG_INVALID, "the step names no command", advice);
    }

    private void readInputs(Json member) {
        for (Json value : values(member)) {
            if (has(StepKind.Trait.TAKES_OPERANDS) && !inputs.isEmpty()) {
                operands.add(pathTemplate(value));
            } else {
                inputs.add(new InputPattern(value.asString(), value.location(), folders));
                if (inputs.get(inputs.size() - 1).isSourceInOutput()) {
                    throw value.fault(
                            Rule.CONFIG_INVALID,
                            "the output folder holds this source",
                            "Give the outputs a folder of their own, so that they can be told from the sources.");
                }
            }
        }
        if (inputs.isEmpty()) {
            throw member.expected("a path or a list of paths");
        }
    }

    private Glob exclusion(String written) {
        return new Glob(new InputPattern(written, json.location(), folders).portable());
    }

    static List<Json> values(Json member) {
        return member.isArray() ? member.elements() : List.of(member);
    }

    private String text(Json member, Json value) {
        if (isPath(member.key())) {
            String path = pathTemplate(value);
            if (OUTPUT_OPTIONS.contains(member.key())) {
                requireInOutput(value, path);
            }
            return path;
        }
        if (value.isBoolean()) {
            return String.valueOf(value.asBoolean(false));
        }
        if (value.isNumber()) {
            return Decimals.format(value.asDouble(), 12);
        }
        return value.asString();
    }

    private void requireInOutput(Json value, String path) {
        if (!ProjectPaths.isOutput(path) || path.startsWith(ProjectPaths.OUT + "/" + ReceiptStore.FOLDER)) {
            throw value.fault(
                    Rule.CONFIG_INVALID,
                    "\"" + value.asString() + "\" is outside the output folder",
                    "Start it with {out}/, or set \"out\" to a folder that holds it.");
        }
        if (path.equals(ProjectPaths.OUT + "/") && !has(StepKind.Trait.FILLS_A_FOLDER)) {
            throw value.fault(
                    Rule.CONFIG_INVALID,
                    "\"" + value.asString() + "\" names the output folder itself",
                    "Add a name inside it, such as {out}/hero.");
        }
    }

    private String pathTemplate(Json value) {
        Placeholders.requireKnown(value, this::isPartOfName);
        return folders.portable(InputPattern.checked(value.asString(), value.location()));
    }

    /** Whether a word in braces belongs to a name, as in {@code ui{tps}}: the inputs have it, or a source does. */
    private boolean isPartOfName(String word, String pathThroughName) {
        Path path = folders.resolveEscaped(pathThroughName);
        return hasInputWith(word)
                || (ProjectPaths.isOutput(folders.portable(path))
                        ? earlier.stream().anyMatch(step -> step.hasInputWith(word))
                        : Files.exists(path));
    }

    private boolean hasInputWith(String word) {
        return inputs.stream().anyMatch(input -> input.portable().contains(word));
    }

    static boolean isPath(String option) {
        return OUTPUT_OPTIONS.contains(option) || INPUT_OPTIONS.contains(option);
    }

    int index() {
        return earlier.size();
    }

    Json json() {
        return json;
    }

    String command() {
        return kind.command();
    }

    boolean has(StepKind.Trait trait) {
        return kind.has(trait);
    }

    List<InputPattern> inputs() {
        return inputs;
    }

    /** What {@code verify} compares each match with, as portable paths with placeholders. */
    List<String> operands() {
        return operands;
    }

    /** Each value as command-line text. Paths are portable. Placeholders are not filled in. */
    SortedMap<String, List<String>> options() {
        return options;
    }

    Split split() {
        return kind.split() == Split.NONE && namesEachOutput() ? Split.BY_MATCH : kind.split();
    }

    /** Whether the matches have output paths of their own. */
    boolean namesEachOutput() {
        return OUTPUT_OPTIONS.stream()
                .flatMap(option -> options.getOrDefault(option, List.of()).stream())
                .anyMatch(Placeholders::occurIn);
    }

    boolean excludes(Path path) {
        return !excluded.isEmpty() && excluded.stream().anyMatch(glob -> glob.covers(folders.portable(path)));
    }

    /** Whether its tasks can be known only once earlier steps have run. */
    boolean searchesOutputs() {
        return inputs.stream().anyMatch(input -> input.isInOutput() && (input.isGlob() || split() == Split.BY_ASSET));
    }

    /** The prefixes of the portable paths that it writes. */
    List<String> writes() {
        return pathsIn(OUTPUT_OPTIONS, options).map(Placeholders::fixedStart).toList();
    }

    /** The prefixes of the portable paths of the earlier outputs that it reads. */
    List<String> reads() {
        Stream<String> searched = inputs.stream().map(InputPattern::fixedStart).filter(ProjectPaths::isOutput);
        return Stream.concat(searched, readsBesideInputs().stream()).toList();
    }

    /** The part of {@link #reads} that options and operands name. */
    List<String> readsBesideInputs() {
        return Stream.concat(pathsIn(INPUT_OPTIONS, options), operands.stream())
                .filter(ProjectPaths::isOutput)
                .map(Placeholders::fixedStart)
                .toList();
    }

    static Stream<String> pathsIn(Set<String> names, SortedMap<String, List<String>> options) {
        return options.entrySet().stream()
                .filter(option -> names.contains(option.getKey()))
                .flatMap(option -> option.getValue().stream());
    }
}
