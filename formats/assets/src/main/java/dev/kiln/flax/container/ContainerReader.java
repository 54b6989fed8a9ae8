package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.FlaxContainer.Chunk;
import dev.kiln.flax.container.FlaxContainer.Header;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import net.jpountz.lz4.LZ4Exception;
import net.jpountz.lz4.LZ4Factory;

/** Reads a {@link FlaxContainer}, making the engine's checks and those of offsets and sizes that it omits. */
@Internal
public final class ContainerReader {
    /** An LZ4 block cannot unpack to more than this many times its size. */
    private static final int LZ4_GREATEST_RATIO = 255;

    private final Source source;
    private final ByteSlice file;
    private final FlaxInput in;
    private final FileFaults faults;
    private final List<Extent> extents = new ArrayList<>();
    private int version;
    private boolean hashesMatch = true;
    private boolean cutShort;
    private long unpackedBytes;

    /** What the table of contents says of an asset. */
    private record Entry(int position, Guid id, String typeName, long headerOffset) {}

    /** A row of the chunk table. */
    private record Row(int position, long offset, long size, int flags) {}

    /** A range of the file, and the field that points to it. */
    private record Extent(long start, long end, String name, int fieldPosition) {}

    public ContainerReader(Source source, FileFaults faults) {
        this.source = source;
        this.file = ByteSlice.of(source.bytes());
        this.in = new FlaxInput(source.file(), file, 0, false, Rule.HEADER_INVALID, faults);
        this.faults = faults;
    }

    /** Throws an {@link AssetException} if the tables or a header cannot be read. */
    public FlaxContainer read() {
        readSignature();
        ByteSlice keyBlock = version >= 8 ? readKeyBlock() : ByteSlice.EMPTY;
        List<Entry> entries = readEntries();
        List<Row> rows = in.list(version >= 8 ? 12 : 8, "chunks", this::readRow);
        extents.add(new Extent(0, in.position(), "the tables", 0));
        List<Header> headers = new ArrayList<>();
        long headerBytes = 0;
        for (Entry entry : entries) {
            headers.add(readHeader(entry, rows.size()));
            headerBytes += in.position() - entry.headerOffset();
            if (headerBytes > file.size()) {
                throw in.stop(Rule.HEADER_INVALID, entry.position(), "the asset headers overlap", FileFaults.DAMAGED);
            }
        }
        List<Chunk> chunks = new ArrayList<>();
        rows.forEach(row -> chunks.add(readChunk(row, chunks.size())));
        checkExtents();
        return new FlaxContainer(version, keyBlock, headers, chunks);
    }

    public boolean hashesMatch() {
        return hashesMatch;
    }

    private void readSignature() {
        if (!source.hasSignature(0, FlaxContainer.MAGIC)) {
            throw in.stop(
                    Rule.HEADER_INVALID,
                    0,
                    "the file does not start with Flax's signature \"" + FlaxContainer.MAGIC + "\"",
                    "It is another kind of file, or damaged.");
        }
        in.skip(FlaxContainer.MAGIC.length());
        version = in.i32();
        if (version < FlaxContainer.OLDEST_VERSION || version > FlaxContainer.NEWEST_VERSION) {
            boolean engineReads = version >= 4 && version < FlaxContainer.OLDEST_VERSION;
            throw in.stop(
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    4,
                    "the storage version is " + Integer.toUnsignedString(version) + ", and Kiln reads 7 to 9",
                    engineReads
                            ? "It is from before Flax 1.0; save the asset again in the editor."
                            : "The file is damaged, or from a Flax that is newer than this Kiln.");
        }
    }

    private ByteSlice readKeyBlock() {
        int start = in.position();
        ByteSlice block = in.view(FlaxContainer.KEY_BLOCK_BYTES);
        if (block.i32(0) != 0 && !isPackage()) {
            in.report(
                    Rule.HEADER_INVALID,
                    start,
                    "the content key is " + block.i32(0) + ", and the editor loads only files with 0",
                    "The file is damaged, or was cooked for one game; use the project's own copy.");
        }
        return block;
    }

    private boolean isPackage() {
        return FileNames.extension(source.file()).equals("flaxpac");
    }

    private List<Entry> readEntries() {
        int start = in.position();
        List<Entry> entries = in.list(
                20 + 2 * FlaxContainer.typeNameUnits(version),
                "asset entries",
                () -> new Entry(in.position(), in.guid(), readTypeName(), in.u32()));
        if (entries.isEmpty()) {
            throw in.stop(Rule.HEADER_INVALID, start, "the file holds no asset", FileFaults.DAMAGED);
        }
        if (entries.size() > 1 && !isPackage()) {
            in.report(
                    Rule.HEADER_INVALID,
                    start,
                    "the file holds " + entries.size() + " assets, and the engine allows one",
                    "Only a .flaxpac package may hold several.");
        }
        return entries;
    }

    private String readTypeName() {
        String padded = in.units16(FlaxContainer.typeNameUnits(version), TextMask.PLAIN);
        int end = padded.indexOf(0);
        return end < 0 ? padded : padded.substring(0, end);
    }

    private Row readRow() {
        return new Row(in.position(), in.u32(), in.u32(), version >= 8 ? in.i32() : 0);
    }

    private Header readHeader(Entry entry, int chunkCount) {
        int offsetField = entry.position() + 16 + 2 * FlaxContainer.typeNameUnits(version);
        if (entry.headerOffset() > file.size()
                || entry.headerOffset() < extents.get(0).end()) {
            throw in.stop(
                    Rule.HEADER_INVALID,
                    offsetField,
                    "the asset header is said to be at byte " + entry.headerOffset() + ", but the tables end at "
                            + extents.get(0).end() + " and the file at " + file.size(),
                    FileFaults.DAMAGED);
        }
        int start = (int) entry.headerOffset();
        in.seek(start);
        Guid id = in.guid();
        String typeName = readTypeName();
        int serializedVersion = in.i32();
        Ints slots = readSlots(chunkCount);
        ByteSlice customData = in.blob();
        int hashPosition = in.position();
        int hash = in.i32();
        ByteSlice metadata = in.blob();
        List<FlaxContainer.Dependency> dependencies = version >= 9
                ? in.list(24, "dependencies", () -> new FlaxContainer.Dependency(in.guid(), in.i64()))
                : List.of();
        extents.add(new Extent(start, in.position(), "the asset header", offsetField));

        Header header = new Header(start, id, typeName, serializedVersion, slots, customData, metadata, dependencies);
        if (hash != header.hash()) {
            hashesMatch = false;
            in.report(
                    Rule.CHECKSUM_MISMATCH,
                    hashPosition,
                    "the header hash is " + Integer.toUnsignedString(hash) + ", but the id, version and custom data"
                            + " size give " + Integer.toUnsignedString(header.hash()),
                    FileFaults.DAMAGED);
        } else if (!id.equals(entry.id()) || !typeName.equals(entry.typeName())) {
            in.report(
                    Rule.HEADER_INVALID,
                    entry.position(),
                    "the table lists " + entry.typeName() + " " + entry.id() + ", but the header is that of " + typeName
                            + " " + id,
                    FileFaults.DAMAGED);
        } else if (id.equals(Guid.NONE)) {
            in.report(Rule.HEADER_INVALID, start, "the asset's id is zero, which means no asset", FileFaults.DAMAGED);
        }
        return header;
    }

    private Ints readSlots(int chunkCount) {
        int[] slots = new int[FlaxContainer.SLOTS];
        for (int slot = 0; slot < slots.length; slot++) {
            slots[slot] = in.i32();
            if (slots[slot] < -1 || slots[slot] >= chunkCount) {
                in.report(
                        Rule.CHUNK_INVALID,
                        in.position() - 4,
                        "slot " + slot + " points to row " + slots[slot] + " of a table of "
                                + Decimals.count(chunkCount, "chunk"),
                        FileFaults.DAMAGED);
            }
        }
        return Ints.of(slots);
    }

    private Chunk readChunk(Row row, int index) {
        ByteSlice data = null;
        if (row.size() == 0) {
            in.report(
                    Rule.CHUNK_INVALID, row.position() + 4, "chunk " + index + " has a size of 0", FileFaults.DAMAGED);
            cutShort = true;
        } else if (row.offset() + row.size() > file.size()) {
            // A cut loses every later chunk too, and that is one fault.
            if (!cutShort) {
                in.report(
                        Rule.CHUNK_INVALID,
                        row.position(),
                        "chunk " + index + " takes bytes " + row.offset() + " to " + (row.offset() + row.size())
                                + ", but the file ends at " + file.size(),
                        "The file is cut short or damaged; restore it.");
            }
            cutShort = true;
        } else {
            extents.add(new Extent(row.offset(), row.offset() + row.size(), "chunk " + index, row.position()));
            ByteSlice stored = file.slice((int) row.offset(), (int) row.size());
            data = (row.flags() & Chunk.LZ4) == 0
                    ? stored
                    : faults.attempt(() -> unpack(stored, (int) row.offset(), index))
                            .orElse(null);
        }
        return new Chunk(row.offset(), row.size(), row.flags(), data);
    }

    private ByteSlice unpack(ByteSlice stored, int offset, int index) {
        String problem = "the LZ4 data of chunk " + index + " does not unpack to its stated size";
        int size = stored.size() > 4 ? stored.i32(0) : 0;
        if (size <= 0 || size > (long) LZ4_GREATEST_RATIO * stored.size()) {
            throw in.stop(Rule.CHUNK_INVALID, offset, problem, FileFaults.DAMAGED);
        }
        unpackedBytes += size;
        Limit.DECOMPRESSED_BYTES.check(unpackedBytes, in.at(offset));
        Limit.checkHeap(unpackedBytes, in.at(offset));
        byte[] data = new byte[size];
        try {
            int length = LZ4Factory.safeInstance()
                    .safeDecompressor()
                    .decompress(source.bytes(), offset + 4, stored.size() - 4, data, 0);
            if (length == size) {
                return ByteSlice.of(data);
            }
        } catch (LZ4Exception | IndexOutOfBoundsException e) {
            throw in.stop(Rule.CHUNK_INVALID, offset, problem, FileFaults.DAMAGED);
        }
        throw in.stop(Rule.CHUNK_INVALID, offset, problem, FileFaults.DAMAGED);
    }

    private void checkExtents() {
        extents.sort(Comparator.comparingLong(Extent::start));
        Extent furthest = extents.get(0);
        for (Extent extent : extents.subList(1, extents.size())) {
            if (extent.start() < furthest.end()) {
                in.report(
                        Rule.CHUNK_INVALID,
                        extent.fieldPosition(),
                        extent.name() + " starts at byte " + extent.start() + ", inside " + furthest.name(),
                        FileFaults.DAMAGED);
            }
            furthest = extent.end() > furthest.end() ? extent : furthest;
        }
        if (!cutShort) {
            in.seek(furthest.end());
            in.expectEnd(furthest.name());
        }
    }
}
