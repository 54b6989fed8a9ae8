package dev.kiln.flax.character;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The source's names for the parts of a written character. They ride in the model's metadata, which only the editor
 * keeps, and they decide only how different meshes overlap, which the engine leaves open.
 *
 * @param skins those of the source that were baked, apart from the default one
 * @param layers back to front in the source; those of several meshes may alternate
 */
@Internal
public record SourceNames(List<String> skins, List<ClipLabel> clips, List<LayerLabel> layers) {
    /** How the metadata starts. */
    static final String SIGNATURE = "{\"Kiln\":";

    /** An animation's name, and the id of its asset. */
    public record ClipLabel(String name, String id) {}

    /** A run of a mesh's vertices that came from one attachment. */
    public record LayerLabel(String slot, String attachment, int mesh, int firstVertex, int vertexCount) {}

    public ByteSlice toMetadata() {
        List<List<Object>> layerRows = layers.stream()
                .map(it -> List.<Object>of(it.slot(), it.attachment(), it.mesh(), it.firstVertex(), it.vertexCount()))
                .toList();
        List<List<String>> clipRows =
                clips.stream().map(it -> List.of(it.name(), it.id())).toList();
        Object labels = JsonText.object("skins", skins, "animations", clipRows, "layers", layerRows);
        return ByteSlice.ofText(JsonText.compact(JsonText.object("Kiln", labels)));
    }

    /** Throws an {@link AssetException} if they are damaged. */
    public static SourceNames of(FlaxFile model) {
        try {
            Json labels = Json.of(
                            new Source(model.file(), model.header().metadata().toArray()))
                    .get("Kiln");
            return new SourceNames(
                    labels.get("skins").elements().stream().map(Json::asString).toList(),
                    rows(
                            labels.get("animations"),
                            2,
                            row -> new ClipLabel(
                                    row.get(0).asString(), row.get(1).asString())),
                    rows(labels.get("layers"), 5, SourceNames::layer));
        } catch (AssetException e) {
            throw damaged(model, e.diagnostic().problem());
        }
    }

    static AssetException damaged(FlaxFile model, String problem) {
        long offset = model.container().customDataOffset(model.header())
                + model.header().customData().size()
                + 12;
        return new AssetException(
                Rule.MALFORMED_FILE,
                Location.atByte(model.file(), offset),
                "Kiln's labels in the model's metadata are damaged: " + problem,
                "Convert the source again.");
    }

    private static LayerLabel layer(List<Json> row) {
        return new LayerLabel(
                row.get(0).asString(),
                row.get(1).asString(),
                row.get(2).asInt(),
                row.get(3).asInt(),
                row.get(4).asInt());
    }

    private static <T> List<T> rows(Json table, int columns, Function<List<Json>, T> reader) {
        List<T> rows = new ArrayList<>();
        for (Json row : table.elements()) {
            if (row.elements().size() != columns) {
                throw row.expected("a row of " + columns + " values");
            }
            rows.add(reader.apply(row.elements()));
        }
        return rows;
    }
}
