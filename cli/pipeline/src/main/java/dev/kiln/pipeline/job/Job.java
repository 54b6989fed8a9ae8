package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Inputs;
import dev.kiln.io.Limit;
import dev.kiln.output.Outputs;
import dev.kiln.text.Escapes;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One piece of work that succeeds or fails as a whole: a command, or one item of its batch. Its outputs are
 * committed if it ends with no error. Use it from one thread, apart from its inputs, outputs and progress.
 */
@Internal
public final class Job {
    private final JobListener listener;
    private final Verbosity verbosity;
    private final int threads;
    private final Inputs inputs;

    private final Set<Path> written = ConcurrentHashMap.newKeySet();
    private final Diagnostics diagnostics = new Diagnostics();
    private final @Nullable Job parent;
    /** An item's output, held until that of the earlier items has been printed. */
    private final List<Runnable> held = new ArrayList<>();

    private final List<String> successNotes = new ArrayList<>();

    private final List<String> itemNotes = new ArrayList<>();
    private final Outputs outputs;
    private int diagnosticsShown;
    private volatile boolean failed;

    /** The job of a whole command. */
    public Job(JobListener listener, Verbosity verbosity, int threads) {
        this(listener, verbosity, threads, new Inputs());
    }

    /** The job of a whole command that reads through {@code inputs}. */
    public Job(JobListener listener, Verbosity verbosity, int threads, Inputs inputs) {
        this.listener = listener;
        this.verbosity = verbosity;
        this.threads = threads;
        this.inputs = inputs;
        this.outputs = new Outputs(inputs, written::add);
        this.parent = null;
    }

    private Job(Job parent, int threads, Path source) {
        this.listener = parent.listener;
        this.verbosity = parent.verbosity;
        this.threads = threads;
        this.inputs = parent.inputs.child();
        this.outputs = parent.outputs.forItem(source);
        this.parent = parent;
    }

    public JobListener listener() {
        return listener;
    }

    public Verbosity verbosity() {
        return verbosity;
    }

    /** How many threads this job may keep busy. */
    public int threads() {
        return threads;
    }

    /** Those threads, with this job's progress bar. */
    public Workers workers() {
        return Workers.of(threads).reportingTo(this::progress);
    }

    public Inputs inputs() {
        return inputs;
    }

    /** Commit them yourself to keep what a failing job wrote, such as a report. */
    public Outputs outputs() {
        return outputs;
    }

    /** They are shown on standard error, and an error among them fails the job. */
    public Diagnostics diagnostics() {
        return diagnostics;
    }

    /** Opens assets with this job's inputs and diagnostics. */
    public Assets assets(OpenOptions options) {
        return new Assets(inputs, options, diagnostics);
    }

    /** The absolute paths that a command's job has put in place, its items' too. */
    public Set<Path> written() {
        return Collections.unmodifiableSet(written);
    }

    /** Fails the job for a reason that it has reported in another way. */
    public void fail() {
        failed = true;
    }

    /** Whether this job or one of its items has failed so far. */
    public boolean hasFailed() {
        return failed || diagnostics.hasErrors();
    }

    /** Text that the command exists to give, as it is, on standard output. */
    public void print(String text) {
        emit(() -> listener.result(text));
    }

    /** A line about what was done, on standard output, unless {@code --quiet}. */
    public void note(String line) {
        if (verbosity != Verbosity.QUIET) {
            print(Escapes.printable(line) + "\n");
        }
    }

    /** A {@link #note} about the outputs, which is printed once they are in place, and never if the job fails. */
    public void noteOnSuccess(String line) {
        successNotes.add(line);
    }

    /** A line on standard error, with {@code --verbose}. */
    public void detail(String line) {
        if (verbosity == Verbosity.VERBOSE) {
            emit(() -> listener.message(Escapes.printable(line)));
        }
    }

    /** Moves the progress bar of a terminal. Only the command's own job has one. */
    public void progress(String label, long done, long total) {
        if (parent == null && verbosity != Verbosity.QUIET) {
            listener.progress(label, done, total);
        }
    }

    /**
     * Does the work, and commits its outputs unless it failed. Returns whether it succeeded.
     *
     * @param subject the file to name if memory runs out
     */
    public boolean run(Path subject, Consumer<Job> work) {
        StagedOutputs.add(outputs);
        try {
            Limit.withinHeap(subject, () -> work.accept(this));
            commit(!hasFailed());
            if (!hasFailed() && parent == null) {
                successNotes.forEach(this::note);
            }
        } catch (AssetException e) {
            diagnostics.add(e.diagnostic());

        } finally {
            StagedOutputs.close(outputs);
            showDiagnostics();
            listener.clearProgress();
        }
        return !hasFailed();
    }

    /**
     * Gives each item a job of its own, on all threads. Their output is printed in the items' order. An item that
     * fails leaves no output and fails this job, but not the other items. Their outputs are committed with
     * this job's, so that one conflict stops them all.
     *
     * @param fileOf the file that an item is about
     */
    public <T> void forEach(List<T> items, Function<T, Path> fileOf, BiConsumer<Job, T> work) {
        showDiagnostics();
        int threadsEach = Math.max(1, threads / Math.max(1, items.size()));
        OrderedOutput ordered = new OrderedOutput(this, "file", items.size());
        workers().run(items.size(), index -> {
            T item = items.get(index);
            Job job = new Job(this, threadsEach, fileOf.apply(item));
            boolean succeeded = job.run(fileOf.apply(item), own -> work.accept(own, item));
            if (!succeeded) {
                failed = true;
            }
            ordered.finish(index, () -> {
                job.held.forEach(this::emit);
                itemNotes.addAll(succeeded ? job.successNotes : List.of());
            });
        });
    }

    /** Puts in place now what the items have written so far. */
    public void commitItems() {
        commit(false);
    }

    private void commit(boolean withOwn) {
        List<String> notes = List.copyOf(itemNotes);
        itemNotes.clear();
        List<Path> kept = withOwn ? outputs.commit() : outputs.commitItems();
        notes.forEach(this::note);
        kept.forEach(this::noteKept);
    }

    /** Notes that an edited file was kept in place of an output. */
    public void noteKept(Path file) {
        note(file + ": kept, since it was edited. Remove it to have it written anew.");
    }

    private void emit(Runnable output) {
        showDiagnostics();
        emitOrHold(output);
    }

    private void showDiagnostics() {
        List<Diagnostic> all = diagnostics.list();
        for (Diagnostic diagnostic : all.subList(diagnosticsShown, all.size())) {
            boolean shown =
                    switch (diagnostic.severity()) {
                        case ERROR -> true;
                        case WARNING -> verbosity != Verbosity.QUIET;
                        case INFO -> verbosity == Verbosity.VERBOSE;
                    };
            if (shown) {
                emitOrHold(() -> listener.diagnostic(diagnostic));
            }
        }
        diagnosticsShown = all.size();
    }

    private void emitOrHold(Runnable output) {
        if (parent == null) {
            output.run();
        } else {
            held.add(output);
        }
    }
}
