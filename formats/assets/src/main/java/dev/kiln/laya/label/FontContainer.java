package dev.kiln.laya.label;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.InflaterInputStream;
import org.brotli.dec.BrotliInputStream;

/** Takes the tables that drawing needs out of a TTF, OTF, TTC, WOFF or WOFF2 file, and makes a plain font of them. */
final class FontContainer {
    /** In the order of WOFF2's numbers for them; empty for those that are not needed. */
    private static final List<String> TABLES =
            List.of("cmap", "head", "hhea", "hmtx", "maxp", "name", "OS/2", "", "", "", "glyf", "loca", "", "CFF ");

    private static final int MOST_UNPACKED_BYTES = 64 << 20;
    private static final int WOFF2_OWN_TAG = 63;

    private final Source source;
    private final ByteReader in;
    private final Map<String, byte[]> tables = new TreeMap<>();

    private FontContainer(Source source) {
        this.source = source;
        in = new ByteReader(source, ByteOrder.BIG_ENDIAN, Rule.MALFORMED_FILE);
    }

    /** Throws {@link AssetException}. */
    static byte[] unpack(Source source) {
        source.requireContent();
        FontContainer file = new FontContainer(source);
        try {
            if (source.hasSignature(0, "wOF2")) {
                file.readWoff2();
            } else if (source.hasSignature(0, "wOFF")) {
                file.readWoff();
            } else {
                file.readPlain();
            }
        } catch (IOException | RuntimeException e) {
            // The offsets of a damaged font point anywhere, and its place in unpacked data would help nobody.
            throw damaged(source);
        }
        return file.assemble();
    }

    static AssetException damaged(Source source) {
        return new AssetException(
                Rule.MALFORMED_FILE, source.location(), "the font is damaged or of an unknown kind", "Copy it again.");
    }

    /** Of a collection, its first font. */
    private void readPlain() {
        if (source.hasSignature(0, "ttcf")) {
            in.seek(12);
            in.seek(in.u32());
        }
        in.skip(4);
        int count = in.u16();
        in.skip(6);
        for (int i = 0; i < count; i++) {
            String tag = tag();
            in.skip(4);
            long offset = in.u32();
            long length = in.u32();
            if (isWanted(tag)) {
                tables.put(tag, slice(offset, length));
            }
        }
    }

    private void readWoff() throws IOException {
        in.seek(12);
        int count = in.u16();
        in.seek(44);
        for (int i = 0; i < count; i++) {
            String tag = tag();
            long offset = in.u32();
            long stored = in.u32();
            long length = in.u32();
            in.skip(4);
            if (isWanted(tag)) {
                byte[] bytes = slice(offset, stored);
                tables.put(
                        tag, stored == length ? bytes : all(new InflaterInputStream(new ByteArrayInputStream(bytes))));
            }
        }
    }

    private void readWoff2() throws IOException {
        in.seek(12);
        int count = in.u16();
        in.seek(20);
        long stored = in.u32();
        in.seek(48);
        Map<String, int[]> ranges = new TreeMap<>();
        Set<String> transformed = new HashSet<>();
        for (int i = 0, start = 0; i < count; i++) {
            int flags = in.u8();
            int number = flags & WOFF2_OWN_TAG;
            String tag = number == WOFF2_OWN_TAG ? tag() : number < TABLES.size() ? TABLES.get(number) : "";
            int length = base128();
            // Version 0 is a transform for these two tables, and none for the others.
            if ((flags >> 6 == 0) == (tag.equals("glyf") || tag.equals("loca"))) {
                transformed.add(tag);
                length = base128();
            }
            ranges.put(tag, new int[] {start, length});
            start += length;
        }
        byte[] data = all(new BrotliInputStream(new ByteArrayInputStream(in.bytes(stored))));
        ranges.forEach((tag, range) -> {
            if (isWanted(tag)) {
                Objects.checkFromIndexSize(range[0], range[1], data.length);
                tables.put(tag, Arrays.copyOfRange(data, range[0], range[0] + range[1]));
            }
        });
        if (transformed.contains("glyf")) {
            Woff2Glyphs.restore(tables, transformed.contains("hmtx"));
        }
    }

    private boolean isWanted(String tag) {
        return !tag.isEmpty() && TABLES.contains(tag) && !tables.containsKey(tag);
    }

    private String tag() {
        return new String(in.bytes(4), StandardCharsets.ISO_8859_1);
    }

    private int base128() {
        int value = 0;
        int group;
        do {
            group = in.u8();
            value = value << 7 | (group & 0x7f);
        } while (group > 0x7f);
        return value;
    }

    private byte[] slice(long offset, long length) {
        int next = in.position();
        in.seek(offset);
        byte[] bytes = in.bytes(length);
        in.seek(next);
        return bytes;
    }

    private static byte[] all(InputStream packed) throws IOException {
        try (packed) {
            return packed.readNBytes(MOST_UNPACKED_BYTES);
        }
    }

    private byte[] assemble() {
        int offset = 12 + 16 * tables.size();
        ByteBuffer out = ByteBuffer.allocate(offset
                + tables.values().stream().mapToInt(table -> table.length).sum());
        out.putInt(tables.containsKey("CFF ") ? 0x4f54544f : 0x00010000)
                .putShort((short) tables.size())
                .position(12);
        for (Map.Entry<String, byte[]> table : tables.entrySet()) {
            byte[] bytes = table.getValue();
            out.put(table.getKey().getBytes(StandardCharsets.ISO_8859_1))
                    .putInt(0)
                    .putInt(offset)
                    .putInt(bytes.length);
            out.put(offset, bytes);
            offset += bytes.length;
        }
        return out.array();
    }
}
