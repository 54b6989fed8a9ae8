package dev.kiln.cli.build;

import dev.kiln.pipeline.job.Shard;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The tasks of one shard. Every shard works this out alike from the last step to the first: a task that no other needs
 * belongs to the shard that its identity falls to, and brings with it the tasks whose outputs it reads.
 */
final class ShardAssignment {
    private final Shard shard;
    private final Map<Step, Predicate<Task>> choices = new HashMap<>();
    /** What any step may write. */
    private final PathPrefixes written = new PathPrefixes();
    /** What later tasks read, in any shard. */
    private final PathPrefixes readAnywhere = new PathPrefixes();
    /** What later tasks read in this shard. */
    private final PathPrefixes readHere = new PathPrefixes();
    /** The folders where later tasks of this shard may look for an atlas. */
    private final PathPrefixes searchedHere = new PathPrefixes();

    /** {@code known} has the tasks of each step that does not {@link Step#searchesOutputs search the outputs}. */
    ShardAssignment(Shard shard, List<Step> steps, Map<Step, List<Task>> known) {
        this.shard = shard;
        for (Step step : steps) {
            List<Task> tasks = known.get(step);
            if (tasks == null) {
                written.addAll(step.writes());
            } else {
                tasks.forEach(task -> written.addAll(task.writes()));
            }
        }
        for (int i = steps.size() - 1; i >= 0; i--) {
            Step step = steps.get(i);
            List<Task> tasks = known.get(step);
            choices.put(step, tasks == null ? chooseUnknown(step) : chooseKnown(step, tasks));
        }
    }

    boolean includes(Task task) {
        return Objects.requireNonNull(choices.get(task.step())).test(task);
    }

    private Predicate<Task> chooseKnown(Step step, List<Task> tasks) {
        Set<String> chosen = new HashSet<>();
        for (Task task : tasks) {
            if (isDue(step, task.writes(), task.identity())) {
                chosen.add(task.identity());
            }
        }
        for (Task task : tasks) {
            readAnywhere.addAll(widened(task.reads()));
            if (chosen.contains(task.identity())) {
                need(step, task.reads());
            }
        }
        return task -> chosen.contains(task.identity());
    }

    private Predicate<Task> chooseUnknown(Step step) {
        if (step.split() == Step.Split.NONE) {
            boolean due = isDue(step, step.writes(), step.command() + step.index());
            readAnywhere.addAll(widened(step.reads()));
            need(step, due ? step.reads() : List.of());
            return task -> due;
        }
        boolean neededHere = isNeededHere(step, step.writes());
        if (neededHere || step.has(StepKind.Trait.COMBINES_INPUTS)) {
            // A task of these may read what several others wrote, so it needs them all.
            need(step, step.reads());
            return task -> neededHere || shard.owns(task.identity());
        }
        // Each output is worked on further by the shard that made it.
        need(step, step.readsBesideInputs());
        lookForAtlases(step, step.reads());
        return task -> ProjectPaths.isOutput(task.source()) || shard.owns(task.identity());
    }

    private boolean isDue(Step step, List<String> writes, String identity) {
        return isNeededHere(step, writes) || !readAnywhere.overlapsAny(writes) && shard.owns(identity);
    }

    private boolean isNeededHere(Step step, List<String> writes) {
        boolean writesAtlases = step.has(StepKind.Trait.WRITES_ATLASES);
        return readHere.overlapsAny(writes) || writesAtlases && searchedHere.overlapsAny(writes);
    }

    private void need(Step step, List<String> reads) {
        readHere.addAll(widened(reads));
        lookForAtlases(step, reads);
    }

    private void lookForAtlases(Step step, List<String> reads) {
        if (!step.options().containsKey("atlas")) {
            searchedHere.addAll(PathPrefixes.folders(reads));
        }
    }

    /** A file that is not named like any task's main output, such as a shared texture, may come from any beside it. */
    private List<String> widened(List<String> reads) {
        return reads.stream()
                .map(path -> written.overlaps(path)
                        ? path
                        : PathPrefixes.folders(List.of(path)).get(0))
                .toList();
    }
}
