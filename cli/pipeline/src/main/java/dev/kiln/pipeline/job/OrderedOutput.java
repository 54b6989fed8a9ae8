package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.io.Decimals;
import java.util.HashMap;
import java.util.Map;

/** Runs the reports of parallel work in the order of its pieces. Safe to share between threads. */
@Internal
public final class OrderedOutput {
    private final Job job;
    private final String noun;
    private final int total;
    private final Map<Integer, Runnable> waiting = new HashMap<>();
    private int reported;

    /** The job's progress bar counts the pieces by this noun. */
    public OrderedOutput(Job job, String noun, int total) {
        this.job = job;
        this.noun = noun;
        this.total = total;
    }

    /** Runs the report once those of all earlier pieces have run, which may be on another thread. */
    public synchronized void finish(int index, Runnable report) {
        waiting.put(index, report);
        while (waiting.containsKey(reported)) {
            waiting.remove(reported++).run();
        }
        job.progress(Decimals.count(total, noun), reported + waiting.size(), total);
    }
}
