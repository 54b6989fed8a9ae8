package dev.kiln.cli.build;

import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What earlier builds left that this one has no use for. A file counts only if a receipt shows that Kiln wrote it and
 * it still has those bytes.
 *
 * @param files portable paths
 */
record ObsoleteOutputs(List<TaskRecord> receipts, SortedSet<String> files) {
    /**
     * Compares the cache with this build.
     *
     * @param current the receipt of each task that this build ran or found current
     * @param complete whether those are all the project's tasks. If not, a receipt of another task is kept unless its
     *     source is gone
     */
    static ObsoleteOutputs find(
            ReceiptStore cache, Collection<TaskRecord> current, boolean complete, ProjectPaths folders) {
        Set<TaskRecord> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
        inUse.addAll(current);
        List<TaskRecord> others = new ArrayList<>(cache.receipts());
        others.removeIf(inUse::contains);

        Set<String> done = current.stream()
                .filter(TaskRecord::succeeded)
                .map(TaskRecord::task)
                .collect(Collectors.toSet());
        List<TaskRecord> obsolete = new ArrayList<>();
        Set<String> kept = new HashSet<>();
        for (TaskRecord receipt : others) {
            if (complete || done.contains(receipt.task()) || !Files.exists(folders.resolve(receipt.source()))) {
                obsolete.add(receipt);
            } else {
                receipt.outputs().forEach(output -> kept.add(output.path()));
            }
        }
        current.forEach(receipt -> receipt.outputs().forEach(output -> kept.add(output.path())));

        SortedSet<String> files = new TreeSet<>();
        for (TaskRecord receipt : obsolete) {
            for (PathState output : receipt.outputs()) {
                if (!kept.contains(output.path()) && isUntouched(output, folders)) {
                    files.add(output.path());
                }
            }
        }
        return new ObsoleteOutputs(obsolete, files);
    }

    /** With no receipts to go by: the files that no task writes, of the kinds that some task does. */
    static ObsoleteOutputs guess(Set<String> outputs, ProjectPaths folders) {
        Set<String> kinds = outputs.stream()
                .map(path -> FileNames.extension(folders.resolve(path)))
                .collect(Collectors.toSet());
        SortedSet<String> files = new TreeSet<>();
        for (Path file : outputs.isEmpty() ? List.<Path>of() : new Inputs().walk(folders.out())) {
            if (kinds.contains(FileNames.extension(file)) && !outputs.contains(folders.portable(file))) {
                files.add(folders.portable(file));
            }
        }
        return new ObsoleteOutputs(List.of(), files);
    }

    private static boolean isUntouched(PathState output, ProjectPaths folders) {
        Path file = folders.resolve(output.path());
        return ProjectPaths.isOutput(folders.portable(file))
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && FileNames.real(file).startsWith(FileNames.real(folders.out()))
                && Fingerprint.ofOutput(file).equals(output.value());
    }
}
