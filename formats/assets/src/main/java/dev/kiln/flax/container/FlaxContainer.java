package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The storage of a {@code .flax} file or a {@code .flaxpac} package: asset headers that point into one table of chunks.
 *
 * @param keyBlock the content key and three unused words; empty in storage version 7
 */
@Internal
public record FlaxContainer(int storageVersion, ByteSlice keyBlock, List<Header> assets, List<Chunk> chunks) {
    public static final String MAGIC = "CFWF";
    static final int OLDEST_VERSION = 7;
    static final int NEWEST_VERSION = 9;
    static final int KEY_BLOCK_BYTES = 16;
    public static final int SLOTS = 16;

    /** One asset as today's editor stores it, with chunks by their slot. */
    public static FlaxContainer of(
            Guid id,
            String typeName,
            int version,
            ByteSlice customData,
            ByteSlice metadata,
            Map<Integer, ByteSlice> bySlot) {
        int[] slots = new int[SLOTS];
        List<Chunk> chunks = new ArrayList<>();
        for (int slot = 0; slot < SLOTS; slot++) {
            ByteSlice data = bySlot.get(slot);
            slots[slot] = data == null ? -1 : chunks.size();
            if (data != null) {
                chunks.add(new Chunk(0, data.size(), 0, data));
            }
        }
        Header header = new Header(0, id, typeName, version, Ints.of(slots), customData, metadata, List.of());
        return new FlaxContainer(NEWEST_VERSION, ByteSlice.of(new byte[KEY_BLOCK_BYTES]), List.of(header), chunks);
    }

    static int typeNameUnits(int storageVersion) {
        return storageVersion >= 9 ? 64 : 40;
    }

    public int contentKey() {
        return keyBlock.size() == 0 ? 0 : keyBlock.i32(0);
    }

    /** The chunk in one of an asset's slots; null if the slot is empty or points nowhere. */
    public @Nullable Chunk chunk(Header asset, int slot) {
        int index = asset.slots().get(slot);
        return index >= 0 && index < chunks.size() ? chunks.get(index) : null;
    }

    /** Where a header's serialized version is stored. The slots follow it. */
    public long versionOffset(Header asset) {
        return asset.offset() + 16 + 2L * typeNameUnits(storageVersion);
    }

    long slotOffset(Header asset, int slot) {
        return versionOffset(asset) + 4 + 4L * slot;
    }

    /** Where the size of a header's custom data is stored. The data follows it. */
    public long customDataOffset(Header asset) {
        return slotOffset(asset, SLOTS);
    }

    /**
     * What the container says about one asset.
     *
     * @param offset where it was read; 0 if it was not
     * @param slots for each of the asset's chunk numbers, an index into the table or -1
     * @param metadata JSON that only the editor reads; may be empty
     */
    public record Header(
            long offset,
            Guid id,
            String typeName,
            int version,
            Ints slots,
            ByteSlice customData,
            ByteSlice metadata,
            List<Dependency> dependencies) {
        private static final int HASH_FACTOR = 397;

        /** It covers no chunk: the format has no checksum of contents. */
        public int hash() {
            int ofId = id.a() ^ id.b() ^ id.c() ^ id.d();
            return ((ofId * HASH_FACTOR) ^ version) * HASH_FACTOR ^ customData.size();
        }
    }

    /** Another asset, and the time in the engine's ticks at which it had last been changed. */
    public record Dependency(Guid id, long time) {}

    /**
     * A block of content.
     *
     * @param offset with {@code storedSize}, where it was read; a writer works them out anew
     * @param data after decompression; null if the chunk is damaged, which has then been reported
     */
    public record Chunk(
            long offset,
            long storedSize,
            int flags,
            @Nullable ByteSlice data) {
        public static final int LZ4 = 1;

        public boolean isCompressed() {
            return (flags & LZ4) != 0;
        }
    }
}
