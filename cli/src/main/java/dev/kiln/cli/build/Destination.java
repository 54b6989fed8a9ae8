package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import java.nio.file.Path;
import java.util.function.Consumer;

/** What becomes of a build's results: they are put in the output folder, or only compared with it. */
interface Destination {
    /** Runs the build's work, and gives it a folder for staging that is gone afterwards. */
    void during(Consumer<Path> work);

    /**
     * Takes the outputs of a task that has run, from below {@code staging}. Returns whether the output folder now has
     * them. Safe to call from several threads.
     */
    boolean accept(Receipt receipt, Path staging, Cache cache, Diagnostics faults);

    void dispose(Leftovers leftovers, Cache cache);

    /** A file's place below a staging folder. */
    static Path staged(Path staging, Fact output) {
        return staging.resolve(output.path().substring(Layout.OUT.length() + 1));
    }
}
