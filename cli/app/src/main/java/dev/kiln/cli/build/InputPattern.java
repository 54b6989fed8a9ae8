package dev.kiln.cli.build;

import dev.kiln.asset.Candidate;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Glob;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A path or glob that a step runs on: a fixed start, and the pattern below it if there is one. */
final class InputPattern {
    private final String written;
    private final Location where;
    private final Path start;
    private final String portableStart;
    private final String pattern;
    private final Glob glob;
    private final boolean sourceInOutput;

    InputPattern(String written, Location where, ProjectPaths folders) {
        this.written = written;
        this.where = where;
        String text = written.replace('\\', '/');
        int wildcard = Glob.firstWildcard(text);
        int split = wildcard < 0 ? text.length() : text.lastIndexOf('/', wildcard) + 1;
        String fixed = checked(Glob.unescape(text.substring(0, split)), where);
        this.start = folders.resolve(fixed);
        this.sourceInOutput = folders.outputHoldsSource(fixed);
        this.portableStart = folders.portable(start);
        this.pattern = text.substring(split);
        this.glob = new Glob(pattern);
    }

    /** With forward slashes. Throws an {@link AssetException} if this system cannot have such a path. */
    static String checked(String written, Location where) {
        FileNames.resolve(Path.of(""), written, where);
        return written.replace('\\', '/');
    }

    boolean isGlob() {
        return !pattern.isEmpty();
    }

    boolean isSourceInOutput() {
        return sourceInOutput;
    }

    boolean isInOutput() {
        return ProjectPaths.isOutput(portableStart);
    }

    /** The path itself, or the folder that the glob searches. */
    Path start() {
        return start;
    }

    String fixedStart() {
        return isGlob() && !portableStart.endsWith("/") ? portableStart + "/" : portableStart;
    }

    String portable() {
        return Glob.escape(fixedStart()) + pattern;
    }

    /** Whether it names the path or a folder above it. */
    boolean covers(Path absolute) {
        return absolute.startsWith(FileNames.absolute(start)) && glob.covers(FileNames.relative(start, absolute));
    }

    /** In a fixed order. A path that is no glob is its own match, whether or not it exists. */
    List<Candidate> matches(Inputs inputs) {
        if (!isGlob()) {
            return List.of(new Candidate(start, FileNames.folder(start), true));
        }
        List<Candidate> found = new ArrayList<>();
        if (inputs.isFolder(start)) {
            if (pattern.contains("**")) {
                searchAnyDepth(inputs, found);
            } else {
                search(start, "", pattern.split("/").length, inputs, found);
            }
        }
        return found;
    }

    private void search(Path folder, String way, int depth, Inputs inputs, List<Candidate> found) {
        for (Path entry : inputs.list(folder)) {
            String relative = way + FileNames.name(entry);
            if (glob.matches(relative)) {
                found.add(new Candidate(entry, start, false));
            } else if (depth > 1 && inputs.isFolder(entry)) {
                search(entry, relative + "/", depth - 1, inputs, found);
            }
        }
    }

    /** Of each file and the folders above it, the outermost that matches. */
    private void searchAnyDepth(Inputs inputs, List<Candidate> found) {
        Set<Path> matched = new LinkedHashSet<>();
        for (Path file : inputs.walk(start)) {
            String relative = FileNames.relative(start, file) + "/";
            for (int end = relative.indexOf('/'); end >= 0; end = relative.indexOf('/', end + 1)) {
                if (glob.matches(relative.substring(0, end))) {
                    matched.add(start.resolve(relative.substring(0, end)));
                    break;
                }
            }
        }
        matched.forEach(path -> found.add(new Candidate(path, start, false)));
    }

    AssetException nothingMatched() {
        String remedy =
                isInOutput() ? "No earlier step writes such a file." : "Paths start at the folder of kiln.json.";
        return new AssetException(Rule.NO_INPUTS, where, "nothing matches \"" + written + "\"", remedy);
    }
}
