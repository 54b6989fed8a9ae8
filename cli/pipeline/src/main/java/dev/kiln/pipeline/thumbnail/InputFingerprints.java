package dev.kiln.pipeline.thumbnail;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Fingerprint;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * Fingerprints of all that a thumbnail was made from. They go by content and by paths from the asset's own folder, so
 * they outlive a fresh checkout or a move of the tree.
 *
 * @param byPath each key is a letter for what mattered, a colon, and a path
 */
record InputFingerprints(Map<String, String> byPath) {
    private static final String CONTENT = "c:";
    private static final String PRESENCE = "p:";
    private static final String LISTING = "l:";

    /** Atlases, fonts, Laya's UUIDs, and the folders that may hold them. */
    private static final Set<String> SEARCHED_FOR =
            Set.of("atlas", "meta", "ttf", "otf", "ttc", "woff", "woff2", "fnt", "");

    static InputFingerprints of(Inputs used, Path home) {
        Set<String> keys = new TreeSet<>();
        used.filesRead().forEach(file -> keys.add(CONTENT + FileNames.relative(home, file)));
        used.foldersListed().forEach(folder -> keys.add(LISTING + FileNames.relative(home, folder)));
        used.pathsProbed().stream()
                .filter(path -> !used.filesRead().contains(path))
                .forEach(path -> keys.add(PRESENCE + FileNames.relative(home, path)));
        Map<String, String> byPath = new LinkedHashMap<>();
        keys.forEach(key -> byPath.put(key, fingerprint(key, used, home)));
        return new InputFingerprints(byPath);
    }

    boolean areCurrent(Inputs inputs, Path home) {
        return byPath.entrySet().stream()
                .allMatch(it -> fingerprint(it.getKey(), inputs, home).equals(it.getValue()));
    }

    private static String fingerprint(String key, Inputs inputs, Path home) {
        try {
            Path folder = FileNames.absolute(home);
            Path path = FileNames.resolve(folder, key.substring(key.indexOf(':') + 1), Location.of(home));
            if (key.startsWith(CONTENT)) {
                return Fingerprint.of(inputs.read(path).bytes());
            }
            if (key.startsWith(LISTING)) {
                return listing(inputs.list(path), folder.startsWith(path));
            }
            return inputs.isFile(path) ? "file" : inputs.isFolder(path) ? "folder" : "absent";
        } catch (AssetException e) {
            return "unreadable";
        }
    }

    /** An asset looks through its own folder for few kinds of file, so other new ones do not make it stale. */
    private static String listing(List<Path> entries, boolean own) {
        return Fingerprint.of(entries.stream()
                .filter(entry -> !own || SEARCHED_FOR.contains(FileNames.extension(entry)))
                .map(FileNames::name)
                .collect(Collectors.joining("/")));
    }
}
