package dev.kiln.cli.init;

import dev.kiln.files.Glob;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes a step's {@code exclude} in few patterns. */
final class Exclusions {
    /** From this many files of one folder and extension, a glob stands for them. */
    private static final int LEAST_FOR_GLOB = 3;

    private Exclusions() {}

    /**
     * Patterns that hide the unwanted paths below {@code root}, and none of those to keep.
     *
     * @param top the folder that the patterns start at
     */
    static List<String> below(Path root, Collection<Path> unwanted, Collection<Path> kept, Path top) {
        Set<Path> needed = new HashSet<>(Set.of(root));
        Set<String> neededGlobs = new HashSet<>();
        for (Path file : kept) {
            neededGlobs.add(globOf(file, top));
            for (Path above = file; above.startsWith(root) && needed.add(above); ) {
                above = FileNames.folder(above);
            }
        }
        Map<String, Set<String>> byGlob = new TreeMap<>();
        for (Path path : unwanted) {
            if (path.startsWith(root) && !needed.contains(path)) {
                Path outermost = path;
                while (!needed.contains(FileNames.folder(outermost))) {
                    outermost = FileNames.folder(outermost);
                }
                byGlob.computeIfAbsent(globOf(outermost, top), key -> new TreeSet<>())
                        .add(pattern(outermost, top));
            }
        }
        List<String> patterns = new ArrayList<>();
        byGlob.forEach((glob, paths) ->
                patterns.addAll(paths.size() >= LEAST_FOR_GLOB && !neededGlobs.contains(glob) ? List.of(glob) : paths));
        return patterns;
    }

    /** The pattern for its neighbours of the same extension; for a name without one, its own. */
    private static String globOf(Path path, Path top) {
        String name = FileNames.name(path);
        String extension = name.substring(Math.max(0, name.lastIndexOf('.')));
        Path folder = FileNames.folder(path);
        return extension.matches("\\.\\w+")
                ? (folder.equals(top) ? "" : pattern(folder, top) + "/") + "*" + extension
                : pattern(path, top);
    }

    /** A path as {@code kiln.json} has it, with nothing in it that reads as a wildcard or a placeholder. */
    static String pattern(Path path, Path top) {
        if (path.equals(top)) {
            return ".";
        }
        String escaped = Glob.escape(FileNames.relative(top, path)).replaceAll("\\{(name|path|dir|out)\\}", "{{}$1}");
        // A backslash would read as a slash.
        return (escaped.startsWith("{{}out}") ? "./" + escaped : escaped).replace('\\', '?');
    }
}
