package dev.kiln.cli.build;

import dev.kiln.io.FileNames;
import dev.kiln.io.Fingerprint;
import dev.kiln.io.Inputs;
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
record Leftovers(List<Receipt> receipts, SortedSet<String> files) {
    /**
     * Compares the cache with this build.
     *
     * @param current the receipt of each task that this build ran or found current
     * @param complete whether those are all the project's tasks. If not, a receipt of another task is kept unless its
     *     source is gone
     */
    static Leftovers find(Cache cache, Collection<Receipt> current, boolean complete, Layout layout) {
        Set<Receipt> inUse = Collections.newSetFromMap(new IdentityHashMap<>());
        inUse.addAll(current);
        List<Receipt> others = new ArrayList<>(cache.receipts());
        others.removeIf(inUse::contains);
        if (others.isEmpty()) {
            return new Leftovers(List.of(), new TreeSet<>());
        }
        Set<String> done =
                current.stream().filter(Receipt::succeeded).map(Receipt::task).collect(Collectors.toSet());
        List<Receipt> dead = new ArrayList<>();
        Set<String> kept = new HashSet<>();
        for (Receipt receipt : others) {
            if (complete || done.contains(receipt.task()) || !Files.exists(layout.resolve(receipt.source()))) {
                dead.add(receipt);
            } else {
                receipt.outputs().forEach(output -> kept.add(output.path()));
            }
        }
        current.forEach(receipt -> receipt.outputs().forEach(output -> kept.add(output.path())));

        SortedSet<String> files = new TreeSet<>();
        for (Receipt receipt : dead) {
            for (Fact output : receipt.outputs()) {
                if (!kept.contains(output.path()) && isUntouched(output, layout)) {
                    files.add(output.path());
                }
            }
        }
        return new Leftovers(dead, files);
    }

    /** With no receipts to go by: the files that no task writes, of the kinds that some task does. */
    static Leftovers guess(Set<String> outputs, Layout layout) {
        Set<String> kinds = outputs.stream()
                .map(path -> FileNames.extension(layout.resolve(path)))
                .collect(Collectors.toSet());
        SortedSet<String> files = new TreeSet<>();
        for (Path file : outputs.isEmpty() ? List.<Path>of() : new Inputs().walk(layout.out())) {
            if (kinds.contains(FileNames.extension(file)) && !outputs.contains(layout.portable(file))) {
                files.add(layout.portable(file));
            }
        }
        return new Leftovers(List.of(), files);
    }

    private static boolean isUntouched(Fact output, Layout layout) {
        Path file = layout.resolve(output.path());
        return Layout.isOutput(layout.portable(file))
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                && FileNames.real(file).startsWith(FileNames.real(layout.out()))
                && Fingerprint.ofOutput(file).equals(output.value());
    }
}
