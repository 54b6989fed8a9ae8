package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.output.Outputs;
import dev.kiln.pipeline.job.Job;
import dev.kiln.pipeline.job.OrderedOutput;
import dev.kiln.pipeline.job.Verbosity;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/** Tasks that do not depend on each other, brought up to date on all threads. Their messages are printed in order. */
final class TaskGroup {
    /** What all groups of a build share. */
    record Context(
            StepArguments arguments,
            Function<Step, StepFileView> views,
            CurrentOutputs built,
            ReceiptStore cache,
            ResultSink sink,
            String version,
            FileTime start) {
        ProjectPaths folders() {
            return arguments.project().folders();
        }
    }

    private final List<Task> tasks;
    private final Context context;
    private final Job job;
    private final Map<Integer, TaskOutcome> outcomes = new ConcurrentSkipListMap<>();
    private final Map<Integer, String> reasons = new ConcurrentSkipListMap<>();

    TaskGroup(List<Task> tasks, Context context, Job job) {
        this.tasks = tasks;
        this.context = context;
        this.job = job;
    }

    /** Settles the tasks that are up to date, and returns whether any are left. */
    boolean findStale(boolean force) {
        job.workers().run(tasks.size(), index -> {
            Task task = tasks.get(index);
            String reason = force ? "--force" : "it is new, or its options changed";
            for (TaskRecord receipt :
                    force ? List.<TaskRecord>of() : context.cache().receiptsOf(task)) {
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
        if (!receipt.version().equals(context.version())) {
            return "Kiln changed";
        }
        StepFileView view = context.views().apply(task.step());
        for (PathState state : receipt.states()) {
            if (!view.holds(state)) {
                return ProjectPaths.argument(context.folders().resolve(state.path())) + " changed";
            }
        }
        return "";
    }

    /** Runs the stale tasks, and returns the outcomes of all in order. */
    List<TaskOutcome> run(Path staging) {
        List<Integer> stale = List.copyOf(reasons.keySet());
        int threadsEach = Math.max(1, job.threads() / Math.max(1, stale.size()));
        OrderedOutput ordered = new OrderedOutput(job, "task", stale.size());
        job.workers().run(stale.size(), position -> {
            int index = stale.get(position);
            Runnable report = runOne(
                    index, staging.resolve(tasks.get(index).identity() + index + Outputs.STAGING_SUFFIX), threadsEach);
            ordered.finish(position, report);
        });
        return List.copyOf(outcomes.values());
    }

    /** Returns the task's report. */
    private Runnable runOne(int index, Path staging, int threads) {
        Task task = tasks.get(index);
        // A verbose build says why tasks ran, which the commands' own details would hide.
        Verbosity verbosity = job.verbosity() == Verbosity.QUIET ? Verbosity.QUIET : Verbosity.NORMAL;
        TaskRunner.Result result = new TaskRunner(context, task, staging).run(verbosity, threads);
        TaskRecord receipt = result.receipt();
        Diagnostics faults = new Diagnostics();
        result.faults().forEach(faults::add);
        boolean accepted =
                claim(task, receipt, faults) && context.sink().accept(receipt, staging, context.cache(), faults);
        BuildFiles.deleteTree(staging);
        TaskOutcome outcome = new TaskOutcome(task, receipt, true, accepted && receipt.succeeded());
        outcomes.put(index, outcome);
        boolean printsResult = !receipt.succeeded() || context.sink() instanceof OutputFolder && accepted;
        return () -> {
            if (!outcome.passedOver()) {
                job.detail(task.title() + ": " + reasons.get(index));
            }
            String err = job.listener().withoutRepeats(result.err());
            if (!err.isEmpty()) {
                job.listener().message(err.stripTrailing());
            }
            job.diagnostics().addAll(faults);
            job.print(printsResult ? job.listener().withoutRepeats(result.out()) : "");
        };
    }

    private boolean claim(Task task, TaskRecord receipt, Diagnostics faults) {
        return faults.succeeds(() ->
                receipt.outputs().forEach(output -> context.built().claim(output, task, context.folders())));
    }
}
