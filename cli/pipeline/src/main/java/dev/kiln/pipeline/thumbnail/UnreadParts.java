package dev.kiln.pipeline.thumbnail;

import dev.kiln.asset.Candidate;
import dev.kiln.asset.UnreadAnimation;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Tells the loose limbs and sheets of animations that Kiln does not read. Safe to share between threads. */
final class UnreadParts {
    /** The file's own folder and those above it: Spriter, Live2D and Lottie keep their images in subfolders. */
    private static final int LEVELS = 3;
    /** In a crowded folder, only this many of the likeliest files are asked. */
    private static final int MOST_ASKED = 8;

    private final Map<Path, List<Path>> suspectsByFolder = new ConcurrentHashMap<>();
    private final Map<Path, Optional<UnreadAnimation>> animations = new ConcurrentHashMap<>();

    boolean includes(Candidate item, Inputs inputs) {
        Path base = FileNames.absolute(item.base());
        Path entry = item.path();
        for (int level = 0; level < LEVELS && !FileNames.absolute(entry).equals(base); level++) {
            Path folder = FileNames.folder(entry);
            String name = FileNames.name(entry);
            boolean used = suspectsByFolder.computeIfAbsent(folder, it -> suspects(it, inputs)).stream()
                    .sorted(Comparator.comparing(UnreadParts::hasCommonExtension)
                            .thenComparingInt(other -> -SupportingFiles.sharedStart(name, FileNames.name(other))))
                    .limit(MOST_ASKED)
                    .flatMap(other -> animations.computeIfAbsent(other, it -> UnreadAnimation.at(it, inputs)).stream())
                    .anyMatch(animation -> animation.uses(item.path()));
            if (used) {
                return true;
            }
            entry = folder;
        }
        return false;
    }

    private static List<Path> suspects(Path folder, Inputs inputs) {
        return inputs.list(folder).stream().filter(UnreadAnimation::mayBe).toList();
    }

    private static boolean hasCommonExtension(Path file) {
        String name = FileNames.name(file);
        return !name.contains(".model") && (name.endsWith(".json") || name.endsWith(".xml"));
    }
}
