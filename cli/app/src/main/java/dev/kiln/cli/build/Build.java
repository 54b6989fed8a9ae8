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
import org.jspecify.annotations.Nullable;

/** One pass over a project. */
@Internal
public final class Build {
    private final Project project;
    private final ProjectPaths layout;
    private final BuildRequest request;
    private final BuildCommands toolbox;
    private final Job job;
    private final StepArguments arguments;
    private final ResultSink destination;
    private final CurrentOutputs products = new CurrentOutputs();
    private final Map<Step, StepFileView> views = new HashMap<>();
    private final Map<Step, Inputs> searches = new HashMap<>();
    /** How the outputs of failed and skipped tasks would have started. */
    private final PathPrefixes missing = new PathPrefixes();

    private final List<TaskOutcome> outcomes = new ArrayList<>();
    private FileTime start = now();
    private boolean argumentsChecked;
    private int skipped;
    private @Nullable BuildDependencies footprint;

    private Build(Project project, BuildRequest request, BuildCommands toolbox, Job job) {
        this.project = project;
        this.layout = project.layout();
        this.request = request;
        this.toolbox = toolbox;
        this.job = job;
        this.arguments = new StepArguments(project, toolbox);
        this.destination = request.check() ? new StaleCheck(layout, job) : new OutputFolder(layout, job);
    }

    /** Builds, and reports through the job. Empty if the project could not be read. */
    public static Optional<Build> run(BuildRequest request, BuildCommands toolbox, Job job) {
        Optional<Build> build = Project.read(request.file(), request.out(), job.diagnostics())
                .map(project -> new Build(project, request, toolbox, job));
        build.ifPresent(Build::run);
        return build;
    }

    private void run() {
        boolean firstTime = !Files.isDirectory(layout.out().resolve(ReceiptStore.FOLDER));
        if ((firstTime || !isOnlyShard()) && !checkArguments()) {
            return;
        }
        destination.during(staging -> {
            start = now();
            Map<String, String> sources = new ConcurrentHashMap<>();
            FolderOverlay overlay = destination.overlay(staging);
            project.steps()
                    .forEach(step -> views.put(step, new StepFileView(step, layout, products, sources, overlay)));
            ReceiptStore cache = new ReceiptStore(layout.out(), project.file());
            boolean finished = runWaves(cache, staging);
            if (finished) {
                List<TaskRecord> current =
                        outcomes.stream().map(TaskOutcome::receipt).toList();
                boolean complete = isOnlyShard() && !job.hasFailed();
                ObsoleteOutputs leftovers =
                        request.check() && complete && cache.receipts().isEmpty() && Files.isDirectory(layout.out())
                                ? ObsoleteOutputs.guess(products.paths(), layout)
                                : ObsoleteOutputs.find(cache, current, complete, layout);
                destination.dispose(leftovers, cache);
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

    private boolean runWaves(ReceiptStore cache, Path staging) {
        Map<Step, List<Task>> known = new HashMap<>();
        for (Step step : project.steps()) {
            if (!step.searchesOutputs()) {
                known.put(step, expand(step));
            }
        }
        Predicate<Task> isOurs =
                isOnlyShard() ? task -> true : new ShardAssignment(request.shard(), project.steps(), known)::includes;
        String kiln = Version.fingerprint();
        TaskRunner runner = new TaskRunner(project, toolbox, arguments, kiln, start);
        TaskGroup.Setting setting =
                new TaskGroup.Setting(layout, views::get, products, cache, destination, runner, kiln);
        for (List<Step> steps : StepScheduler.of(project.steps())) {
            List<Task> tasks = new ArrayList<>();
            for (Step step : steps) {
                known.computeIfAbsent(step, this::expand).stream()
                        .filter(isOurs)
                        .forEach(tasks::add);
            }
            TaskGroup wave = new TaskGroup(withoutBlocked(tasks), setting, job);
            if (wave.findStale(request.force()) && !checkArguments()) {
                return false;
            }
            finish(wave.run(staging), steps);
        }
        return true;
    }

    private List<Task> expand(Step step) {
        Inputs inputs = Objects.requireNonNull(views.get(step)).newInputs();
        searches.put(step, inputs);
        boolean outputsComplete = isOnlyShard() && !missing.overlapsAny(step.reads());
        Diagnostics faults = new Diagnostics();
        List<Task> tasks = TaskFinder.tasksOf(step, layout, inputs, outputsComplete, faults);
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
            // What a search found was built, though a failed neighbour's name may start alike.
            List<String> reads = new ArrayList<>(task.reads());
            reads.removeIf(products.paths()::contains);
            if (missing.overlapsAny(reads)) {
                missing.addAll(task.writes());
                skipped++;
            } else {
                ready.add(task);
            }
        }
        return ready;
    }

    private void finish(List<TaskOutcome> wave, List<Step> steps) {
        Set<Step> fruitful = new HashSet<>();
        for (TaskOutcome outcome : wave) {
            Step step = outcome.task().step();
            List<PathState> outputs = outcome.receipt().outputs();
            if (outcome.succeeded()) {
                outputs.forEach(output -> products.release(output, step));
            } else {
                missing.addAll(outcome.task().writes());
                job.fail();
            }
            if (!outcome.succeeded() || !outputs.isEmpty() && outcome.task().part() == Task.Part.ITEM) {
                fruitful.add(step);
            }
        }
        outcomes.addAll(wave);
        for (Step step : steps) {
            boolean complete = isOnlyShard() && !job.hasFailed() && step.split() == Step.Split.BY_ASSET;
            if (complete && !fruitful.contains(step)) {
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
        String files = Decimals.count(products.paths().size(), "file");
        if (job.hasFailed()) {
            if (failed + skipped > 0) {
                job.note("Of " + tasks + ", " + failed + " failed, " + skipped + " skipped for lack of their inputs");
            }
        } else if (ran == 0 || request.check()) {
            job.note("Up to date: " + files + " in " + layout.out());
        } else {
            job.note("Ran " + ran + " of " + tasks + ". The results are " + files + " in " + layout.out());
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
    BuildDependencies footprint() {
        if (footprint == null) {
            footprint = trace();
        }
        return footprint;
    }

    private BuildDependencies trace() {
        Map<Step, Set<PathState>> facts = new HashMap<>();
        searches.forEach((step, inputs) -> facts.put(
                step, new HashSet<>(Objects.requireNonNull(views.get(step)).factsOf(inputs, start))));
        for (TaskOutcome outcome : outcomes) {
            facts.computeIfAbsent(outcome.task().step(), step -> new HashSet<>())
                    .addAll(outcome.receipt().facts());
        }
        return new BuildDependencies(project, facts);
    }
}
