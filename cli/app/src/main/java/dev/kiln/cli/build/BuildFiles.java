package dev.kiln.cli.build;

import dev.kiln.files.Inputs;
import dev.kiln.io.FileBytes;
import dev.kiln.io.FileNames;
import dev.kiln.output.Outputs;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The changes that a build itself makes on disk. A failure is an {@link UncheckedIOException} that names the path. */
final class BuildFiles {
    private BuildFiles() {}

    /** For a file that the command line names. */
    static void write(Path file, String text) {
        replace(file, outputs -> outputs.write(file, text));
    }

    private static void replace(Path file, Consumer<Outputs> writer) {
        try (Outputs outputs = new Outputs(new Inputs(), written -> {})) {
            outputs.policy().allow(file);
            writer.accept(outputs);
            outputs.commit();
        }
    }

    /** Puts a finished file in its place in one step. */
    static void move(Path staged, Path target) {
        try {
            Files.createDirectories(FileNames.folder(FileNames.absolute(target)));
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            // The place may be on another device. If the trouble is something else, this fails too and says why.
            replace(target, outputs -> outputs.write(target, out -> Files.copy(staged, out)));
        }
    }

    /** Makes a hard link, or failing that a copy. A link is not followed. */
    static void keepAs(Path file, Path backup) {
        try {
            Files.createDirectories(FileNames.folder(backup));
            try {
                Files.createLink(backup, file);
            } catch (IOException | UnsupportedOperationException e) {
                Files.copy(file, backup, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
            }
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    static void delete(Path file) {
        try {
            Files.deleteIfExists(file);
        } catch (IOException e) {
            throw failure("remove", file, e);
        }
    }

    /** Deletes a file, and then the folders above it and below {@code top} that it leaves empty. */
    static void deleteWithFolders(Path file, Path top) {
        delete(file);
        Path folder = FileNames.folder(file);
        while (!folder.equals(top)
                && Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                && folder.toFile().delete()) {
            folder = FileNames.folder(folder);
        }
    }

    static void deleteTree(Path folder) {
        if (!Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (Stream<Path> files = Files.walk(folder)) {
            files.sorted(Comparator.reverseOrder()).forEach(BuildFiles::delete);
        } catch (IOException e) {
            throw failure("remove", folder, e);
        }
    }

    static UncheckedIOException failure(String verb, Path path, IOException cause) {
        return new UncheckedIOException("cannot " + verb + " " + path + ": " + FileBytes.reason(cause), cause);
    }
}
