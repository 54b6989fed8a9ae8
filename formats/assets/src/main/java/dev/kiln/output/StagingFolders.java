package dev.kiln.output;

import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** The folders that one command writes to, with the files that it has staged there. Safe to share between threads. */
final class StagingFolders {
    /** File locks keep processes apart, but not the threads of one. */
    private static final Object COMMITTING = new Object();

    /** A lock is an open file, of which a process may have as few as 1,024. */
    private static final int MOST_LOCKS = 512;

    private final Map<Path, Path> realPaths = new HashMap<>();
    private final NavigableMap<Path, FolderLock> locks = new TreeMap<>();

    /** Where each folder's files are staged: in itself, or past {@link #MOST_LOCKS} in a locked one of its disk. */
    private final Map<Path, Path> stagedIn = new HashMap<>();

    private final Map<Path, OutputRecord> records = new HashMap<>();
    private final Set<Path> made = new TreeSet<>(Comparator.reverseOrder());
    private final List<Path> staged = new ArrayList<>();

    /** Makes a file's folder ready, and returns the file's path with the links above it followed. */
    synchronized Path enter(Path file) {
        Path absolute = FileNames.absolute(file);
        Path folder = realPaths.computeIfAbsent(FileNames.folder(absolute), FileNames::real);
        if (!stagedIn.containsKey(folder)) {
            for (Path above = folder; above != null && Files.notExists(above); above = above.getParent()) {
                made.add(above);
            }
            try {
                if (locks.size() >= MOST_LOCKS
                        && Files.getFileStore(Files.createDirectories(folder))
                                .equals(Files.getFileStore(locks.firstKey()))) {
                    stagedIn.put(folder, locks.firstKey());
                } else {
                    locks.put(folder, FolderLock.enter(folder));
                    stagedIn.put(folder, folder);
                }
            } catch (IOException e) {
                throw Outputs.cannotWrite(file, e);
            }
        }
        return folder.resolve(FileNames.name(absolute));
    }

    synchronized boolean ignoresCase(Path folder) {
        return Objects.requireNonNull(locks.get(stagedIn.get(folder))).ignoresCase();
    }

    synchronized Path newFile(Path folder) {
        Path file = Outputs.stagingIn(Objects.requireNonNull(stagedIn.get(folder)));
        staged.add(file);
        return file;
    }

    /** As it was when first asked for since the last commit. */
    synchronized OutputRecord recordOf(Path folder) {
        return records.computeIfAbsent(folder, OutputRecord::new);
    }

    synchronized List<Path> commit(List<OutputChange> changes, OutputPolicy policy) {
        records.clear();
        synchronized (COMMITTING) {
            List<FileLock> held = locks.values().stream()
                    .map(FolderLock::lockForCommit)
                    .filter(Objects::nonNull)
                    .toList();
            try {
                return new OutputCommit(changes, policy).apply();
            } finally {
                held.forEach(StagingFolders::release);
            }
        }
    }

    private static void release(FileLock lock) {
        try {
            lock.release();
        } catch (IOException e) {
            // Closing the file frees it.
        }
    }

    /** Removes what is still staged, and the folders that were made for nothing. */
    synchronized void close() {
        staged.forEach(Outputs::deleteIfPossible);
        staged.clear();
        locks.values().forEach(FolderLock::leave);
        locks.clear();
        stagedIn.clear();
        made.stream().filter(Files::isDirectory).forEach(Outputs::deleteIfPossible);
        made.clear();
    }
}
