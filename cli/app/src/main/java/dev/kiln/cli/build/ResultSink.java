package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.FolderOverlay;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What becomes of a build's results: they are put in the output folder, or only compared with it. */
interface ResultSink {
    /** Runs the build's work, and gives it a folder for staging that is gone afterwards. */
    void during(Consumer<Path> work);

    /**
     * Takes the outputs of a task that has run, from below {@code staging}. Returns whether later steps can now read
     * them. Safe to call from several threads.
     */
    boolean accept(TaskRecord receipt, Path staging, ReceiptStore cache, Diagnostics faults);

    /** Within {@link #during}: where later steps find the outputs, if not in the output folder. */
    default @Nullable FolderOverlay overlay(Path staging) {
        return null;
    }

    void dispose(ObsoleteOutputs obsolete, ReceiptStore cache);

    /** A file's place below a staging folder. */
    static Path staged(Path staging, PathState output) {
        return staging.resolve(output.path().substring(ProjectPaths.OUT.length() + 1));
    }
}
