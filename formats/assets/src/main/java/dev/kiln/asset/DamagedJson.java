package dev.kiln.asset;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.text.TextEncoding;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells whether JSON that does not parse was an asset. Projects are full of other such files: settings with comments,
 * templates, tables with a repeated key. So it goes by the keys that can still be made out.
 */
final class DamagedJson {
    private static final int LONGEST_KEY = 32;
    private static final int MOST_BYTES_SCANNED = 4 << 20;

    /**
     * @param top a key of the outermost object, with the first character of its value
     * @param within keys of which one must be somewhere too, unless the text is cut short
     */
    private record Mark(String top, List<String> within) {
        Mark(String top, String... within) {
            this(top, List.of(within));
        }
    }

    private static final List<Mark> MARKS = List.of(
            new Mark("skeleton{", "spine", "bones"),
            new Mark("bones[", "slots", "skins", "animations"),
            new Mark("frames{", "frame", "meta", "offX"),
            new Mark("frames[", "frame", "meta"),
            new Mark("textures[", "frame"),
            new Mark("SubTexture[", "name"),
            new Mark("props{", "compId", "child"),
            new Mark("animations[", "keyframes", "nodes"),
            new Mark("costumes[", "path"),
            new Mark("costumeSet{", "path"),
            new Mark("costumeMPSet{", "path"),
            new Mark("zorder[", "zorder"));

    private final Set<String> topKeys = new HashSet<>();
    private final Set<String> keys = new HashSet<>();
    private int depth;

    private DamagedJson() {}

    static boolean wasAnAsset(FileProbe probe) {
        // A Git LFS pointer may replace an asset, and shows that the checkout is incomplete.
        if (probe.head().hasSignature(0, "version https://git-lfs")) {
            return true;
        }
        DamagedJson json = new DamagedJson();
        json.scan(TextEncoding.decodeHead(probe.inputs().readHead(probe.path(), MOST_BYTES_SCANNED)));
        boolean saysNothing = json.topKeys.isEmpty() && json.keys.size() <= 1;
        return MARKS.stream().anyMatch(json::has) || (saysNothing && hasTextures(probe));
    }

    /** A file that ends before its first key has a value may have been anything, an asset too. */
    static void warnIfEmpty(FileProbe probe, Diagnostics diagnostics) {
        String text = TextEncoding.decodeHead(probe.head()).strip();
        if (probe.extension().equals("json") && !probe.isFolder() && text.matches("(\\{\\s*(\"\\w*\"?\\s*:?)?)?")) {
            diagnostics.warn(
                    Rule.MALFORMED_FILE,
                    Location.of(probe.path()),
                    text.isEmpty() ? "the file is empty" : "the file is cut short at its start",
                    "If it is an asset, export or copy it again.");
        }
    }

    private boolean has(Mark mark) {
        return topKeys.contains(mark.top) && (depth > 0 || mark.within.stream().anyMatch(keys::contains));
    }

    /** An atlas such as a skeleton would find, or an image of the same name. */
    private static boolean hasTextures(FileProbe probe) {
        String stem = FileNames.baseName(probe.path());
        return probe.inputs().list(FileNames.folder(probe.path())).stream()
                .anyMatch(other -> FileNames.extension(other).equals("atlas")
                        ? stem.startsWith(FileNames.baseName(other))
                        : Images.hasImageExtension(FileNames.name(other)) && stem.equals(FileNames.baseName(other)));
    }

    private void scan(String text) {
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            if (c == '"') {
                at = string(text, at + 1);
            } else if (text.startsWith("//", at) || text.startsWith("/*", at)) {
                int end = text.indexOf(text.charAt(at + 1) == '/' ? "\n" : "*/", at + 2);
                at = end < 0 ? text.length() : end + 1;
            } else {
                depth += c == '{' || c == '[' ? 1 : c == '}' || c == ']' ? -1 : 0;
                at++;
            }
        }
    }

    /** Notes the string if it is a key, and returns the place after it. A line's end closes it too. */
    private int string(String text, int start) {
        int end = start;
        while (end < text.length() && text.charAt(end) != '"' && text.charAt(end) != '\n') {
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        int colon = skipSpace(text, end + 1);
        if (text.startsWith(":", colon) && end - start <= LONGEST_KEY) {
            String key = text.substring(start, end);
            int value = skipSpace(text, colon + 1);
            keys.add(key);
            if (depth <= 1 && value < text.length()) {
                topKeys.add(key + text.charAt(value));
            }
        }
        return end + 1;
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && text.charAt(at) <= ' ') {
            at++;
        }
        return at;
    }
}
