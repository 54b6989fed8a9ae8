package dev.kiln.cli.build;

import dev.kiln.check.Policy;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.json.Json;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Turns a step's options into its command's arguments. */
final class StepArguments {
    /** Options that belong to the build as a whole. */
    private static final Set<String> NOT_FOR_STEPS =
            Set.of("help", "version", "quiet", "verbose", "threads", "shard", "explain", "rules", "force", "overwrite");

    private final Project project;
    private final BuildCommands commands;
    private final Map<String, Map<String, OptionSpec>> optionsByCommand = new ConcurrentHashMap<>();

    StepArguments(Project project, BuildCommands commands) {
        this.project = project;
        this.commands = commands;
    }

    /** The options that a step may set, by key. A switch is listed under its name without "no-". */
    static Map<String, OptionSpec> stepOptions(CommandSpec command) {
        Map<String, OptionSpec> options = new LinkedHashMap<>();
        for (OptionSpec option : command.options()) {
            String key = option.longestName().substring(2);
            if (!NOT_FOR_STEPS.contains(key)) {
                options.put(isSwitch(option) && key.startsWith("no-") ? key.substring(3) : key, option);
            }
        }
        return options;
    }

    static boolean isSwitch(OptionSpec option) {
        return option.typeInfo().isBoolean() && !option.isMultiValue();
    }

    private Map<String, OptionSpec> optionsOf(Step step) {
        return optionsByCommand.computeIfAbsent(step.command(), command -> stepOptions(commands.describe(command)));
    }

    Project project() {
        return project;
    }

    /** Reports every key and value that a step's command would refuse. */
    void check(Diagnostics diagnostics) {
        Policy.read(new Inputs().read(project.file()), diagnostics);
        for (Step step : project.steps()) {
            boolean keysKnown = true;
            for (Json member : step.json().members()) {
                if (step.options().containsKey(member.key())) {
                    keysKnown &= diagnostics.succeeds(() -> checkOption(step, member));
                }
            }
            if (keysKnown) {
                diagnostics.succeeds(() -> checkValues(step));
            }
        }
    }

    private void checkOption(Step step, Json member) {
        OptionSpec option = find(step, member.key());
        if (option == null) {
            List<String> known = new ArrayList<>(optionsOf(step).keySet());
            known.add(Step.EXCLUDE);
            throw Project.unknownKey(member, "a " + step.command() + " step", known);
        }
        if (member.isArray() && !option.isMultiValue()) {
            throw member.fault(
                    Rule.CONFIG_INVALID, "\"" + member.key() + "\" takes one value", "Use a step for each value.");
        }
        OptionValues values = new OptionValues(member.key(), option);
        if (!values.takes(member)) {
            throw member.fault(
                    Rule.CONFIG_INVALID,
                    step.command() + " refuses the step: \"" + member.key() + "\" takes " + values.inWords(),
                    "");
        }
        if (step.split() == Step.Split.NONE
                && step.options().getOrDefault(member.key(), List.of()).stream().anyMatch(Placeholders::occurIn)) {
            throw member.fault(
                    Rule.CONFIG_INVALID,
                    "\"" + member.key() + "\" has a placeholder, but the step runs once on all its inputs",
                    "Put {name} or {path} in its output too, to run it on each match.");
        }
    }

    private @Nullable OptionSpec find(Step step, String key) {
        OptionSpec option = optionsOf(step).get(key);
        if (option != null || !key.startsWith("no-")) {
            return option;
        }
        OptionSpec positive = optionsOf(step).get(key.substring(3));
        return positive != null && isSwitch(positive) ? positive : null;
    }

    private void checkValues(Step step) {
        List<Path> inputs = new ArrayList<>(List.of(Path.of("input")));
        step.operands().forEach(operand -> inputs.add(Path.of("operand")));
        try {
            commands.whole(
                    step.command(),
                    of(step, step.options(), inputs, project.folders().out()));
        } catch (UsageException e) {
            throw refusal(step, e);
        }
    }

    /** The fault of a step whose command will not take its options. */
    static AssetException refusal(Step step, UsageException cause) {
        String reason = String.valueOf(cause.getMessage()).replaceFirst("\\.$", "");
        return step.json()
                .fault(
                        Rule.CONFIG_INVALID,
                        step.command() + " refuses the step: " + reason,
                        "See \"kiln " + step.command() + " --help\".");
    }

    /** The task's command, with its outputs going to {@code staging}. Throws a {@link UsageException}. */
    Consumer<Job> commandOf(Task task, Path staging) {
        String command = task.step().command();
        List<Path> inputs =
                task.part() == Task.Part.WHOLE ? task.inputs() : task.inputs().subList(0, 1);
        List<String> line = of(task.step(), task.options(), inputs, staging);
        return switch (task.part()) {
            case WHOLE -> commands.whole(command, line);
            case ITEM ->
                job -> commands.perAsset(command, line)
                        .runItem(job, task.items().get(0));
            case SUMMARY -> job -> commands.perAsset(command, line).runSummary(job, task.items());
        };
    }

    /** {@code staging} takes the place of the output folder in the paths that are written. */
    private List<String> of(Step step, Map<String, List<String>> options, List<Path> inputs, Path staging) {
        List<String> arguments = new ArrayList<>();
        if (step.has(StepKind.Trait.READS_PROJECT_FILE) && !options.containsKey("config")) {
            arguments.add("--config=" + project.file());
        }
        options.forEach((key, values) -> {
            OptionSpec option = Objects.requireNonNull(find(step, key));
            for (String value : values) {
                if (isSwitch(option)) {
                    addSwitch(option, Boolean.parseBoolean(value) != key.startsWith("no-"), arguments);
                } else {
                    arguments.add(option.longestName() + "=" + valueOf(key, value, staging));
                }
            }
        });
        arguments.add("--");
        inputs.forEach(input -> arguments.add(ProjectPaths.argument(input)));
        return arguments;
    }

    private String valueOf(String key, String value, Path staging) {
        if (Step.OUTPUT_OPTIONS.contains(key)) {
            return staging.resolve("." + value.substring(ProjectPaths.OUT.length()))
                    .normalize()
                    .toString();
        }
        return Step.isPath(key) ? ProjectPaths.argument(project.folders().resolveEscaped(value)) : value;
    }

    private static void addSwitch(OptionSpec option, boolean on, List<String> arguments) {
        String name = option.longestName();
        boolean namedOn = !name.startsWith("--no-");
        if (on == namedOn) {
            arguments.add(name);
        } else if (option.negatable()) {
            arguments.add(namedOn ? "--no-" + name.substring(2) : "--" + name.substring(5));
        }
    }
}
