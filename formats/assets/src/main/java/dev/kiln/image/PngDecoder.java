package dev.kiln.image;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Decodes every kind of PNG straight to RGBA. Of an animated PNG it takes the still picture. */
final class PngDecoder {
    /** Length, type and checksum. */
    private static final int CHUNK_OVERHEAD = 12;

    /** Deflate cannot expand its input further, which exposes a header that promises more than the file holds. */
    private static final int BEST_DEFLATE_RATIO = 1032;

    private static final List<Pass> WHOLE = List.of(new Pass(0, 0, 1, 1));
    private static final List<Pass> ADAM7 = List.of(
            new Pass(0, 0, 8, 8),
            new Pass(4, 0, 8, 8),
            new Pass(0, 4, 4, 8),
            new Pass(2, 0, 4, 4),
            new Pass(0, 2, 2, 4),
            new Pass(1, 0, 2, 2),
            new Pass(0, 1, 1, 2));

    /** A grid of pixels that is stored as a picture of its own. */
    private record Pass(int x, int y, int stepX, int stepY) {
        int columns(PngHeader header) {
            return (header.width() - x + stepX - 1) / stepX;
        }

        int rows(PngHeader header) {
            return columns(header) == 0 ? 0 : (header.height() - y + stepY - 1) / stepY;
        }
    }

    private final Source source;
    private final PngHeader header;
    private final byte[] compressed;
    private int compressedLength;
    private byte[] palette = {};
    private byte[] transparency = {};

    private PngDecoder(Source source) {
        this.source = source;
        header = PngHeader.read(source);
        compressed = new byte[source.bytes().length];
    }

    static Pixels decode(Source source) {
        PngDecoder decoder = new PngDecoder(source);
        decoder.readChunks();
        byte[] rows = decoder.inflate();
        return decoder.header.isPlainRgba() ? decoder.rgbaToPixels(rows) : decoder.toPixels(rows);
    }

    private void readChunks() {
        ByteBuffer bytes = ByteBuffer.wrap(source.bytes());
        int at = PngWriter.SIGNATURE.length();
        while (true) {
            int room = bytes.limit() - at - CHUNK_OVERHEAD;
            int length = room < 0 ? -1 : bytes.getInt(at);
            if (length < 0 || length > room) {
                throw Images.damaged(Location.atByte(source.file(), at), "the PNG ends early");
            }
            String type = new String(source.bytes(), at + 4, 4, StandardCharsets.ISO_8859_1);
            if (type.equals("IEND")) {
                return;
            }
            // A chunk whose name starts in lower case is a remark, which may be skipped unchecked.
            if (Character.isUpperCase(type.charAt(0)) || type.equals("tRNS")) {
                verifyChecksum(at, length, bytes.getInt(at + 8 + length));
                take(type, at + 8, length);
            }
            at += length + CHUNK_OVERHEAD;
        }
    }

    private void verifyChecksum(int chunk, int length, int stored) {
        CRC32 checksum = new CRC32();
        checksum.update(source.bytes(), chunk + 4, length + 4);
        if ((int) checksum.getValue() != stored) {
            throw Images.damaged(Location.atByte(source.file(), chunk), "a chunk of the PNG fails its checksum");
        }
    }

    private void take(String type, int data, int length) {
        switch (type) {
            case "IDAT" -> {
                System.arraycopy(source.bytes(), data, compressed, compressedLength, length);
                compressedLength += length;
            }
            case "PLTE" -> palette = Arrays.copyOfRange(source.bytes(), data, data + length);
            case "tRNS" -> transparency = Arrays.copyOfRange(source.bytes(), data, data + length);
            case "IHDR" -> {}
            default ->
                throw Images.damaged(
                        Location.atByte(source.file(), data - 8), "the PNG has a required chunk of an unknown type");
        }
    }

    private List<Pass> passes() {
        return header.interlaced() ? ADAM7 : WHOLE;
    }

    private byte[] inflate() {
        Location where = source.location();
        Images.checkSize(header.width(), header.height(), where);
        if (header.colorType() == PngHeader.INDEXED && palette.length == 0) {
            throw Images.damaged(where, "the PNG's palette is missing");
        }
        long size = 0;
        for (Pass pass : passes()) {
            size += pass.rows(header) * (1L + header.rowBytes(pass.columns(header)));
        }
        if (size <= (long) BEST_DEFLATE_RATIO * compressedLength) {
            if (size > Integer.MAX_VALUE - 8) {
                Limit.DECOMPRESSED_BYTES.check(size, where);
            }
            Limit.checkHeap(size, where);
            byte[] rows = new byte[(int) size];
            if (Zlib.inflate(compressed, compressedLength, rows)) {
                return rows;
            }
        }
        throw Images.damaged(where, "the PNG's data does not decompress to its " + header.size() + " pixels");
    }

    private int filterAt(byte[] rows, int at) {
        int filter = rows[at] & 0xff;
        if (filter > PngFilter.PAETH) {
            throw Images.damaged(source.location(), "a row of the PNG has the unknown filter " + filter);
        }
        return filter;
    }

    private Pixels rgbaToPixels(byte[] rows) {
        Pixels pixels = new Pixels(header.width(), header.height(), AlphaMode.STRAIGHT);
        PngRgbaRows restored = new PngRgbaRows(pixels);
        for (int at = 0; at < rows.length; at += 1 + 4 * header.width()) {
            restored.add(filterAt(rows, at), rows, at + 1);
        }
        return pixels;
    }

    private Pixels toPixels(byte[] rows) {
        Pixels pixels = new Pixels(header.width(), header.height(), AlphaMode.STRAIGHT);
        PngSamples samples = new PngSamples(header, palette, transparency);
        int at = 0;
        for (Pass pass : passes()) {
            int columns = pass.columns(header);
            byte[] above = new byte[header.rowBytes(columns)];
            byte[] row = new byte[above.length];
            for (int line = 0, lines = pass.rows(header); line < lines; line++) {
                System.arraycopy(rows, at + 1, row, 0, row.length);
                PngFilter.undo(filterAt(rows, at), row, above, header.filterStride());
                int first = (pass.y + line * pass.stepY) * header.width() + pass.x;
                samples.expand(row, columns, pixels.rgba(), 4 * first, 4 * pass.stepX);
                at += 1 + row.length;
                byte[] spare = above;
                above = row;
                row = spare;
            }
        }
        return pixels;
    }
}
