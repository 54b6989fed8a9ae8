package dev.kiln.cli.build;

import dev.kiln.files.Glob;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Objects;

/** Where a project's files are, and their names in a form that stays true when the project moves. */
final class ProjectPaths {
    /** Stands for the output folder at the start of a path. */
    static final String OUT = "{out}";

    private final Path project;
    private final Path out;
    private final Path absoluteProject;
    private final Path absoluteOut;
    private final Path declaredOut;

    /**
     * Takes folders as the user gave them, which is how messages name them.
     *
     * @param declaredOut the output folder that {@code kiln.json} names, and that its paths are written against
     * @param out the one that this build uses
     */
    ProjectPaths(Path project, Path declaredOut, Path out) {
        this.project = project;
        this.out = out.normalize();
        this.absoluteProject = FileNames.absolute(project);
        this.absoluteOut = FileNames.absolute(out);
        this.declaredOut = FileNames.absolute(declaredOut);
    }

    Path out() {
        return out;
    }

    /** A path as {@code kiln.json} or a receipt has it. */
    Path resolve(String written) {
        if (isOutput(written)) {
            return out.resolve("./" + written.substring(OUT.length())).normalize();
        }
        Path path = project.resolve(written).normalize();
        Path absolute = FileNames.absolute(path);
        return absolute.startsWith(declaredOut) ? out.resolve(declaredOut.relativize(absolute)) : path;
    }

    /** A path that may have the escapes of a {@link Glob}. */
    Path resolveEscaped(String written) {
        String plain = Glob.unescape(written);
        return resolve(isOutput(plain) && !isOutput(written) ? "./" + plain : plain);
    }

    /** Relative to the project, or starting with {@link #OUT}. */
    String portable(Path path) {
        Path absolute = FileNames.absolute(path);
        if (absolute.startsWith(absoluteOut)) {
            return OUT + "/" + FileNames.relative(absoluteOut, absolute);
        }
        if (!Objects.equals(absolute.getRoot(), absoluteProject.getRoot())) {
            return absolute.toString();
        }
        String relative = FileNames.relative(absoluteProject, absolute);
        return relative.isEmpty() ? "." : isOutput(relative) ? "./" + relative : relative;
    }

    String portable(String written) {
        return portable(resolve(written));
    }

    static boolean isOutput(String portable) {
        return portable.equals(OUT) || portable.startsWith(OUT + "/");
    }

    /** Whether an absolute path is in either output folder, and so is no source. */
    boolean isGenerated(Path absolute) {
        return absolute.startsWith(absoluteOut) || absolute.startsWith(declaredOut);
    }

    /** Whether a path that is written as a source lies in the output folder that this build was given instead. */
    boolean outputHoldsSource(String written) {
        Path absolute = FileNames.absolute(project.resolve(written));
        return !isOutput(written) && absolute.startsWith(absoluteOut) && !absolute.startsWith(declaredOut);
    }

    boolean outputHoldsProject() {
        return isGenerated(absoluteProject);
    }

    /** The working folder is the empty path, which no command line can take. */
    static String argument(Path path) {
        return path.toString().isEmpty() ? "." : path.toString();
    }
}
