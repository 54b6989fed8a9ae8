package dev.kiln.cli.build;

import dev.kiln.cli.console.Console;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputPolicy;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.job.Verbosity;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Runs a task's command. Each output is left below {@code staging}, at its path below the output folder. */
record TaskRunner(TaskGroup.Context context, Task task, Path staging) implements OutputPolicy.FinalPlace {
    /** What a run left: its receipt, and what it said on standard output and standard error. */
    record Result(TaskRecord receipt, String out, String err, List<Diagnostic> faults) {}

    Result run(Verbosity verbosity, int threads) {
        StepFileView view = context.views().apply(task.step());
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        Console console = new Console(new PrintWriter(out), new PrintWriter(err), false);
        Job job = new Job(console, verbosity, threads, view.newInputs());
        job.outputs().policy().chooseNamesFor(this);
        List<Diagnostic> faults = new ArrayList<>();
        boolean succeeded = false;
        try {
            succeeded = job.run(task.inputs().get(0), context.arguments().commandOf(task, staging));
        } catch (UsageException e) {
            faults.add(StepArguments.refusal(task.step(), e).diagnostic());
        } catch (UncheckedIOException e) {
            throw new UncheckedIOException(unstaged(String.valueOf(e.getMessage())), e.getCause());
        }
        List<PathState> states = view.statesOf(job.inputs(), context.start());
        if (succeeded) {
            states.stream().filter(TaskRunner::isLeftover).forEach(state -> faults.add(notBuilt(state)));
        }
        for (Path file : new TreeSet<>(job.written())) {
            String path = ProjectPaths.OUT + "/" + FileNames.relative(staging, file);
            if (faults.isEmpty()) {
                PathState.Kind kind =
                        job.outputs().isEditable(file) ? PathState.Kind.WROTE_EDITABLE : PathState.Kind.WROTE;
                states.add(new PathState(kind, Fingerprint.ofOutput(file), path));
            }
        }
        states.add(origin());
        TaskRecord receipt = new TaskRecord(
                context.version(), task.identity(), task.source(), succeeded && faults.isEmpty(), states);
        return new Result(receipt, unstaged(out.toString()), unstaged(err.toString()), faults);
    }

    private PathState origin() {
        Path out = FileNames.real(context.folders().out());
        Path file = FileNames.real(context.arguments().project().file());
        String path = out.getRoot().equals(file.getRoot()) ? FileNames.relative(out, file) : file.toString();
        return new PathState(PathState.Kind.PROJECT, "file", path);
    }

    @Override
    public boolean isTaken(Path file, String fingerprint) {
        String path = ProjectPaths.OUT + "/" + FileNames.relative(FileNames.real(staging), file);
        Path target = context.folders().resolve(path);
        String found = Fingerprint.ofOutput(target);
        // Avoiding another task's file would make the names depend on the threads and the shards.
        return Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                && !found.equals(fingerprint)
                && !context.cache().wrote(path, found)
                && !context.cache().hasStored(path);
    }

    @Override
    public Set<String> earlierNames(Path folder) {
        return context.cache().receiptsOf(task).stream()
                .flatMap(receipt -> receipt.outputs().stream())
                .map(output -> ResultSink.staged(FileNames.real(staging), output))
                .filter(file -> FileNames.folder(file).equals(folder))
                .map(FileNames::name)
                .collect(Collectors.toSet());
    }

    private static boolean isLeftover(PathState state) {
        return state.kind() == PathState.Kind.READ
                && ProjectPaths.isOutput(state.path())
                && state.value().equals(Fingerprint.NONE);
    }

    private Diagnostic notBuilt(PathState read) {
        return new Diagnostic(
                Rule.CONFIG_INVALID,
                task.step().json().location(),
                "the step reads " + context.folders().resolve(read.path()) + ", which no earlier step writes",
                "Put the step that writes it first, or keep the file among the sources.");
    }

    /** Messages name a file where it ends up. */
    private String unstaged(String text) {
        String out = context.folders().out().toString();
        return text.replace(FileNames.absolute(staging).toString(), out).replace(staging.toString(), out);
    }
}
