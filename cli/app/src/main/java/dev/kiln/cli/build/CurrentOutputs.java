package dev.kiln.cli.build;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Fingerprint;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The outputs that this build has made or found current. Safe to share between threads. */
final class CurrentOutputs {
    /** An output, and the task that wrote it. */
    private record Claim(String fingerprint, Task task) {}

    private final Map<String, Claim> byPath = new ConcurrentHashMap<>();
    /** For outputs of finished steps, and the folders above them, the first step that wrote there. */
    private final Map<String, Integer> firstWriter = new ConcurrentHashMap<>();

    /** Takes an output for a task. Throws an {@link AssetException} if another task has put other bytes there. */
    void claim(PathState output, Task task, ProjectPaths folders) {
        Claim earlier = byPath.putIfAbsent(output.path(), new Claim(output.value(), task));
        if (earlier != null && !earlier.fingerprint().equals(output.value())) {
            throw new AssetException(
                    Rule.OUTPUT_CONFLICT,
                    Location.of(folders.resolve(output.path())),
                    "both \"" + earlier.task().title() + "\" and \"" + task.title() + "\" write this file",
                    "Give them different outputs.");
        }
    }

    /** Lets later steps see a finished task's output. */
    void release(PathState output, Step step) {
        String path = output.path();
        for (int end = path.length(); end > ProjectPaths.OUT.length(); end = path.lastIndexOf('/', end - 1)) {
            firstWriter.merge(path.substring(0, end), step.index(), Math::min);
        }
    }

    boolean isVisible(String path, Step reader) {
        return firstWriter.getOrDefault(path, Integer.MAX_VALUE) < reader.index();
    }

    String fingerprint(String path) {
        Claim claim = byPath.get(path);
        return claim == null ? Fingerprint.NONE : claim.fingerprint();
    }

    Set<String> paths() {
        return byPath.keySet();
    }
}
