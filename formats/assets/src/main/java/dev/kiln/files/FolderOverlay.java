package dev.kiln.files;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Lets the files below one folder stand in for those of the same names below another.
 *
 * @param covered an absolute path
 */
@Internal
public record FolderOverlay(Path covered, Path replacements) {
    /** Where the content of a path is. A folder that is in both places is the covered one. */
    public Path actual(Path path) {
        Path absolute = FileNames.absolute(path);
        if (!absolute.startsWith(covered)) {
            return path;
        }
        Path replacement = replacementOf(absolute);
        return Files.isRegularFile(replacement) || (Files.isDirectory(replacement) && !Files.isDirectory(path))
                ? replacement
                : path;
    }

    /** The entries of a folder in either place, as paths in that folder. */
    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    Stream<Path> list(Path folder) throws IOException {
        Path absolute = FileNames.absolute(folder);
        if (!absolute.startsWith(covered) || !Files.isDirectory(replacementOf(absolute))) {
            return Files.list(folder);
        }
        List<Path> entries = new ArrayList<>();
        for (Path layer : List.of(actual(folder), replacementOf(absolute))) {
            try (Stream<Path> some = Files.list(layer)) {
                some.forEach(entry -> entries.add(folder.resolve(entry.getFileName())));
            }
        }
        return entries.stream().distinct();
    }

    private Path replacementOf(Path absolute) {
        return replacements.resolve(covered.relativize(absolute));
    }
}
