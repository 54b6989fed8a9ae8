package dev.kiln.pipeline.job;

import dev.kiln.output.Outputs;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The outputs of running jobs, whose staged files are removed if the process is stopped. */
final class StagedOutputs {
    private static final Set<Outputs> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Outputs::close)));
    }

    private StagedOutputs() {}

    static void add(Outputs outputs) {
        OPEN.add(outputs);
    }

    static void close(Outputs outputs) {
        outputs.close();
        OPEN.remove(outputs);
    }
}
