package dev.kiln.output;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The result that files are written for. Options and the sources' content are no part of it, so a run with changed
 * ones may replace what the last run wrote.
 *
 * @param name the command, and then the result's name if a source can have several in one folder: "pack hero"
 * @param sources the files or folders that it is made from
 */
@Internal
public record OutputOwner(String name, List<Path> sources) {
    /** Each line of a record repeats the sources, so past this many their folders stand for them. */
    private static final int MOST_SOURCES = 8;

    public OutputOwner {
        boolean many = sources.size() > MOST_SOURCES;
        sources = sources.stream()
                .map(FileNames::real)
                .map(source -> many && !Files.isDirectory(source) ? FileNames.folder(source) : source)
                .distinct()
                .sorted()
                .toList();
    }

    /** Written out, as is {@link #equals}, since linking a record's own would cost every command some 15 ms. */
    @Override
    public int hashCode() {
        return 31 * name.hashCode() + sources.hashCode();
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof OutputOwner owner && name.equals(owner.name) && sources.equals(owner.sources);
    }

    /** One of the results that this command makes from these sources. */
    public OutputOwner named(String result) {
        return new OutputOwner(name + " " + result, sources);
    }

    /** The line that records a file of this result in a folder, which is given by its real path. */
    OutputRecord.Entry entry(Path folder, String file, String fingerprint) {
        List<String> paths = sources.stream()
                .map(source -> folder.getRoot().equals(source.getRoot())
                        ? "./" + FileNames.relative(folder, source)
                        : FileNames.name(source))
                .map(path -> path.startsWith("./..") ? path.substring(2) : path)
                .sorted()
                .toList();
        return new OutputRecord.Entry(file, fingerprint, name, paths);
    }

    /** Whether a folder's entry is of this result: it has the name, and shares a source or its sources have moved. */
    boolean owns(Path folder, OutputRecord.Entry entry) {
        if (!entry.result().equals(name)) {
            return false;
        }
        List<Path> earlier = new ArrayList<>();
        try {
            entry.sources().forEach(path -> earlier.add(folder.resolve(path).normalize()));
        } catch (InvalidPathException e) {
            return false;
        }
        if (earlier.stream().anyMatch(this::overlaps)) {
            return true;
        }
        return earlier.stream().noneMatch(Files::exists)
                && (sources.isEmpty() || earlier.stream().anyMatch(this::mayHaveMovedFrom));
    }

    private boolean overlaps(Path earlier) {
        return sources.stream().anyMatch(source -> source.startsWith(earlier) || earlier.startsWith(source));
    }

    /** A file of another name is another asset, whose outputs may be all that is left of it. */
    private boolean mayHaveMovedFrom(Path earlier) {
        return sources.stream()
                .anyMatch(source ->
                        Files.isDirectory(source) || FileNames.name(source).equals(FileNames.name(earlier)));
    }
}
