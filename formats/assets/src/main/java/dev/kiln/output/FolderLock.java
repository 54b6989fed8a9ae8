package dev.kiln.output;

import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets processes share an output folder, through locks on a hidden file that the system frees when a process ends in
 * any way. All who have files staged there share the lock on byte 0. The last to leave removes the file, and whatever
 * killed runs left staged. Byte 1 is locked by the one that commits. Where there are no locks, or the file is
 * another user's, a run goes on without either service.
 */
final class FolderLock {
    private static final String FILE_NAME = ".kiln-lock";
    private static final int PRESENT = 0;
    private static final int COMMITTING = 1;
    private static final int MOST_TRIES = 100;

    /** Locks belong to a process, so its jobs share one for each folder. */
    private static final Map<Path, FolderLock> HELD = new HashMap<>();

    private final Path folder;
    private final @Nullable FileChannel channel;
    private final @Nullable FileLock presence;
    private int users;

    private FolderLock(Path folder, @Nullable FileChannel channel) {
        this.folder = folder;
        this.channel = channel;
        this.presence = lock(PRESENT, true);
    }

    /** Takes a real path, and makes the folder if need be. Call {@link #leave} once for each call. */
    static FolderLock enter(Path folder) throws IOException {
        synchronized (HELD) {
            FolderLock lock = HELD.get(folder);
            for (int tries = 1; lock == null; tries++) {
                try {
                    lock = open(folder);
                } catch (IOException e) {
                    // Another run may just be removing the lock file, or the folder that it left empty.
                    if (tries >= MOST_TRIES) {
                        if (!Files.exists(folder.resolve(FILE_NAME), LinkOption.NOFOLLOW_LINKS)) {
                            throw e;
                        }
                        lock = new FolderLock(folder, null);
                    }
                }
            }
            HELD.put(folder, lock);
            lock.users++;
            return lock;
        }
    }

    /** Null if the file was removed while this process waited for it. */
    private static @Nullable FolderLock open(Path folder) throws IOException {
        Files.createDirectories(folder);
        Path file = folder.resolve(FILE_NAME);
        FileChannel channel = FileChannel.open(
                file,
                StandardOpenOption.CREATE,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                LinkOption.NOFOLLOW_LINKS);
        long sizeWhenNamed = file.toFile().length();
        FolderLock lock = new FolderLock(folder, channel);
        if (channel.size() > sizeWhenNamed) {
            channel.close();
            return null;
        }
        return lock;
    }

    private @Nullable FileLock lock(int position, boolean shared) {
        try {
            return channel == null ? null : channel.lock(position, 1, shared);
        } catch (IOException e) {
            return null;
        }
    }

    /** Waits until no other process commits here. To avoid a deadlock, take folders in the order of their paths. */
    @Nullable
    FileLock lockForCommit() {
        return lock(COMMITTING, false);
    }

    /** Whether names that differ only in letter case are one file here. */
    boolean ignoresCase() {
        return Files.exists(folder.resolve(".KILN-LOCK"));
    }

    void leave() {
        synchronized (HELD) {
            if (--users > 0) {
                return;
            }
            HELD.remove(folder);
            if (channel == null) {
                return;
            }
            try (channel) {
                if (presence == null) {
                    Files.delete(folder.resolve(FILE_NAME));
                    return;
                }
                presence.release();
                if (channel.tryLock(PRESENT, 1, false) != null && isStillNamed(channel)) {
                    clear(channel);
                }
            } catch (IOException | DirectoryIteratorException e) {
                // The next run clears what is left.
            }
        }
    }

    private boolean isStillNamed(FileChannel channel) throws IOException {
        return channel.size() == folder.resolve(FILE_NAME).toFile().length();
    }

    private void clear(FileChannel channel) throws IOException {
        try (DirectoryStream<Path> staged = Files.newDirectoryStream(folder, FolderLock::isStaged)) {
            for (Path file : staged) {
                Files.deleteIfExists(file);
            }
        }
        Files.delete(folder.resolve(FILE_NAME));
        // A size above zero tells processes that still have the file open that it was deleted.
        channel.write(ByteBuffer.allocate(1), channel.size());
    }

    private static boolean isStaged(Path file) {
        String name = FileNames.name(file);
        return name.startsWith(".")
                && name.endsWith(Outputs.STAGING_SUFFIX)
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }
}
