package dev.kiln.cli.build;

import dev.kiln.Internal;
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
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Tells Make or Ninja what a build depends on. */
@Internal
public final class Depfile {
    private Depfile() {}

    /** Writes whichever of the depfile and the stamp are asked for. */
    public static void write(Build build, @Nullable Path file, @Nullable Path stamp) {
        // Taken first: writing these files may change a folder that the build searched.
        Footprint footprint = build.footprint();
        if (file != null) {
            writeRule(file, footprint, stamp);
        }
        if (stamp != null) {
            touch(stamp);
        }
    }

    /** The rule's target is {@code stamp} if there is one, and else every output. */
    private static void writeRule(Path file, Footprint footprint, @Nullable Path stamp) {
        // A folder's date changes when a file is added to it or removed.
        SortedSet<Path> sources = footprint.sources(EnumSet.of(Fact.Kind.READ, Fact.Kind.LISTED));
        sources.add(footprint.project().file());
        Collection<Path> targets = stamp != null ? List.of(stamp) : footprint.outputs();
        StringBuilder text = new StringBuilder(joined(targets.isEmpty() ? List.of(file) : targets));
        text.append(": \\\n  ").append(joined(sources)).append('\n');
        // Without these, Make would stop at a source that has been deleted.
        sources.forEach(source -> text.append('\n').append(escape(source)).append(":\n"));
        Disk.write(file, text.toString());
    }

    /** Makes an empty file that is newer than the folder that holds it. */
    private static void touch(Path stamp) {
        Disk.write(stamp, "");
        try {
            Files.setLastModifiedTime(stamp, FileTime.from(Instant.now()));
        } catch (IOException e) {
            throw Disk.failure("write", stamp, e);
        }
    }

    private static String joined(Collection<Path> paths) {
        return paths.stream().map(Depfile::escape).collect(Collectors.joining(" \\\n  "));
    }

    private static String escape(Path path) {
        return Layout.argument(path)
                .replace(File.separatorChar, '/')
                .replace("$", "$$")
                .replaceAll("[ #]|:(?!/)", "\\\\$0");
    }
}
