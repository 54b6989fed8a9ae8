package dev.kiln.cli.build;

import dev.kiln.cli.console.Console;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Verbosity;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Runs a task's command with its outputs going to a staging folder, and notes what it did. */
final class TaskRunner {
    /** What a run left: its receipt, and what it said on standard output and standard error. */
    record Result(TaskRecord receipt, String out, String err, List<Diagnostic> faults) {}

    private final ProjectPaths layout;
    private final PathState origin;
    private final BuildCommands toolbox;
    private final StepArguments arguments;
    private final String kiln;
    private final FileTime buildStart;

    TaskRunner(Project project, BuildCommands toolbox, StepArguments arguments, String kiln, FileTime buildStart) {
        this.layout = project.layout();
        Path out = FileNames.real(layout.out());
        Path file = FileNames.real(project.file());
        String path = out.getRoot().equals(file.getRoot()) ? FileNames.relative(out, file) : file.toString();
        this.origin = new PathState(PathState.Kind.PROJECT, "file", path);
        this.toolbox = toolbox;
        this.arguments = arguments;
        this.kiln = kiln;
        this.buildStart = buildStart;
    }

    /** Each output is left below {@code staging}, at the path that it is to have below the output folder. */
    Result run(Task task, StepFileView view, ReceiptStore cache, Path staging, Verbosity verbosity, int threads) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), false);
        Job job = new Job(console, verbosity, threads, view.newInputs());
        job.outputs().policy().chooseNamesFor(new TaskPlace(task, FileNames.real(staging), layout, cache));
        List<Diagnostic> faults = new ArrayList<>();
        boolean succeeded = false;
        try {
            succeeded = job.run(task.inputs().get(0), work(task, staging));
        } catch (UsageException e) {
            faults.add(StepArguments.refusal(task.step(), e).diagnostic());
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(unstaged(String.valueOf(e.getMessage()), staging), e.getCause());
        }
        List<PathState> facts = view.factsOf(job.inputs(), buildStart);
        if (succeeded) {
            facts.stream().filter(TaskRunner::isLeftover).forEach(fact -> faults.add(notBuilt(task, fact)));
        }
        for (Path file : new TreeSet<>(job.written())) {
            String path = ProjectPaths.OUT + "/" + FileNames.relative(staging, file);
            if (faults.isEmpty()) {
                PathState.Kind kind =
                        job.outputs().isEditable(file) ? PathState.Kind.WROTE_EDITABLE : PathState.Kind.WROTE;
                facts.add(new PathState(kind, Fingerprint.ofOutput(file), path));
            }
        }
        facts.add(origin);
        TaskRecord receipt = new TaskRecord(kiln, task.identity(), task.source(), succeeded && faults.isEmpty(), facts);
        return new Result(receipt, unstaged(out.toString(), staging), unstaged(err.toString(), staging), faults);
    }

    private Consumer<Job> work(Task task, Path staging) {
        String command = task.step().command();
        List<Path> inputs =
                task.part() == Task.Part.WHOLE ? task.inputs() : task.inputs().subList(0, 1);
        List<String> line = arguments.of(task.step(), task.options(), inputs, staging);
        return switch (task.part()) {
            case WHOLE -> toolbox.whole(command, line);
            case ITEM ->
                job -> toolbox.divided(command, line).runItem(job, task.items().get(0));
            case SUMMARY -> job -> toolbox.divided(command, line).runSummary(job, task.items());
        };
    }

    private static boolean isLeftover(PathState fact) {
        return fact.kind() == PathState.Kind.READ
                && ProjectPaths.isOutput(fact.path())
                && fact.value().equals(Fingerprint.NONE);
    }

    private Diagnostic notBuilt(Task task, PathState read) {
        return new Diagnostic(
                Rule.CONFIG_INVALID,
                task.step().json().location(),
                "the step reads " + layout.resolve(read.path()) + ", which no earlier step writes",
                "Put the step that writes it first, or keep the file among the sources.");
    }

    /** Messages name a file where it ends up. */
    private String unstaged(String text, Path staging) {
        String out = layout.out().toString();
        return text.replace(FileNames.absolute(staging).toString(), out).replace(staging.toString(), out);
    }
}
