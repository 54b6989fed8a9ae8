package dev.kiln.files;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The {@code version.json} of a Laya release, which says where each file went. Its values are new paths, or in LayaAir
 * 1 the name of a folder that holds the file under its old path. Assets go on naming each other as before.
 * LayaAir 3 says the same in its {@code fileconfig.json}.
 */
final class ReleaseManifest {
    private static final String MANIFEST = "version.json";
    /** Later IDEs put a hash in the manifest's own name too. */
    private static final Pattern HASHED_MANIFEST = Pattern.compile("version-?[0-9a-f]{6,}\\.json");
    /** Only a folder with one of these is searched for that, since every folder up to the disk's root is asked. */
    private static final List<String> GAME_ENTRY_FILES = List.of("index.html", "game.js", "app.js");

    private final Map<String, String> released = new HashMap<>();
    private final Map<String, String> original = new HashMap<>();

    /** Many programs have a file of this name, so whatever else it holds gives a release with no files. */
    ReleaseManifest(Path manifest, Inputs inputs) {
        new Diagnostics().succeeds(() -> {
            Json root = Json.of(inputs.read(manifest));
            if (PublishedFiles.isConfig(manifest)) {
                PublishedFiles.forEachRenamed(root, this::add);
                return;
            }
            for (Json entry : root.members()) {
                if (entry.isString() || entry.isNumber()) {
                    add(entry.key(), entry.isString() ? entry.asString() : String.valueOf((long) entry.asDouble()));
                }
            }
        });
    }

    static List<Path> manifestsIn(Path folder, Inputs inputs) {
        if (inputs.isFile(folder.resolve(MANIFEST))) {
            return List.of(folder.resolve(MANIFEST));
        }
        Optional<Path> config = PublishedFiles.configIn(folder, inputs);
        if (config.isPresent()) {
            return List.of(config.get());
        }
        if (GAME_ENTRY_FILES.stream().map(folder::resolve).noneMatch(inputs::isFile)
                && !inputs.isFolder(folder.resolve("res"))) {
            return List.of();
        }
        return inputs.listIfReadable(folder).stream()
                .filter(file -> HASHED_MANIFEST.matcher(FileNames.name(file)).matches())
                .toList();
    }

    private void add(String before, String value) {
        String extension = before.substring(Math.max(0, before.lastIndexOf('.')));
        String after = value.endsWith(extension) ? value : value + "/" + before;
        released.put(NameVariants.composed(before), after);
        original.put(NameVariants.composed(after), before);
    }

    /** Paths run from the manifest's folder. One that was taken from a neighbour may start with its version folder. */
    Optional<String> releasedPath(String path) {
        String wanted = NameVariants.composed(path);
        int slash = wanted.indexOf('/');
        boolean inVersionFolder = slash > 0 && Character.isDigit(wanted.charAt(slash - 1));
        return Optional.ofNullable(released.get(wanted))
                .or(() -> Optional.ofNullable(inVersionFolder ? released.get(wanted.substring(slash + 1)) : null));
    }

    Optional<String> originalPath(String path) {
        return Optional.ofNullable(original.get(NameVariants.composed(path)));
    }
}
