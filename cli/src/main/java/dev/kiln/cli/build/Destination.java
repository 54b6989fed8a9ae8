package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.Overlay;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What becomes of a build's results: they are put in the output folder, or only compared with it. */
interface Destination {
    /** Runs the build's work, and gives it a folder for staging that is gone afterwards. */
    void during(Consumer<Path> work);

    /**
     * Takes the outputs of a task that has run, from below {@code staging}. Returns whether later steps can now read
     * them. Safe to call from several threads.
     */
    boolean accept(Receipt receipt, Path staging, Cache cache, Diagnostics faults);

    /** Within {@link #during}: where later steps find the outputs, if not in the output folder. */
    default @Nullable Overlay overlay(Path staging) {
        return null;
    }

    void dispose(Leftovers leftovers, Cache cache);

    /** A file's place below a staging folder. */
    static Path staged(Path staging, Fact output) {
        return staging.resolve(output.path().substring(Layout.OUT.length() + 1));
    }
}
