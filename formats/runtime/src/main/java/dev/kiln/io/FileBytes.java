package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Locale;

/** Reads files within the limits. Failures are {@link AssetException}s. */
@Internal
public final class FileBytes {
    private FileBytes() {}

    /** Reads {@code stored}, under the name {@code file}. They differ while a build reads its staged outputs. */
    public static Source read(Path file, Path stored) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(stored, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw unreadable(file, attributes.isDirectory() ? "it is a folder" : "it is not a plain file");
            }
            long size = attributes.size();
            Limit.FILE_BYTES.check(size, Location.of(file));
            Limit.checkHeap(size, Location.of(file));
            return new Source(file, readAll(stored));
        } catch (IOException e) {
            throw unreadable(file, reason(e));
        }
    }

    /** The older file classes are much quicker until the JIT has run. {@link Files} tells better why it failed. */
    private static byte[] readAll(Path file) throws IOException {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return in.readAllBytes();
        } catch (FileNotFoundException | UnsupportedOperationException e) {
            return Files.readAllBytes(file);
        }
    }

    /** At most the first {@code length} bytes, to tell a file's kind or an image's size cheaply. */
    public static Source readHead(Path file, Path stored, int length) {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            throw unreadable(file, "it is not a plain file");
        }
        try (InputStream in = Files.newInputStream(stored)) {
            return new Source(file, in.readNBytes(length));
        } catch (IOException e) {
            throw unreadable(file, reason(e));
        }
    }

    public static AssetException unreadable(Path file, String reason) {
        return new AssetException(Rule.FILE_UNREADABLE, Location.of(file), "cannot be read: " + reason, "");
    }

    /** Why a file operation failed, in the system's words but without the path. */
    public static String reason(Exception failure) {
        Throwable cause = failure instanceof UncheckedIOException ? failure.getCause() : failure;
        if (cause instanceof NoSuchFileException) {
            return "there is no such file or folder";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied";
        }
        String words = cause instanceof FileSystemException system ? system.getReason() : failure.getMessage();
        return words == null ? "a file is in the way of a folder, or the reverse" : words.toLowerCase(Locale.ROOT);
    }
}
