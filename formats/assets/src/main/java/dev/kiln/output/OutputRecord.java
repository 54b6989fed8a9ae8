package dev.kiln.output;

import dev.kiln.files.Fingerprint;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.text.Escapes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Which files of one folder Kiln wrote, with what content and for which result. It is a hidden text file there. Each
 * line stands alone and names a file of that folder only, so a merge conflict or damage costs just the lines that it
 * breaks. A file has several lines if results share it, or while it is being replaced.
 */
final class OutputRecord {
    static final String FILE_NAME = ".kiln-outputs";

    private static final String HEADING =
            "# Files that Kiln wrote here: fingerprint, name, result, sources. Keep or commit this with them.\n";

    /** One line. The sources are paths from the folder. */
    record Entry(String file, String fingerprint, String result, List<String> sources) {}

    private final Map<String, List<Entry>> byFile;
    private final Map<String, List<Entry>> readByResult = new HashMap<>();

    /** Reads the folder's record. It is empty if there is none that can be read. */
    OutputRecord(Path folder) {
        Path file = folder.resolve(FILE_NAME);
        byFile = Files.exists(folder.resolve(".KILN-OUTPUTS"))
                ? new TreeMap<>(String.CASE_INSENSITIVE_ORDER)
                : new TreeMap<>();
        try {
            if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && Files.size(file) <= Limit.FILE_BYTES.most()) {
                new String(Files.readAllBytes(file), StandardCharsets.UTF_8)
                        .lines()
                        .forEach(this::parse);
            }
        } catch (IOException e) {
            // Every file then counts as someone else's, which loses nothing.
        }
    }

    private void parse(String line) {
        List<String> fields =
                Arrays.stream(line.split("\t", -1)).map(OutputRecord::unescape).toList();
        if (fields.size() >= 3 && fields.get(0).length() == Fingerprint.DIGITS && isPlainName(fields.get(1))) {
            Entry entry = new Entry(fields.get(1), fields.get(0), fields.get(2), fields.subList(3, fields.size()));
            add(entry);
            readByResult
                    .computeIfAbsent(entry.result(), result -> new ArrayList<>())
                    .add(entry);
        }
    }

    private static boolean isPlainName(String name) {
        try {
            return !name.isEmpty()
                    && !name.equals(".")
                    && !name.equals("..")
                    && FileNames.name(Path.of(name)).equals(name);
        } catch (IllegalArgumentException e) {
            return false;
        }
    }

    List<Entry> of(String file) {
        return byFile.getOrDefault(file, List.of());
    }

    /** The entries of a result as they were read, whatever has been added or removed since. */
    Stream<Entry> readOf(OutputOwner owner, Path folder) {
        return readByResult.getOrDefault(owner.name(), List.of()).stream().filter(entry -> owner.owns(folder, entry));
    }

    void add(Entry entry) {
        byFile.computeIfAbsent(entry.file(), file -> new ArrayList<>()).add(entry);
    }

    void remove(String file, Predicate<Entry> which) {
        byFile.getOrDefault(file, new ArrayList<>()).removeIf(which);
    }

    /** Empty if there are no entries. */
    String text() {
        String lines = byFile.values().stream()
                .flatMap(entries ->
                        entries.stream().map(OutputRecord::line).sorted().distinct())
                .collect(Collectors.joining());
        return lines.isEmpty() ? "" : HEADING + lines;
    }

    private static String line(Entry entry) {
        return Stream.concat(Stream.of(entry.fingerprint(), entry.file(), entry.result()), entry.sources().stream())
                .map(field -> Escapes.oneLine(field).replace("\t", "%09"))
                .collect(Collectors.joining("\t", "", "\n"));
    }

    private static String unescape(String field) {
        return Escapes.fromOneLine(field.replace("%09", "\t"));
    }
}
