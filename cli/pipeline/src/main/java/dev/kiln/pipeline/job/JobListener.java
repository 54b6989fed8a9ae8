package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;

/** Receives what a {@link Job} reports, from any thread. */
@Internal
public interface JobListener {
    /** Text that is the job's result, with its line ends. */
    void result(String text);

    /** One line about the work. */
    void message(String line);

    void diagnostic(Diagnostic diagnostic);

    void progress(String label, long done, long total);

    void clearProgress();

    /** The lines of another listener's log, without the faults that this one has already reported. */
    default String withoutRepeats(String log) {
        return log;
    }

    /** Starts a new run, in which every fault is reported again. */
    default void forgetFaults() {}
}
