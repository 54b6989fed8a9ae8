package dev.kiln.cli.build;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.output.Outputs;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.OrderedOutput;
import dev.kiln.pipeline.job.Verbosity;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** Tasks that do not depend on each other, brought up to date on all threads. What they say comes out in order. */
final class TaskGroup {
    /** What all waves of a build share. */
    record Setting(
            ProjectPaths layout,
            Function<Step, StepFileView> views,
            CurrentOutputs products,
            ReceiptStore cache,
            ResultSink destination,
            TaskRunner runner,
            String kiln) {}

    private final List<Task> tasks;
    private final Setting setting;
    private final Job job;
    private final Map<Integer, TaskOutcome> outcomes = new ConcurrentHashMap<>();
    private final Map<Integer, String> reasons = new ConcurrentHashMap<>();

    TaskGroup(List<Task> tasks, Setting setting, Job job) {
        this.tasks = tasks;
        this.setting = setting;
        this.job = job;
    }

    /** Settles the tasks that are up to date, and returns whether any are left. */
    boolean findStale(boolean force) {
        job.workers().run(tasks.size(), index -> {
            Task task = tasks.get(index);
            String reason = force ? "--force" : "it is new, or its options changed";
            for (TaskRecord receipt :
                    force ? List.<TaskRecord>of() : setting.cache().receiptsOf(task)) {
                reason = whyStale(task, receipt);
                if (reason.isEmpty()) {
                    outcomes.put(index, new TaskOutcome(task, receipt, false, true));
                    return;
                }
            }
            reasons.put(index, reason);
        });
        for (int index = 0; index < tasks.size(); index++) {
            TaskOutcome current = outcomes.get(index);
            if (current != null && !claim(current.task(), current.receipt(), job.diagnostics())) {
                outcomes.put(index, new TaskOutcome(current.task(), current.receipt(), false, false));
            }
        }
        return !reasons.isEmpty();
    }

    /** Empty if the receipt holds. */
    private String whyStale(Task task, TaskRecord receipt) {
        if (!receipt.succeeded()) {
            return "it failed last time";
        }
        if (!receipt.kiln().equals(setting.kiln())) {
            return "Kiln changed";
        }
        StepFileView view = setting.views().apply(task.step());
        for (PathState fact : receipt.facts()) {
            if (!view.holds(fact)) {
                return ProjectPaths.argument(setting.layout().resolve(fact.path())) + " changed";
            }
        }
        return "";
    }

    /** Runs the stale tasks, and returns the outcomes of all in order. */
    List<TaskOutcome> run(Path staging) {
        List<Integer> stale = List.copyOf(new TreeSet<>(reasons.keySet()));
        int threadsEach = Math.max(1, job.threads() / Math.max(1, stale.size()));
        OrderedOutput turns = new OrderedOutput(job, "task", stale.size());
        job.workers().run(stale.size(), turn -> {
            int index = stale.get(turn);
            Runnable report = runOne(
                    index, staging.resolve(tasks.get(index).identity() + index + Outputs.STAGING_SUFFIX), threadsEach);
            turns.finish(turn, report);
        });
        return List.copyOf(new TreeMap<>(outcomes).values());
    }

    /** Returns the task's report. */
    private Runnable runOne(int index, Path staging, int threads) {
        Task task = tasks.get(index);
        StepFileView view = setting.views().apply(task.step());
        // A verbose build says why tasks ran, which the commands' own details would bury.
        Verbosity talk = job.verbosity() == Verbosity.QUIET ? Verbosity.QUIET : Verbosity.NORMAL;
        TaskRunner.Result result = setting.runner().run(task, view, setting.cache(), staging, talk, threads);
        TaskRecord receipt = result.receipt();
        Diagnostics faults = new Diagnostics();
        result.faults().forEach(faults::add);
        boolean accepted =
                claim(task, receipt, faults) && setting.destination().accept(receipt, staging, setting.cache(), faults);
        BuildFiles.deleteTree(staging);
        TaskOutcome outcome = new TaskOutcome(task, receipt, true, accepted && receipt.succeeded());
        outcomes.put(index, outcome);
        boolean worthSaying = !receipt.succeeded() || setting.destination() instanceof OutputFolder && accepted;
        return () -> {
            if (!outcome.passedOver()) {
                job.detail(task.title() + ": " + reasons.get(index));
            }
            String err = job.listener().withoutRepeats(result.err());
            if (!err.isEmpty()) {
                job.listener().message(err.stripTrailing());
            }
            job.diagnostics().addAll(faults);
            job.print(worthSaying ? job.listener().withoutRepeats(result.out()) : "");
        };
    }

    private boolean claim(Task task, TaskRecord receipt, Diagnostics faults) {
        try {
            receipt.outputs().forEach(output -> setting.products().claim(output, task, setting.layout()));
            return true;
        } catch (AssetException e) {
            faults.add(e.diagnostic());
            return false;
        }
    }
}
