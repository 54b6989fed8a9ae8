package dev.kiln.cli.build;

import dev.kiln.Internal;
import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells Make or Ninja what a build depends on. */
@Internal
public final class Depfile {
    /** The paths that both read alike. Their escapes for other characters differ, or there are none. */
    private static final Pattern WRITABLE =
            Pattern.compile("([A-Za-z]:/|(?!~))[-\\w./+,@~{}!$# \\x{a0}-\\x{10ffff}]*+(?<! )");

    /** Names that Make takes for a directive, even with a colon after them. */
    private static final Pattern DIRECTIVE = Pattern.compile(
            "(un)?(define|export)|override|private|-?s?include|vpath|-?load|ifn?(def|eq)|else|end[ie]f");

    /** No file has this name, so the rule runs every time. Kiln then finds out for itself what changed. */
    private static final Path ALWAYS = Path.of(".kiln-always-run");

    private Depfile() {}

    /** Writes whichever of the depfile and the stamp are asked for. */
    public static void write(Build build, @Nullable Path file, @Nullable Path stamp) {
        if (file != null) {
            writeRule(file, build.dependencies(), stamp);
        }
        if (stamp != null) {
            touch(stamp);
        }
    }

    /** The rule's target is {@code stamp} if there is one, and else every output that can be named. */
    private static void writeRule(Path file, BuildDependencies dependencies, @Nullable Path stamp) {
        // A folder's date changes when a file is added to it or removed.
        SortedSet<Path> read = dependencies.sources(EnumSet.of(PathState.Kind.READ, PathState.Kind.LISTED));
        read.add(dependencies.project().file());
        SortedSet<Path> sources = withLinks(read, file.resolveSibling("." + FileNames.name(file) + ".links"));
        List<Path> targets = stamp != null
                ? List.of(stamp)
                : dependencies.outputs().stream().filter(Depfile::isWritable).toList();
        StringBuilder text = new StringBuilder(joined(targets.isEmpty() ? List.of(file) : targets));
        text.append(": \\\n  ").append(joined(sources)).append('\n');
        // Without these, Make would stop at a source that has been deleted.
        sources.forEach(source -> text.append('\n').append(escape(source)).append(":\n"));
        BuildFiles.write(file, text.toString());
    }

    /** Each source that cannot be named is replaced by a link to it, through which both tools see its date. */
    private static SortedSet<Path> withLinks(Collection<Path> sources, Path folder) {
        BuildFiles.deleteTree(folder);
        return sources.stream()
                .map(source -> isWritable(source) ? source : link(source, folder))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Path link(Path source, Path folder) {
        Path link = folder.resolve(Fingerprint.of(source.toString()));
        if (!isWritable(link)) {
            return ALWAYS;
        }
        try {
            Files.createDirectories(folder);
            return Files.createSymbolicLink(link, FileNames.absolute(source));
        } catch (IOException | UnsupportedOperationException e) {
            // Windows lets few users make links.
            return ALWAYS;
        }
    }

    private static boolean isWritable(Path path) {
        return WRITABLE.matcher(withSlashes(path)).matches()
                && !DIRECTIVE.matcher(path.toString()).matches();
    }

    /** Makes an empty file that is newer than the folder that holds it. */
    private static void touch(Path stamp) {
        BuildFiles.write(stamp, "");
        try {
            Files.setLastModifiedTime(stamp, FileTime.from(Instant.now()));
        } catch (IOException e) {
            throw BuildFiles.failure("write", stamp, e);
        }
    }

    private static String joined(Collection<Path> paths) {
        return paths.stream().map(Depfile::escape).collect(Collectors.joining(" \\\n  "));
    }

    private static String escape(Path path) {
        return withSlashes(path).replace("$", "$$").replaceAll("[ #]|:(?!/)", "\\\\$0");
    }

    private static String withSlashes(Path path) {
        return ProjectPaths.argument(path).replace(File.separatorChar, '/');
    }
}
