package dev.kiln.output;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.output.OutputChange.Kind;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The one way to write to disk. A job's files appear whole or not at all: each is written beside its place under a
 * hidden name, and {@link #commit} renames them if {@link OutputCommit}'s rule lets it. Closing without a commit leaves
 * nothing behind. Safe to share between threads. A failure to write is an {@link UncheckedIOException}; a clash with
 * an input, another output or someone else's file is an {@link AssetException}.
 */
@Internal
public final class Outputs implements AutoCloseable {
    /** The ending of a file that is not committed yet. */
    public static final String STAGING_SUFFIX = ".kiln-tmp";

    /** Writes one file's content, for output too large to hold in memory. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final @Nullable Outputs parent;
    private final OutputPolicy policy;
    private final StagingFolders folders;
    private final Consumer<Path> onCommit;
    private final List<OutputChange> own = new ArrayList<>();
    private final List<OutputChange> ofItems = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final Set<Path> editable = new HashSet<>();
    private @Nullable OutputOwner command;
    private @Nullable OutputOwner owner;

    /**
     * Starts with nothing staged. Until {@link #belongTo} is called, no record is kept of the files.
     *
     * @param inputs no file that it has read is ever replaced
     * @param onCommit told the absolute path of each file once it is in place
     */
    public Outputs(Inputs inputs, Consumer<Path> onCommit) {
        this(null, new OutputPolicy(inputs), new StagingFolders(), onCommit);
    }

    private Outputs(@Nullable Outputs parent, OutputPolicy policy, StagingFolders folders, Consumer<Path> onCommit) {
        this.parent = parent;
        this.policy = policy;
        this.folders = folders;
        this.onCommit = onCommit;
    }

    /** For the item of a batch that is made from {@code source}. Its commit only hands its files over to these. */
    public synchronized Outputs forItem(Path source) {
        Outputs item = new Outputs(this, policy, folders, onCommit);
        item.belongTo(command == null ? null : new OutputOwner(command.name(), List.of(source)));
        return item;
    }

    public OutputPolicy policy() {
        return policy;
    }

    /** Says what the files from now on are written for. With null they are the user's, and no record is kept. */
    public synchronized void belongTo(@Nullable OutputOwner result) {
        command = result;
        owner = result;
    }

    /** Names the result of the files from now on, where one command and source can give several in a folder. */
    public synchronized void nameResult(String name) {
        owner = command == null ? null : command.named(name);
    }

    public void write(Path file, byte[] bytes) {
        stage(Kind.FIXED_NAME, file, out -> out.write(bytes));
    }

    public void write(Path file, String text) {
        write(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public void write(Path file, Content content) {
        stage(Kind.FIXED_NAME, file, content);
    }

    /** For a name from {@link FreeNames}. The commit may throw a {@link NameTakenException}. */
    public void writeChosen(Path file, byte[] bytes) {
        stage(Kind.CHOSEN_NAME, file, out -> out.write(bytes));
    }

    /** For a file that people are meant to edit. One that they have edited is kept, and is no conflict. */
    public void writeEditable(Path file, byte[] bytes) {
        stage(Kind.EDITABLE, file, out -> out.write(bytes));
        synchronized (this) {
            editable.add(FileNames.absolute(file));
        }
    }

    /** Whether this absolute path was given to {@link #writeEditable}. */
    public synchronized boolean isEditable(Path file) {
        return editable.contains(file);
    }

    /** The files directly in a folder that earlier runs wrote for this result. */
    public synchronized List<Path> earlierFiles(Path folder) {
        Path real = FileNames.real(folder);
        return owner == null
                ? List.of()
                : folders.recordOf(real)
                        .readOf(owner, real)
                        .map(entry -> folder.resolve(entry.file()))
                        .distinct()
                        .toList();
    }

    /** Has the commit remove a file, if it is an unchanged one of this result alone that is not written again. */
    public synchronized void delete(Path file) {
        if (Files.isDirectory(FileNames.folder(FileNames.absolute(file)))) {
            own.add(new OutputChange(Kind.REMOVAL, file, folders.enter(file), null, Fingerprint.NONE, owner));
        }
    }

    private void stage(Kind kind, Path file, Content content) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            String what = Files.isDirectory(file) ? "a folder" : "a device or a pipe";
            throw cannotWrite(file, new IOException(what + " has that name"));
        }
        Path target = folders.enter(file);
        Path folder = FileNames.folder(target);
        String name = target.toString();
        synchronized (this) {
            if (!names.add(folders.ignoresCase(folder) ? name.toLowerCase(Locale.ROOT) : name)) {
                throw sameName(file);
            }
        }
        Path staged = folders.newFile(folder);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(staged))) {
            content.writeTo(out);
        } catch (IOException e) {
            throw cannotWrite(file, e);
        }
        String fingerprint = Fingerprint.ofOutput(staged);
        synchronized (this) {
            own.add(new OutputChange(kind, file, target, staged, fingerprint, owner));
        }
    }

    /** Puts all files in place, or none if one is refused. Returns the editable files that were kept instead. */
    public List<Path> commit() {
        return commit(true);
    }

    /** As {@link #commit}, but only with what items have handed over. */
    public List<Path> commitItems() {
        return commit(false);
    }

    private synchronized List<Path> commit(boolean withOwn) {
        List<OutputChange> changes = new ArrayList<>(ofItems);
        ofItems.clear();
        if (withOwn) {
            changes.addAll(own);
            own.clear();
            names.clear();
        }
        if (parent != null) {
            parent.takeOver(changes);
            return List.of();
        }
        List<Path> kept = changes.isEmpty() ? List.of() : folders.commit(changes, policy);
        changes.stream()
                .filter(change -> change.staged() != null)
                .forEach(change -> onCommit.accept(FileNames.absolute(change.file())));
        return kept;
    }

    private synchronized void takeOver(Collection<OutputChange> changes) {
        ofItems.addAll(changes);
    }

    /** An item's files that were not handed over go when the batch is closed. */
    @Override
    public void close() {
        if (parent == null) {
            folders.close();
        }
    }

    static Path stagingIn(Path folder) {
        return folder.resolve("." + UUID.randomUUID() + STAGING_SUFFIX);
    }

    static void deleteIfPossible(Path path) {
        try {
            Files.deleteIfExists(path);
        } catch (IOException e) {
            // A folder that another job has filled stays, and a failed clean-up must not hide the first failure.
        }
    }

    static AssetException sameName(Path file) {
        return conflict(file, "two outputs have this name", "Rename one of their sources.");
    }

    static AssetException conflict(Path file, String problem, String remedy) {
        return new AssetException(Rule.OUTPUT_CONFLICT, Location.of(file), problem, remedy);
    }

    static UncheckedIOException cannotWrite(Path file, IOException cause) {
        return new UncheckedIOException("cannot write " + file + ": " + FileBytes.reason(cause), cause);
    }
}
