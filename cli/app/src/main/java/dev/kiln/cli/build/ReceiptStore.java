package dev.kiln.cli.build;

import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The receipts in an output folder. Each is a file named by its own fingerprint, so a damaged one is known, and the
 * caches of several shards merge by copying them together.
 */
final class ReceiptStore {
    static final String FOLDER = ".kiln-cache";
    private static final String SUFFIX = ".receipt";

    private final Path folder;
    private final Map<String, List<TaskRecord>> byTask = new HashMap<>();
    private final IdentityHashMap<TaskRecord, Path> files = new IdentityHashMap<>();
    private final List<Path> damaged = new ArrayList<>();
    private final Set<Path> stored = ConcurrentHashMap.newKeySet();
    private final Set<String> storedOutputs = ConcurrentHashMap.newKeySet();
    private final Set<Path> added = ConcurrentHashMap.newKeySet();
    private final Set<List<String>> outputs = new HashSet<>();
    private final Map<String, Boolean> isOtherProject = new HashMap<>();

    /** Reads what is there, apart from the receipts of other projects that share the folder. Writes nothing. */
    ReceiptStore(Path out, Path project) {
        folder = out.resolve(FOLDER);
        String[] names =
                Objects.requireNonNullElse(folder.toAbsolutePath().toFile().list(), new String[0]);
        Arrays.sort(names);
        for (String name : names) {
            if (name.endsWith(SUFFIX) || name.endsWith(Outputs.STAGING_SUFFIX)) {
                load(folder.resolve(name), name, project);
            }
        }
    }

    private void load(Path file, String name, Path project) {
        String text = textOf(file);
        Optional<TaskRecord> receipt =
                name.equals(Fingerprint.of(text) + SUFFIX) ? TaskRecord.parse(text) : Optional.empty();
        if (receipt.isEmpty()) {
            damaged.add(file);
            return;
        }
        for (PathState state : receipt.get().states()) {
            if (state.kind() == PathState.Kind.PROJECT
                    && isOtherProject.computeIfAbsent(state.path(), path -> isOther(path, project))) {
                return;
            }
        }
        receipt.get().outputs().forEach(output -> outputs.add(List.of(output.path(), output.value())));
        files.put(receipt.get(), file);
        byTask.computeIfAbsent(receipt.get().task(), task -> new ArrayList<>()).add(receipt.get());
    }

    /** A project file that is no longer there is taken to have moved. */
    private boolean isOther(String path, Path project) {
        Path file = FileNames.real(FileNames.folder(folder)).resolve(path).normalize();
        return Files.exists(file) && !FileNames.real(file).equals(FileNames.real(project));
    }

    /** Whether an earlier build of this project wrote a file of this portable path and fingerprint. */
    boolean wrote(String path, String fingerprint) {
        return outputs.contains(List.of(path, fingerprint));
    }

    /** Whether this build has stored a receipt with an output of this portable path. */
    boolean hasStored(String path) {
        return storedOutputs.contains(path);
    }

    /** Git may have changed the line ends. */
    private static String textOf(Path file) {
        try {
            return Files.readString(file).replace("\r\n", "\n");
        } catch (IOException e) {
            return "";
        }
    }

    /** The receipts that were there at the start. */
    List<TaskRecord> receipts() {
        return byTask.values().stream().flatMap(List::stream).toList();
    }

    List<TaskRecord> receiptsOf(Task task) {
        return byTask.getOrDefault(task.identity(), List.of());
    }

    /** Safe to call from several threads. */
    void store(TaskRecord receipt) {
        String text = receipt.text();
        Path file = folder.resolve(Fingerprint.of(text) + SUFFIX);
        if (Files.notExists(file)) {
            added.add(file);
        }
        try {
            // It need not appear whole, since its name tells whether it is.
            if (!textOf(file).equals(text)) {
                Files.deleteIfExists(file);
                Files.writeString(file, text);
            }
        } catch (IOException e) {
            throw BuildFiles.failure("write", file, e);
        }
        stored.add(file);
        receipt.outputs().forEach(output -> storedOutputs.add(output.path()));
    }

    /** Removes the receipts that this build has added. */
    void revert() {
        added.forEach(BuildFiles::delete);
    }

    /** Removes these of the {@link #receipts}, unless this build has stored the same again, and all damaged ones. */
    void discard(Collection<TaskRecord> receipts) {
        List<Path> unwanted = new ArrayList<>(damaged);
        receipts.forEach(receipt -> unwanted.add(files.get(receipt)));
        unwanted.stream().filter(file -> !stored.contains(file)).forEach(BuildFiles::delete);
    }
}
