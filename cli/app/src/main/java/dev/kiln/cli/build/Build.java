package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.FolderOverlay;
import dev.kiln.files.Inputs;
import dev.kiln.io.Decimals;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over a project. */
@Internal
public final class Build {
    private final Project project;
    private final ProjectPaths folders;
    private final BuildRequest request;

    private final Job job;
    private final StepArguments arguments;
    private final ResultSink sink;
    private final CurrentOutputs built = new CurrentOutputs();
    private final Map<Step, StepFileView> views = new HashMap<>();
    private final Map<Step, Inputs> searches = new HashMap<>();
    /** The path prefixes of the outputs of failed and skipped tasks. */
    private final PathPrefixes missing = new PathPrefixes();

    private final List<TaskOutcome> outcomes = new ArrayList<>();
    private FileTime start = now();
    private boolean argumentsChecked;
    private int skipped;
    private @Nullable BuildDependencies dependencies;

    private Build(Project project, BuildRequest request, BuildCommands commands, Job job) {
        this.project = project;
        this.folders = project.folders();
        this.request = request;

        this.job = job;
        this.arguments = new StepArguments(project, commands);
        this.sink = request.check() ? new StaleCheck(folders, job) : new OutputFolder(folders, job);
    }

    /** Builds, and reports through the job. Empty if the project could not be read. */
    public static Optional<Build> run(BuildRequest request, BuildCommands commands, Job job) {
        Optional<Build> build = Project.read(request.file(), request.out(), job.diagnostics())
                .map(project -> new Build(project, request, commands, job));
        build.ifPresent(Build::run);
        return build;
    }

    private void run() {
        boolean firstTime = !Files.isDirectory(folders.out().resolve(ReceiptStore.FOLDER));
        if ((firstTime || !isOnlyShard()) && !checkArguments()) {
            return;
        }
        sink.during(staging -> {
            start = now();
            Map<String, String> sources = new ConcurrentHashMap<>();
            FolderOverlay overlay = sink.overlay(staging);
            project.steps().forEach(step -> views.put(step, new StepFileView(step, folders, built, sources, overlay)));
            ReceiptStore cache = new ReceiptStore(folders.out(), project.file());
            if (runGroups(cache, staging)) {
                List<TaskRecord> current =
                        outcomes.stream().map(TaskOutcome::receipt).toList();
                boolean complete = isOnlyShard() && !job.hasFailed();
                ObsoleteOutputs obsolete =
                        request.check() && complete && cache.receipts().isEmpty() && Files.isDirectory(folders.out())
                                ? ObsoleteOutputs.guess(built.paths(), folders)
                                : ObsoleteOutputs.find(cache, current, complete, folders);
                sink.dispose(obsolete, cache);
                summarize();
            }
        });
    }

    /** Put off until there is work to do, since loading each command's options would slow a build with none. */
    private boolean checkArguments() {
        boolean valid = argumentsChecked || job.diagnostics().succeeds(() -> arguments.check(job.diagnostics()));
        argumentsChecked = true;
        return valid;
    }

    private boolean runGroups(ReceiptStore cache, Path staging) {
        Map<Step, List<Task>> known = new HashMap<>();
        for (Step step : project.steps()) {
            if (!step.searchesOutputs()) {
                known.put(step, expand(step));
            }
        }
        Predicate<Task> isOurs =
                isOnlyShard() ? task -> true : new ShardAssignment(request.shard(), project.steps(), known)::includes;
        TaskGroup.Context context =
                new TaskGroup.Context(arguments, views::get, built, cache, sink, Version.fingerprint(), start);
        for (List<Step> steps : project.stepGroups()) {
            List<Task> tasks = new ArrayList<>();
            for (Step step : steps) {
                known.computeIfAbsent(step, this::expand).stream()
                        .filter(isOurs)
                        .forEach(tasks::add);
            }
            TaskGroup group = new TaskGroup(withoutBlocked(tasks), context, job);
            if (group.findStale(request.force()) && !checkArguments()) {
                return false;
            }
            finish(group.run(staging), steps);
        }
        return true;
    }

    private List<Task> expand(Step step) {
        Inputs inputs = Objects.requireNonNull(views.get(step)).newInputs();
        searches.put(step, inputs);
        boolean outputsComplete = isOnlyShard() && !missing.overlapsAny(step.reads());
        Diagnostics faults = new Diagnostics();
        List<Task> tasks = TaskFinder.tasksOf(step, folders, inputs, outputsComplete, faults);
        job.diagnostics().addAll(faults);
        if (faults.hasErrors() || missing.overlapsAny(step.reads())) {
            boolean wouldBePartial = step.split() == Step.Split.NONE;
            if (tasks.isEmpty() || wouldBePartial) {
                missing.addAll(step.writes());
                return List.of();
            }
        }
        return tasks;
    }

    private List<Task> withoutBlocked(List<Task> tasks) {
        List<Task> ready = new ArrayList<>();
        for (Task task : tasks) {
            // A file that exists is not blocked by a failed task whose outputs' prefix matches its name.
            List<String> reads = new ArrayList<>(task.reads());
            reads.removeIf(built.paths()::contains);
            if (missing.overlapsAny(reads)) {
                missing.addAll(task.writes());
                skipped++;
            } else {
                ready.add(task);
            }
        }
        return ready;
    }

    private void finish(List<TaskOutcome> group, List<Step> steps) {
        for (TaskOutcome outcome : group) {
            Step step = outcome.task().step();
            List<PathState> outputs = outcome.receipt().outputs();
            if (outcome.succeeded()) {
                outputs.forEach(output -> built.release(output, step));
            } else {
                missing.addAll(outcome.task().writes());
                job.fail();
            }
        }
        outcomes.addAll(group);
        for (Step step : steps) {
            boolean complete = isOnlyShard() && !job.hasFailed() && step.split() == Step.Split.BY_ASSET;
            Stream<TaskOutcome> items = group.stream()
                    .filter(it -> it.task().step() == step && it.task().part() == Task.Part.ITEM);
            if (complete && items.allMatch(TaskOutcome::passedOver)) {
                String problem = "the step's inputs hold nothing for " + step.command();
                job.diagnostics().add(Rule.NO_INPUTS, step.json().location(), problem, "Check its paths.");
            }
        }
    }

    private void summarize() {
        List<TaskOutcome> real =
                outcomes.stream().filter(outcome -> !outcome.passedOver()).toList();
        long ran = real.stream().filter(TaskOutcome::ran).count();
        long failed = real.stream().filter(outcome -> !outcome.succeeded()).count();
        String tasks = Decimals.count(real.size() + skipped, "task");
        String files = Decimals.count(built.paths().size(), "file");
        if (job.hasFailed()) {
            if (failed + skipped > 0) {
                job.note("Of " + tasks + ", " + failed + " failed, " + skipped + " skipped for lack of their inputs");
            }
        } else if (ran == 0 || request.check()) {
            job.note("Up to date: " + files + " in " + folders.out());
        } else {
            job.note("Ran " + ran + " of " + tasks + ". The results are " + files + " in " + folders.out());
        }
    }

    private boolean isOnlyShard() {
        return request.shard().count() == 1;
    }

    private static FileTime now() {
        return FileTime.fromMillis(System.currentTimeMillis());
    }

    boolean succeeded() {
        return !job.hasFailed();
    }

    /** What the build looked at and wrote, as of the first call. */
    BuildDependencies dependencies() {
        if (dependencies != null) {
            return dependencies;
        }
        Map<Step, Set<PathState>> states = new HashMap<>();
        searches.forEach((step, inputs) -> states.put(
                step, new HashSet<>(Objects.requireNonNull(views.get(step)).statesOf(inputs, start))));
        for (TaskOutcome outcome : outcomes) {
            states.computeIfAbsent(outcome.task().step(), step -> new HashSet<>())
                    .addAll(outcome.receipt().states());
        }
        dependencies = new BuildDependencies(project, states);
        return dependencies;
    }
}
