package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;

/** Receives what a {@link Job} reports, from any thread. Only faults must be taken; the rest may be dropped. */
@Internal
public interface JobListener {
    /** Text that is the job's result, with its line ends. */
    default void result(String text) {}

    /** One line about the work. */
    default void message(String line) {}

    void diagnostic(Diagnostic diagnostic);

    default void progress(String label, long done, long total) {}

    default void clearProgress() {}

    /** The lines of another listener's log, without the faults that this one has already reported. */
    default String withoutRepeats(String log) {
        return log;
    }

    /** Starts a new run, in which every fault is reported again. */
    default void forgetFaults() {}
}
