package dev.kiln.flax.bake;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.StoredAsset;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.GraphValue;
import dev.kiln.flax.content.SurfaceReader;
import dev.kiln.io.Source;
import dev.kiln.json.JsonText;
import dev.kiln.rig.Event;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The game's AnimEvent class, of which each event is an instance.
 *
 * @param parameterIds of a Visual Script, by name; the engine finds its parameters by id
 */
@Internal
public record EventReceiver(String typeName, Map<String, String> parameterIds) {
    private static final String VISUAL_SCRIPT = "FlaxEngine.VisualScript";

    /** A class in C# or C++. */
    public static EventReceiver named(String typeName) {
        return new EventReceiver(typeName, Map.of());
    }

    /** Throws an {@link AssetException} unless the file is a sound Visual Script. */
    public static EventReceiver ofVisualScript(Source source, Diagnostics diagnostics) {
        FlaxFile file = FlaxFile.readSound(source, diagnostics);
        StoredAsset asset = new StoredAsset(file.file(), file.container(), file.header(), new FileFaults(diagnostics));
        if (!file.typeName().equals(VISUAL_SCRIPT)) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    asset.location(),
                    "this is a " + file.typeName() + ", and events need a Visual Script",
                    "Name a Visual Script whose base class is AnimEvent.");
        }
        Map<String, String> ids = new HashMap<>();
        asset.readChunk(0, "the script's graph", in -> SurfaceReader.read(in, new Places(file.file())))
                .ifPresent(surface -> surface.parameters()
                        .forEach(it -> ids.put(it.name(), it.id().toString())));
        return new EventReceiver(file.header().id().toString(), ids);
    }

    /** C# reads its fields from "V", Visual Script and other script modules from "D", and C++ from the top level. */
    ByteSlice toJson(Event event) {
        Map<String, @Nullable Object> fields = JsonText.object(
                "Name", event.name(),
                "IntValue", event.intValue(),
                "FloatValue", event.floatValue(),
                "StringValue", event.text(),
                "Audio", Objects.requireNonNullElse(event.audio(), ""),
                "Volume", event.volume(),
                "Balance", event.balance());
        Map<String, @Nullable Object> scripted = new LinkedHashMap<>(fields);
        fields.forEach((name, value) -> {
            String id = parameterIds.get(name);
            if (id != null) {
                int type = value instanceof String
                        ? GraphValue.STRING
                        : value instanceof Integer ? GraphValue.INT : GraphValue.FLOAT;
                scripted.put(id, JsonText.object("Type", type, "Value", value));
            }
        });
        Map<String, @Nullable Object> all = JsonText.object("V", fields, "D", scripted);
        all.putAll(fields);
        return ByteSlice.ofText(JsonText.compact(all));
    }
}
