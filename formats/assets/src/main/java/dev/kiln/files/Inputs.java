package dev.kiln.files;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one way to read from disk. It notes all that a job looked at, which is what the job's result depends on and
 * what its outputs must not replace. Safe to share between threads. Failures are {@link AssetException}s.
 */
@Internal
public final class Inputs {
    private final @Nullable Inputs parent;
    private final Predicate<Path> shown;
    private final @Nullable FolderOverlay overlay;
    private final Set<Path> filesRead = ConcurrentHashMap.newKeySet();
    private final Set<Path> pathsProbed = ConcurrentHashMap.newKeySet();
    private final Set<Path> foldersListed = ConcurrentHashMap.newKeySet();

    /** The files read, with links followed. They are looked up only once an output is about to replace a file. */
    private final Set<Path> realFilesRead = new HashSet<>();

    private final Queue<Path> unresolved = new ConcurrentLinkedQueue<>();

    /** By the manifest's absolute path, shared with the children. */
    private final Map<Path, ReleaseManifest> releases;

    /** See {@link #onceForRun}. Shared with the children too. */
    private final Map<List<Object>, Object> indexes;

    private final Set<Inputs> dependedOn = ConcurrentHashMap.newKeySet();

    /** Not shared, so that each job notes what its own answers depend on. */
    private final Map<Path, List<ReleaseManifest>> releasesByFolder = new ConcurrentHashMap<>();

    public Inputs() {
        this(path -> true);
    }

    /** To {@link #list} and {@link #isFile}, an absolute path that is not {@code shown} does not exist. */
    public Inputs(Predicate<Path> shown) {
        this(shown, null);
    }

    /** Reads through an overlay, if there is one. Notes and faults still have the paths that were asked for. */
    public Inputs(Predicate<Path> shown, @Nullable FolderOverlay overlay) {
        this(null, shown, overlay, new ConcurrentHashMap<>());
    }

    private Inputs(
            @Nullable Inputs parent,
            Predicate<Path> shown,
            @Nullable FolderOverlay overlay,
            Map<List<Object>, Object> indexes) {
        this.indexes = indexes;
        this.overlay = overlay;
        this.parent = parent;
        this.shown = shown;
        this.releases = parent == null ? new ConcurrentHashMap<>() : parent.releases;
    }

    /** For one job of a batch: it has notes of its own, and passes them on to this one too. */
    public Inputs child() {
        return new Inputs(this, shown, overlay, indexes);
    }

    /** For another job of the same run, whose notes are its own alone. */
    public Inputs sibling() {
        return new Inputs(null, shown, overlay, indexes);
    }

    /**
     * What is costly to work out from a path, such as the index of a project, and is the same for every job of a run.
     * The work gets inputs of its own, so each caller must note what it relies on, perhaps with {@link #dependOn}.
     */
    public <T> T onceForRun(Class<T> type, Path path, Function<Inputs, T> work) {
        return type.cast(
                indexes.computeIfAbsent(List.of(type, path), unused -> work.apply(new Inputs(shown, overlay))));
    }

    /** Notes all that other inputs looked at. They must be done with. */
    public void dependOn(Inputs others) {
        if (dependedOn.add(others)) {
            others.filesRead.forEach(this::noteRead);
            others.pathsProbed.forEach(path -> note(path, inputs -> inputs.pathsProbed));
            others.foldersListed.forEach(folder -> note(folder, inputs -> inputs.foldersListed));
        }
    }

    private Path actual(Path path) {
        return overlay == null ? path : overlay.actual(path);
    }

    public Source read(Path file) {
        noteRead(file);
        return FileBytes.read(file, actual(file));
    }

    /** At most the first {@code length} bytes, to tell a file's kind or an image's size cheaply. */
    public Source readHead(Path file, int length) {
        noteRead(file);
        return FileBytes.readHead(file, actual(file), length);
    }

    /** In bytes. The file counts as read, since the result depends on its content. */
    public long size(Path file) {
        noteRead(file);
        try {
            return Files.size(actual(file));
        } catch (IOException e) {
            throw FileBytes.unreadable(file, FileBytes.reason(e));
        }
    }

    public boolean isFile(Path path) {
        note(path, inputs -> inputs.pathsProbed);
        return Files.isRegularFile(actual(path)) && shown.test(FileNames.absolute(path));
    }

    /**
     * Where the file is that an asset knows by this path: there, or under the same name in another Unicode form, or
     * where the {@code version.json} of a Laya release puts it. If it is nowhere, the path as given.
     */
    public Path locate(Path wanted) {
        return new FileLocator(this).locate(wanted);
    }

    /** The path that a file of a Laya release had before it was renamed; for any other file, its own. */
    public Path beforeRelease(Path file) {
        return new FileLocator(this).beforeRelease(file);
    }

    List<ReleaseManifest> releasesIn(Path folder) {
        return releasesByFolder.computeIfAbsent(
                FileNames.absolute(folder),
                unused -> ReleaseManifest.manifestsIn(folder, this).stream()
                        .map(this::release)
                        .toList());
    }

    private ReleaseManifest release(Path manifest) {
        noteRead(manifest);
        return releases.computeIfAbsent(FileNames.absolute(manifest), unused -> new ReleaseManifest(manifest, this));
    }

    public boolean isFolder(Path path) {
        note(path, inputs -> inputs.pathsProbed);
        return Files.isDirectory(actual(path));
    }

    /** The files and folders directly in a folder, sorted by name, without hidden ones (names starting with a dot). */
    public List<Path> list(Path folder) {
        note(folder, inputs -> inputs.foldersListed);
        try (Stream<Path> entries = overlay == null ? Files.list(folder) : overlay.list(folder)) {
            return entries.filter(entry -> !FileNames.name(entry).startsWith("."))
                    .filter(entry -> shown.test(FileNames.absolute(entry)))
                    .sorted(Comparator.comparing(FileNames::name))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw FileBytes.unreadable(folder, FileBytes.reason(e));
        }
    }

    /** As {@link #list}; empty if there is no such folder or it cannot be read. */
    public List<Path> listIfReadable(Path folder) {
        return isFolder(folder) ? new Diagnostics().attempt(() -> list(folder)).orElse(List.of()) : List.of();
    }

    /** The files at any depth, in the order of {@link #list}. Links are followed, but never round a cycle. */
    public List<Path> walk(Path folder) {
        List<Path> files = new ArrayList<>();
        walk(folder, new HashSet<>(), files);
        return files;
    }

    private void walk(Path folder, Set<Path> ancestors, List<Path> files) {
        Path real = realPath(actual(folder));
        if (!ancestors.add(real)) {
            return;
        }
        for (Path entry : list(folder)) {
            if (Files.isRegularFile(actual(entry))) {
                files.add(entry);
            } else if (Files.isDirectory(actual(entry))) {
                walk(entry, ancestors, files);
            }
        }
        ancestors.remove(real);
    }

    /** Absolute paths of the files whose content was asked for. */
    public Set<Path> filesRead() {
        return Collections.unmodifiableSet(filesRead);
    }

    /** Whether the file at this absolute path was read, by this name or through a link to it or to a folder above. */
    public synchronized boolean hasRead(Path file) {
        if (filesRead.contains(file)) {
            return true;
        }
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        for (Path read = unresolved.poll(); read != null; read = unresolved.poll()) {
            realFilesRead.add(realPath(read));
        }
        return realFilesRead.contains(realPath(file));
    }

    /** With links followed; as given if it does not exist. */
    private static Path realPath(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException e) {
            return file;
        }
    }

    /** Absolute paths of which only the presence mattered. */
    public Set<Path> pathsProbed() {
        return Collections.unmodifiableSet(pathsProbed);
    }

    /** Absolute paths of the folders whose entries mattered. */
    public Set<Path> foldersListed() {
        return Collections.unmodifiableSet(foldersListed);
    }

    private void noteRead(Path file) {
        Path absolute = FileNames.absolute(file);
        for (Inputs inputs = this; inputs != null; inputs = inputs.parent) {
            if (inputs.filesRead.add(absolute)) {
                inputs.unresolved.add(absolute);
            }
        }
    }

    private void note(Path path, Function<Inputs, Set<Path>> notes) {
        Path absolute = FileNames.absolute(path);
        for (Inputs inputs = this; inputs != null; inputs = inputs.parent) {
            notes.apply(inputs).add(absolute);
        }
    }
}
