package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.FolderOverlay;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;

/**
 * Reports each output that a build would write, change or remove, and leaves the output folder as it is. Later steps
 * read the fresh files from a temporary folder, so that they come out as in a real build.
 */
final class StaleCheck implements ResultSink {
    /** In the staging folder, beside those of the tasks. */
    private static final String FRESH = "fresh";

    private static final String REMEDY = "Run \"kiln build\" and commit the result.";

    private final ProjectPaths folders;
    private final Job job;
    /** What is wrong with each stale output. It is reported at the end, since it is no failure of a task. */
    private final Map<String, String> stale = new ConcurrentSkipListMap<>();

    StaleCheck(ProjectPaths folders, Job job) {
        this.folders = folders;
        this.job = job;
    }

    @Override
    public void during(Consumer<Path> work) {
        Path staging;
        try {
            staging = Files.createTempDirectory("kiln-check");
        } catch (IOException e) {
            throw BuildFiles.failure("write", Path.of(System.getProperty("java.io.tmpdir")), e);
        }
        try {
            work.accept(staging);
        } finally {
            BuildFiles.deleteTree(staging);
        }
    }

    @Override
    public boolean accept(TaskRecord receipt, Path staging, ReceiptStore cache, Diagnostics faults) {
        for (PathState output : receipt.outputs()) {
            Path file = folders.resolve(output.path());
            String found = Fingerprint.ofOutput(file);
            boolean edited = output.kind() == PathState.Kind.WROTE_EDITABLE
                    && !found.equals(Fingerprint.NONE)
                    && !cache.wrote(output.path(), found);
            if (receipt.succeeded() && !edited && !found.equals(output.value())) {
                String problem = found.equals(Fingerprint.NONE) ? "is missing" : "differs from a fresh build";
                stale.put(output.path(), "the output " + problem);
                BuildFiles.move(
                        ResultSink.staged(staging, output), ResultSink.staged(staging.resolveSibling(FRESH), output));
            }
        }
        return true;
    }

    @Override
    public FolderOverlay overlay(Path staging) {
        return new FolderOverlay(FileNames.absolute(folders.out()), staging.resolve(FRESH));
    }

    @Override
    public void dispose(ObsoleteOutputs obsolete, ReceiptStore cache) {
        stale.forEach((path, problem) ->
                job.diagnostics().add(Rule.OUTPUT_STALE, Location.of(folders.resolve(path)), problem, REMEDY));
        for (String path : obsolete.files()) {
            Location where = Location.of(folders.resolve(path));
            job.diagnostics().add(Rule.OUTPUT_STALE, where, "no step writes this file any more", "Remove it.");
        }
    }
}
