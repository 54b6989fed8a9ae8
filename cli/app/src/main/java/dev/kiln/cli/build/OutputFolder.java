package dev.kiln.cli.build;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.pipeline.job.Job;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Puts results in place, so that a build may be stopped at any moment and leave only whole files that it knows of. The
 * receipts tell which files are the project's. Later steps read earlier ones' outputs from here, so a conflict may show
 * only after files were placed; those are then put back.
 */
final class OutputFolder implements ResultSink {
    private final ProjectPaths folders;
    private final Job job;
    private final Deque<Runnable> undo = new ArrayDeque<>();
    private final List<Path> kept = new ArrayList<>();
    private final Path backups;
    private boolean conflicted;

    OutputFolder(ProjectPaths folders, Job job) {
        this.folders = folders;
        this.job = job;
        this.backups =
                folders.out().resolve(ReceiptStore.FOLDER).resolve("staging").resolve("replaced");
    }

    @Override
    public void during(Consumer<Path> work) {
        Path staging = FileNames.folder(backups);
        BuildLock.holding(folders.out(), () -> job.note("Waiting for another build in " + folders.out()), () -> {
            BuildFiles.deleteTree(staging);
            try {
                work.accept(staging);
            } finally {
                if (conflicted) {
                    undo.forEach(Runnable::run);
                }
                BuildFiles.deleteTree(staging);
            }
        });
    }

    @Override
    public synchronized boolean accept(TaskRecord receipt, Path staging, ReceiptStore cache, Diagnostics faults) {
        List<PathState> toPlace = new ArrayList<>();
        Map<Path, String> conflicts = new LinkedHashMap<>();
        for (PathState output : receipt.outputs()) {
            Path target = folders.resolve(output.path());
            String found = Fingerprint.ofOutput(target);
            if (found.equals(output.value())) {
                // It keeps its date, so that file watchers see no change.
                continue;
            }
            if (!Files.exists(target, LinkOption.NOFOLLOW_LINKS)
                    || job.outputs().policy().overwrites()
                    || cache.wrote(output.path(), found) && !Files.isSymbolicLink(target)) {
                toPlace.add(output);
            } else if (output.kind() == PathState.Kind.WROTE_EDITABLE) {
                kept.add(target);
            } else {
                conflicts.put(target, "it is not as a build of this project left it");
            }
        }
        if (!conflicts.isEmpty()) {
            faults.add(job.outputs().policy().inTheWay(conflicts));
            conflicted = true;
            return false;
        }
        if (undo.isEmpty()) {
            undo.push(cache::revert);
        }
        if (receipt.succeeded() || !receipt.outputs().isEmpty()) {
            cache.store(receipt);
        }
        // An editable file that a killed build left old would pass for edited, so those go first.
        toPlace.sort(Comparator.comparing(PathState::kind).reversed());
        toPlace.forEach(output -> place(ResultSink.staged(staging, output), folders.resolve(output.path())));
        return true;
    }

    private void place(Path staged, Path target) {
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS) && !Files.isDirectory(target)) {
            Path backup = backups.resolve(String.valueOf(undo.size()));
            BuildFiles.keepAs(target, backup);
            BuildFiles.move(staged, target);
            undo.push(() -> BuildFiles.move(backup, target));
        } else {
            BuildFiles.move(staged, target);
            undo.push(
                    () -> BuildFiles.deleteWithFolders(FileNames.absolute(target), FileNames.absolute(folders.out())));
        }
    }

    @Override
    public synchronized void dispose(ObsoleteOutputs obsolete, ReceiptStore cache) {
        if (conflicted) {
            return;
        }
        kept.stream().sorted().forEach(job::noteKept);
        for (String path : obsolete.files()) {
            Path file = folders.resolve(path);
            BuildFiles.deleteWithFolders(FileNames.absolute(file), FileNames.absolute(folders.out()));
            job.note("Removed " + file);
        }
        cache.discard(obsolete.receipts());
    }
}
