package dev.kiln.cli.batch;

import dev.kiln.io.Outputs;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The outputs of running jobs, whose staged files are removed if the process is stopped. */
final class Unfinished {
    private static final Set<Outputs> OPEN = ConcurrentHashMap.newKeySet();

    static {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> OPEN.forEach(Outputs::close)));
    }

    private Unfinished() {}

    static void add(Outputs outputs) {
        OPEN.add(outputs);
    }

    static void close(Outputs outputs) {
        outputs.close();
        OPEN.remove(outputs);
    }
}
