package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;

/**
 * The files of one job, which appear whole or not at all: each is written beside its place under a hidden name, and
 * {@link #commit} renames them. Closing without a commit leaves nothing behind. Safe to share between threads.
 * A failure to write is an {@link UncheckedIOException}; a clash with an input or another output is an
 * {@link AssetException}.
 */
@Internal
public final class Outputs implements AutoCloseable {
    /** The ending of a file that is not committed yet. */
    public static final String STAGING_SUFFIX = ".kiln-tmp";

    /** Writes one file's content, for output too large to hold in memory. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final Inputs inputs;
    private final Consumer<Path> onCommit;
    private final Map<Path, Path> stagedByTarget = new TreeMap<>();
    private final Set<Path> obsolete = new TreeSet<>();
    private final Deque<Path> foldersMade = new ArrayDeque<>();

    /**
     * Starts with nothing staged.
     *
     * @param inputs no file that it has read is ever replaced
     * @param onCommit told the absolute path of each file once it is in place
     */
    public Outputs(Inputs inputs, Consumer<Path> onCommit) {
        this.inputs = inputs;
        this.onCommit = onCommit;
    }

    public void write(Path file, byte[] bytes) {
        write(file, out -> out.write(bytes));
    }

    public void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public void write(Path file, Content content) {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(stage(file)))) {
            content.writeTo(out);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
    }

    /** Has the commit remove a file that an earlier run wrote and this one does not, unless it was read. */
    public synchronized void delete(Path file) {
        obsolete.add(FileNames.absolute(file));
    }

    private synchronized Path stage(Path file) throws IOException {
        Path target = FileNames.absolute(file);
        if (stagedByTarget.containsKey(target)) {
            throw conflict(file, "two outputs have this name", "Rename one of their sources.");
        }
        if (Files.isDirectory(target)) {
            throw new IOException("a folder has that name");
        }
        makeFolder(FileNames.folder(target));
        Path staged = target.resolveSibling("." + UUID.randomUUID() + STAGING_SUFFIX);
        stagedByTarget.put(target, staged);
        return staged;
    }

    private void makeFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            makeFolder(FileNames.folder(folder));
            Files.createDirectories(folder);
            foldersMade.push(folder);
        }
    }

    public synchronized void commit() {
        stagedByTarget.keySet().forEach(this::requireNotAnInput);
        for (Map.Entry<Path, Path> file : stagedByTarget.entrySet()) {
            try {
                Files.move(file.getValue(), file.getKey(), StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw cannotWrite(file.getKey(), e);
            }
            onCommit.accept(file.getKey());
        }
        obsolete.removeAll(stagedByTarget.keySet());
        obsolete.removeIf(inputs::hasRead);
        obsolete.forEach(Outputs::deleteIfPossible);
        obsolete.clear();
        stagedByTarget.clear();
        foldersMade.clear();
    }

    private void requireNotAnInput(Path target) {
        if (inputs.hasRead(target)) {
            throw conflict(target, "the output would replace this input", "Choose another output path.");
        }
    }

    @Override
    public synchronized void close() {
        stagedByTarget.values().forEach(Outputs::deleteIfPossible);
        stagedByTarget.clear();
        foldersMade.forEach(Outputs::deleteIfPossible);
        foldersMade.clear();
    }

    private static void deleteIfPossible(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // A folder that another job has filled stays, and a failed clean-up must not hide the first failure.
        }
    }

    private static AssetException conflict(Path file, String problem, String remedy) {
        return new AssetException(Rule.OUTPUT_CONFLICT, Location.of(file), problem, remedy);
    }

    private static UncheckedIOException cannotWrite(Path file, IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + Inputs.reason(cause), cause);
    }
}
