package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.files.Inputs;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** How a Flax project treats colour. From Flax 1.12 it may be linear, and a texture not marked sRGB then washes out. */
public enum FlaxColorSpace {
    GAMMA,
    LINEAR;

    /** A JSON asset starts with its id and type. */
    private static final int HEAD_BYTES = 512;

    /**
     * That of the project whose "Content" folder is or holds a folder; gamma, the engine's default, if there is none.
     * Throws an {@link dev.kiln.diagnostic.AssetException} if the project's settings are damaged.
     */
    @Internal
    public static FlaxColorSpace ofProjectAt(Path folder) {
        boolean gamma = ContentFolder.above(folder.resolve("asset"))
                .flatMap(FlaxColorSpace::graphicsSettings)
                .map(settings -> settings.get("Data").get("GammaColorSpace").asBoolean(true))
                .orElse(true);
        return gamma ? GAMMA : LINEAR;
    }

    /** The asset that the game's settings name by its id. It may have been moved, but seldom is. */
    private static Optional<Json> graphicsSettings(Path content) {
        Inputs inputs = new Inputs();
        Path game = content.resolve("GameSettings.json");
        String id = inputs.isFile(game)
                ? Json.of(inputs.read(game)).get("Data").get("Graphics").asString("")
                : "";
        Path usual = content.resolve("Settings");
        return (id.isEmpty() ? Stream.of(usual) : Stream.of(usual, content))
                .filter(inputs::isFolder)
                .flatMap(it -> inputs.walk(it).stream())
                .filter(file -> FileNames.extension(file).equals("json"))
                .filter(file -> new String(inputs.readHead(file, HEAD_BYTES).bytes(), StandardCharsets.UTF_8)
                        .contains(".GraphicsSettings\""))
                .map(file -> Json.of(inputs.read(file)))
                .filter(asset -> id.isEmpty() || asset.get("ID").asString("").equals(id))
                .findFirst();
    }
}
