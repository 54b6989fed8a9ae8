package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** The parts of file names, and names from inside assets made safe to use as paths. */
@Internal
public final class FileNames {
    /** Endings that Unity makes its users add after the real extension. */
    private static final List<String> DOUBLE_EXTENSIONS = List.of(".atlas.txt", ".skel.bytes", ".json.txt");

    private FileNames() {}

    public static String name(Path file) {
        Path name = file.getFileName();
        return name == null ? "" : name.toString();
    }

    /** In lower case and without the dot: "skel" for both {@code Hero.SKEL} and {@code hero.skel.bytes}. */
    public static String extension(Path file) {
        String ending = name(file).substring(baseName(file).length()).toLowerCase(Locale.ROOT);
        return ending.isEmpty() ? "" : ending.substring(1).split("\\.", -1)[0];
    }

    /** The name without its extension: "hero" for both {@code hero.json} and {@code hero.atlas.txt}. */
    public static String baseName(Path file) {
        String name = name(file);
        for (String ending : DOUBLE_EXTENSIONS) {
            if (name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length())) {
                return name.substring(0, name.length() - ending.length());
            }
        }
        int dot = name.lastIndexOf('.');
        return dot > 0 ? name.substring(0, dot) : name;
    }

    /** The folder that holds the file; the empty path, which is the working folder, for a bare name. */
    public static Path folder(Path file) {
        Path parent = file.getParent();
        return parent != null ? parent : file.getFileSystem().getPath("");
    }

    /** The absolute path without {@code .} and {@code ..}, to compare paths by. */
    public static Path absolute(Path file) {
        return file.toAbsolutePath().normalize();
    }

    /** The absolute path with links followed, as far as it exists. */
    public static Path real(Path file) {
        Path absolute = absolute(file);
        try {
            return absolute.toRealPath();
        } catch (IOException e) {
            Path parent = absolute.getParent();
            return parent == null ? absolute : real(parent).resolve(name(absolute));
        }
    }

    /** The relative path from a folder to a file, with forward slashes on every system. */
    public static String relative(Path folder, Path file) {
        String separator = file.getFileSystem().getSeparator();
        return absolute(folder).relativize(absolute(file)).toString().replace(separator, "/");
    }

    /** Resolves a path written in an asset, which may use either slash and "..". Throws if it is no path. */
    public static Path resolve(Path folder, String written, Location where) {
        try {
            return folder.resolve(written.replace('\\', '/')).normalize();
        } catch (InvalidPathException e) {
            throw new AssetException(
                    Rule.NAME_INVALID, where, "\"" + written + "\" cannot be a file name here", "Rename it.");
        }
    }

    /** As {@link #resolve}, but throws an {@link AssetException} for a name that would lead out of the folder. */
    public static Path resolveInside(Path folder, String written, Location where) {
        Path file = resolve(folder, written, where);
        boolean rooted = written.matches("(?s)([/\\\\]|[A-Za-z]:[/\\\\]).*");
        boolean goesUp = Arrays.asList(written.split("[/\\\\]")).contains("..");
        if (rooted || goesUp || !absolute(file).startsWith(absolute(folder)) || file.equals(folder.normalize())) {
            throw new AssetException(
                    Rule.NAME_INVALID,
                    where,
                    "the name \"" + written + "\" leads outside its folder",
                    "Rename it to a relative name with no \"..\" in it.");
        }
        return file;
    }

    /** One file name, legal on every system, for any name from an asset. Different names may give the same one. */
    public static String portable(String name) {
        String plain = name.replaceAll("[\\p{Cntrl}/\\\\:*?\"<>|]", "_").replaceAll("^\\.|[. ]$", "_");
        return plain.matches("(?i)|(con|prn|aux|nul|com\\d|lpt\\d)(\\..*)?") ? "_" + plain : plain;
    }
}
