package dev.kiln.diagnostic;

import java.nio.file.Path;

/**
 * A place in a file.
 *
 * @param line counted from 1; 0 if the place is not in a text
 * @param pointer a JSON pointer; empty if there is none
 * @param offset in bytes; -1 if the place is not in a binary file
 */
public record Location(Path file, int line, String pointer, long offset) {
    /** The file as a whole. */
    public static Location of(Path file) {
        return new Location(file, 0, "", -1);
    }

    public static Location atLine(Path file, int line) {
        return new Location(file, line, "", -1);
    }

    public static Location inJson(Path file, int line, String pointer) {
        return new Location(file, line, pointer, -1);
    }

    public static Location atByte(Path file, long offset) {
        return new Location(file, 0, "", offset);
    }

    /** {@code hero.json:212}, {@code hero.skel: byte 96} or just the file. */
    @Override
    public String toString() {
        if (line > 0) {
            return file + ":" + line;
        }
        return offset >= 0 ? file + ": byte " + offset : file.toString();
    }
}
