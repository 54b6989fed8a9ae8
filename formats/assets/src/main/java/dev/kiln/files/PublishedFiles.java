package dev.kiln.files;

import dev.kiln.Internal;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The list of files in the {@code fileconfig.json} of a published LayaAir 3 game. */
@Internal
public final class PublishedFiles {
    private static final String CONFIG = "fileconfig.json";
    private static final Pattern HASHED_CONFIG = Pattern.compile("fileconfig-\\w+\\.json");

    private PublishedFiles() {}

    /** That file, if the folder is a game's web root. A game with hashed names has one in this name too. */
    public static Optional<Path> configIn(Path folder, Inputs inputs) {
        if (inputs.isFile(folder.resolve(CONFIG))) {
            return Optional.of(folder.resolve(CONFIG));
        }
        return Stream.of("index.html", "game.js")
                .map(folder::resolve)
                .filter(inputs::isFile)
                .limit(1)
                .flatMap(entry -> inputs.listIfReadable(folder).stream())
                .filter(PublishedFiles::isConfig)
                .findFirst();
    }

    static boolean isConfig(Path file) {
        return file.endsWith(CONFIG)
                || HASHED_CONFIG.matcher(FileNames.name(file)).matches();
    }

    /** Their paths from the web root, in the order by which the rest of the file counts them. */
    public static List<String> listedIn(Json config) {
        List<String> paths = new ArrayList<>();
        for (Json folder : config.get("files").members()) {
            String prefix = folder.key().isEmpty() ? "" : folder.key() + "/";
            folder.elements().forEach(name -> paths.add(prefix + name.asString()));
        }
        return paths;
    }

    /** Gives each file that is stored under a name with a hash in it, and that name. */
    static void forEachRenamed(Json config, BiConsumer<String, String> action) {
        List<String> paths = listedIn(config);
        List<Json> hashes = config.get("hash").elements();
        for (int i = 0; i < Math.min(paths.size(), hashes.size()); i++) {
            String path = paths.get(i);
            int dot = path.lastIndexOf('.');
            if (dot > 0 && hashes.get(i).isString() && !hashes.get(i).asString().isEmpty()) {
                action.accept(path, path.substring(0, dot) + "-" + hashes.get(i).asString() + path.substring(dot));
            }
        }
    }
}
