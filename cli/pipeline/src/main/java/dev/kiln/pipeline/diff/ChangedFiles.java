package dev.kiln.pipeline.diff;

import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.work.Workers;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the files whose bytes differ between two folders. Hidden ones are passed over, as in every search. */
final class ChangedFiles {
    private static final int BUFFER_BYTES = 1 << 18;
    private static final ThreadLocal<byte[][]> BUFFERS = ThreadLocal.withInitial(() -> new byte[2][BUFFER_BYTES]);

    private ChangedFiles() {}

    /** As relative paths, with those that only one folder has. */
    static Set<Path> between(Path before, Path after, Workers workers) {
        List<Map<Path, Long>> sizes = List.of(new HashMap<>(), new HashMap<>());
        workers.run(2, side -> addBelow(side == 0 ? before : after, Path.of(""), new HashSet<>(), sizes.get(side)));
        Set<Path> changed = ConcurrentHashMap.newKeySet();
        List<Path> suspects = new ArrayList<>();
        sizes.get(0).forEach((file, size) -> (size.equals(sizes.get(1).remove(file)) ? suspects : changed).add(file));
        changed.addAll(sizes.get(1).keySet());
        workers.run(suspects.size(), index -> {
            Path file = suspects.get(index);
            if (!haveSameBytes(before.resolve(file), after.resolve(file))) {
                changed.add(file);
            }
        });
        return changed;
    }

    /** Unlike {@link Inputs#walk}, it asks the system once for each file, which counts in a tree of thousands. */
    private static void addBelow(Path root, Path relative, Set<Object> ancestors, Map<Path, Long> sizes) {
        Path folder = root.resolve(relative);
        String[] names = folder.toAbsolutePath().toFile().list();
        if (names == null) {
            throw FileBytes.unreadable(folder, "its files cannot be listed");
        }
        for (String name : names) {
            BasicFileAttributes entry = name.startsWith(".") ? null : attributesOf(folder.resolve(name));
            if (entry != null && entry.isRegularFile()) {
                sizes.put(relative.resolve(name), entry.size());
            } else if (entry != null && entry.isDirectory()) {
                Object identity = entry.fileKey() != null ? entry.fileKey() : FileNames.real(folder.resolve(name));
                if (ancestors.add(identity)) {
                    addBelow(root, relative.resolve(name), ancestors, sizes);
                    ancestors.remove(identity);
                }
            }
        }
    }

    /** Null for a link that leads nowhere. */
    private static @Nullable BasicFileAttributes attributesOf(Path entry) {
        try {
            return Files.readAttributes(entry, BasicFileAttributes.class);
        } catch (IOException e) {
            if (Files.isSymbolicLink(entry)) {
                return null;
            }
            throw FileBytes.unreadable(entry, FileBytes.reason(e));
        }
    }

    /** False if either cannot be read, so that opening it gives the reason. */
    static boolean haveSameBytes(Path one, Path other) {
        byte[][] buffers = BUFFERS.get();
        try (InputStream first = new FileInputStream(one.toFile());
                InputStream second = new FileInputStream(other.toFile())) {
            int length = BUFFER_BYTES;
            while (length == BUFFER_BYTES) {
                length = first.readNBytes(buffers[0], 0, BUFFER_BYTES);
                int otherLength = second.readNBytes(buffers[1], 0, BUFFER_BYTES);
                if (!Arrays.equals(buffers[0], 0, length, buffers[1], 0, otherLength)) {
                    return false;
                }
            }
            return true;
        } catch (IOException e) {
            return false;
        }
    }
}
