package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** One asset of a container, for the reader of its type. */
@Internal
public record StoredAsset(Path file, FlaxContainer container, FlaxContainer.Header header, FileFaults faults) {
    public int version() {
        return header.version();
    }

    /** A reader of a chunk that the asset needs. Empty if it is absent or damaged, which has then been reported. */
    Optional<FlaxInput> chunk(int slot, String content) {
        if (header.slots().get(slot) == -1) {
            faults.add(
                    Rule.CHUNK_INVALID,
                    Location.atByte(file, container.slotOffset(header, slot)),
                    "chunk " + slot + ", which holds " + content + ", is missing",
                    FileFaults.DAMAGED);
        }
        FlaxContainer.Chunk chunk = container.chunk(header, slot);
        if (chunk == null || chunk.data() == null) {
            return Optional.empty();
        }
        return Optional.of(
                new FlaxInput(file, chunk.data(), chunk.offset(), chunk.isCompressed(), Rule.CHUNK_INVALID, faults));
    }

    /** Reads a chunk that the asset needs. Empty if that could not be finished, which has then been reported. */
    public <T> Optional<T> readChunk(int slot, String content, Function<FlaxInput, T> reader) {
        return chunk(slot, content).flatMap(in -> faults.attempt(() -> reader.apply(in)));
    }

    public FlaxInput customData() {
        long offset = container.customDataOffset(header) + 4;
        return new FlaxInput(file, header.customData(), offset, false, Rule.HEADER_INVALID, faults);
    }

    public Location location() {
        return Location.atByte(file, header.offset());
    }
}
