package dev.kiln.cli.build;

import dev.kiln.cli.batch.Fingerprint;
import dev.kiln.cli.batch.Job;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Puts results in place, so that a build may be stopped at any moment and leave only whole files that it knows of. */
final class OutputFolder implements Destination {
    private final Layout layout;
    private final Job job;

    OutputFolder(Layout layout, Job job) {
        this.layout = layout;
        this.job = job;
    }

    @Override
    public void during(Consumer<Path> work) {
        Path staging = layout.out().resolve(Cache.FOLDER).resolve("staging");
        BuildLock.holding(layout.out(), () -> job.note("Waiting for another build in " + layout.out()), () -> {
            Disk.deleteTree(staging);
            try {
                work.accept(staging);
            } finally {
                Disk.deleteTree(staging);
            }
        });
    }

    @Override
    public boolean accept(Receipt receipt, Path staging, Cache cache, Diagnostics faults) {
        if (receipt.succeeded() || !receipt.outputs().isEmpty()) {
            cache.store(receipt);
        }
        for (Fact output : receipt.outputs()) {
            Path target = layout.resolve(output.path());
            // A file with the right bytes keeps its date, so that what watches it is left in peace.
            if (!Fingerprint.of(target).equals(output.value())) {
                Disk.move(Destination.staged(staging, output), target);
            }
        }
        return true;
    }

    @Override
    public void dispose(Leftovers leftovers, Cache cache) {
        for (String path : leftovers.files()) {
            Path file = layout.resolve(path);
            Disk.deleteWithFolders(FileNames.absolute(file), FileNames.absolute(layout.out()));
            job.note("Removed " + file);
        }
        cache.discard(leftovers.receipts());
    }
}
