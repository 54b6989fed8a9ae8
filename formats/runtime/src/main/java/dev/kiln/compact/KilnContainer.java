package dev.kiln.compact;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteWriter;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** The header and chunk table of a {@code .kiln}. */
final class KilnContainer {
    static final String MAGIC = "KILN";
    static final int VERSION = 1;
    /** The latest. Version 2 only has more behaviours, and is written only for a rig that has one of them. */
    static final int PAYLOAD_VERSION = 2;

    static final int HEADER_BYTES = 16;

    private static final String ASSET_TYPE = "RIG2";
    private static final int ENTRY_BYTES = 16;
    private static final int REQUIRED = 1;
    private static final int COUNT_OFFSET = 6;
    private static final int TYPE_OFFSET = 8;
    private static final int PAYLOAD_VERSION_OFFSET = 12;

    static final String DAMAGED = "The file is damaged; copy it again, or convert its source again.";
    static final String NEWER = "Update Kiln, or convert the source again with this version.";

    /** A chunk to write. */
    record Part(String tag, boolean required, byte[] data) {}

    private KilnContainer() {}

    static byte[] write(List<Part> parts) {
        return write(parts, 1);
    }

    static byte[] write(List<Part> parts, int payloadVersion) {
        ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
        out.bytes(letters(MAGIC)).u16(VERSION).u16(parts.size());
        out.bytes(letters(ASSET_TYPE)).i32(payloadVersion);
        for (Part part : parts) {
            byte[] data = part.data();
            out.bytes(letters(part.tag())).i32(part.required() ? REQUIRED : 0);
            out.i32(data.length).i32(checksum(data, 0, data.length));
        }
        out.i32(checksum(out.toByteArray(), 0, out.size()));
        parts.forEach(part -> out.bytes(part.data()));
        return out.toByteArray();
    }

    /** The length of the header with the table and their checksum, from a file's first {@link #HEADER_BYTES}. */
    static int tableEnd(Source source) {
        byte[] bytes = source.bytes();
        if (!source.hasSignature(0, MAGIC.substring(0, Math.min(bytes.length, MAGIC.length())))) {
            throw fault(
                    source,
                    Rule.HEADER_INVALID,
                    0,
                    "this is no .kiln file: it does not start with \"KILN\"",
                    "Check that it is the file you meant, and that nothing has changed it.");
        }
        requireLength(source, HEADER_BYTES, "its header");
        requireVersion(source, "container", u16(bytes, MAGIC.length()), VERSION, MAGIC.length());
        return HEADER_BYTES + ENTRY_BYTES * u16(bytes, COUNT_OFFSET) + Integer.BYTES;
    }

    /** The table. Only the header and the table need be there, and only they are checked. */
    static List<Chunk> readTable(Source source) {
        int end = tableEnd(source);
        requireLength(source, end, "its chunk table");
        byte[] table = source.bytes();
        if (i32(table, end - Integer.BYTES) != checksum(table, 0, end - Integer.BYTES)) {
            throw fault(source, Rule.CHECKSUM_MISMATCH, 0, "the header does not match its checksum", DAMAGED);
        }
        if (!source.hasSignature(TYPE_OFFSET, ASSET_TYPE)) {
            String problem = "the asset type \"" + tagAt(source, TYPE_OFFSET) + "\" is unknown";
            throw fault(source, Rule.FORMAT_UNSUPPORTED, TYPE_OFFSET, problem, NEWER);
        }
        long payloadVersion = Integer.toUnsignedLong(i32(table, PAYLOAD_VERSION_OFFSET));
        requireVersion(source, "payload", payloadVersion, PAYLOAD_VERSION, PAYLOAD_VERSION_OFFSET);
        List<Chunk> chunks = new ArrayList<>();
        int offset = end;
        for (int at = HEADER_BYTES; at < end - Integer.BYTES; at += ENTRY_BYTES) {
            String tag = tagAt(source, at);
            long size = Integer.toUnsignedLong(i32(table, at + 8));
            if (offset + size > Limit.FILE_BYTES.most()) {
                throw fault(source, Rule.CHUNK_INVALID, at, "chunk " + tag + " claims " + size + " bytes", DAMAGED);
            }
            chunks.add(new Chunk(tag, (i32(table, at + 4) & REQUIRED) != 0, offset, (int) size, i32(table, at + 12)));
            offset += (int) size;
        }
        return chunks;
    }

    /** Throws unless the chunk's data is all there and matches its checksum. */
    static void check(Source source, Chunk chunk) {
        requireLength(source, chunk.end(), "chunk " + chunk.tag());
        if (checksum(source.bytes(), chunk.offset(), chunk.size()) != chunk.checksum()) {
            String problem = "chunk " + chunk.tag() + " does not match its checksum";
            throw fault(source, Rule.CHECKSUM_MISMATCH, chunk.offset(), problem, DAMAGED);
        }
    }

    static void requireLength(Source source, int length, String part) {
        int size = source.bytes().length;
        if (size < length) {
            throw fault(
                    source,
                    Rule.CHUNK_INVALID,
                    size,
                    "the file is cut short inside " + part + ", which runs to byte " + length,
                    "Copy or download it again.");
        }
    }

    static AssetException fault(Source source, Rule rule, int offset, String problem, String remedy) {
        return new AssetException(rule, Location.atByte(source.file(), offset), problem, remedy);
    }

    private static void requireVersion(Source source, String part, long found, int known, int offset) {
        if (found < 1 || found > known) {
            throw fault(
                    source,
                    Rule.FORMAT_VERSION_UNSUPPORTED,
                    offset,
                    "the " + part + " has version " + found + ", and this Kiln reads up to version " + known,
                    found > known ? NEWER : DAMAGED);
        }
    }

    /** Little-endian. ByteBuffer would add much to the browser player's size. */
    static int u16(byte[] bytes, int at) {
        return bytes[at] & 0xff | (bytes[at + 1] & 0xff) << 8;
    }

    static int i32(byte[] bytes, int at) {
        return u16(bytes, at) | u16(bytes, at + 2) << 16;
    }

    private static String tagAt(Source source, int offset) {
        char[] tag = new char[4];
        for (int i = 0; i < tag.length; i++) {
            byte letter = source.bytes()[offset + i];
            tag[i] = letter >= ' ' && letter <= '~' ? (char) letter : '?';
        }
        return new String(tag);
    }

    private static byte[] letters(String tag) {
        return tag.getBytes(StandardCharsets.US_ASCII);
    }

    private static int checksum(byte[] bytes, int offset, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, offset, length);
        return (int) crc.getValue();
    }
}
