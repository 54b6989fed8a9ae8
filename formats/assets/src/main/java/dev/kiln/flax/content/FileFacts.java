package dev.kiln.flax.content;

import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FlaxContainer;
import dev.kiln.io.Source;
import dev.kiln.json.JsonText;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What {@code inspect} shows of a container, around the facts of its first asset's content. */
final class FileFacts {
    private FileFacts() {}

    static Map<String, @Nullable Object> of(
            Source source, FlaxContainer container, boolean hashesMatch, @Nullable AssetContent content) {
        FlaxContainer.Header header = container.assets().get(0);
        Map<String, @Nullable Object> facts = JsonText.object(
                "typeName", header.typeName(),
                "id", header.id().toString(),
                "serializedVersion", header.version());
        if (content != null) {
            content.describe(facts);
        }
        facts.putAll(JsonText.object(
                "fileSize", source.bytes().length,
                "sha256", HexFormat.of().formatHex(ByteSlice.of(source.bytes()).sha256()),
                "storageVersion", container.storageVersion(),
                "contentKey", container.contentKey(),
                "assetCount", container.assets().size(),
                "headerOffset", header.offset(),
                "headerHash", Integer.toUnsignedLong(header.hash()),
                "headerHashValid", hashesMatch,
                "customDataSize", header.customData().size(),
                "metadataSize", header.metadata().size(),
                "dependencies",
                        header.dependencies().stream()
                                .map(it -> it.id().toString())
                                .toList(),
                "chunks", chunkFacts(container, header)));
        if (container.assets().size() > 1) {
            facts.put(
                    "assets",
                    container.assets().stream()
                            .map(it -> JsonText.object("id", it.id().toString(), "typeName", it.typeName()))
                            .toList());
        }
        return facts;
    }

    private static List<Map<String, @Nullable Object>> chunkFacts(
            FlaxContainer container, FlaxContainer.Header header) {
        List<Map<String, @Nullable Object>> chunks = new ArrayList<>();
        for (int slot = 0; slot < FlaxContainer.SLOTS; slot++) {
            FlaxContainer.Chunk chunk = container.chunk(header, slot);
            if (chunk != null && chunk.data() != null) {
                chunks.add(JsonText.object(
                        "slot", slot,
                        "offset", chunk.offset(),
                        "storedSize", chunk.storedSize(),
                        "flags", chunk.flags(),
                        "size", chunk.data().size(),
                        "sha256", HexFormat.of().formatHex(chunk.data().sha256())));
            }
        }
        return chunks;
    }
}
