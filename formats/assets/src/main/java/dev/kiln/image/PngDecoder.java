package dev.kiln.image;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Decodes every kind of PNG straight to RGBA. Of an animated PNG it takes the still picture. */
final class PngDecoder implements ImageDecoder {
    /** Deflate cannot expand its input further, so a header that claims more pixels is refused unread. */
    private static final int BEST_DEFLATE_RATIO = 1032;

    /** Rows up to this many bytes are inflated into a buffer that each thread keeps, since fresh memory is slow. */
    private static final int REUSED_BYTES = 1 << 20;

    private static final ThreadLocal<byte[]> REUSED_ROWS = ThreadLocal.withInitial(() -> new byte[REUSED_BYTES]);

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
    private byte[] compressed = {};
    private int compressedStart;
    private int compressedLength;
    private byte[] palette = {};
    private byte[] transparency = {};

    PngDecoder(Source source) {
        this.source = source;
        header = PngHeader.read(source);
    }

    @Override
    public ImageSize size() {
        return PngNotes.read(source).orientation().shownSize(header.size());
    }

    @Override
    public Pixels decode() {
        readChunks();
        Pixels stored = header.isPlain() && header.channels() >= 3 && transparency.length == 0
                ? colorsToPixels(inflate())
                : toPixels(inflate());
        return PngNotes.read(source).orientation().apply(stored);
    }

    @Override
    public CroppedPixels decodeVisible() {
        if (header.colorType() != PngHeader.INDEXED
                || !header.isPlain()
                || PngNotes.read(source).orientation() != Orientation.UPRIGHT) {
            return CroppedPixels.whole(decode());
        }
        readChunks();
        byte[] rows = inflate();
        int width = header.width();
        for (int y = 0, start = 1; y < header.height(); y++, start += 1 + width) {
            if (rows[start - 1] != PngFilter.NONE) {
                byte[] row = Arrays.copyOfRange(rows, start, start + width);
                byte[] above = y == 0 ? new byte[width] : Arrays.copyOfRange(rows, start - 1 - width, start - 1);
                unfilter(filterAt(rows, start - 1), row, above);
                System.arraycopy(row, 0, rows, start, width);
            }
        }
        return new PngIndexes(rows, header, PngSamples.paletteTable(palette, transparency)).withoutMargins();
    }

    private void readChunks() {
        ByteBuffer bytes = ByteBuffer.wrap(source.bytes());
        int at = Png.SIGNATURE.length();
        while (true) {
            int room = bytes.limit() - at - PngNotes.CHUNK_OVERHEAD;
            int length = room < 0 ? -1 : bytes.getInt(at);
            if (length < 0 || length > room) {
                throw Images.damaged(Location.atByte(source.file(), at), "the PNG ends early");
            }
            String type = new String(source.bytes(), at + 4, 4, StandardCharsets.ISO_8859_1);
            if (type.equals("IEND")) {
                return;
            }
            // A chunk whose name starts in lower case is optional, and may be skipped unchecked.
            if (Character.isUpperCase(type.charAt(0)) || type.equals("tRNS")) {
                CRC32 checksum = new CRC32();
                checksum.update(source.bytes(), at + 4, length + 4);
                if ((int) checksum.getValue() != bytes.getInt(at + 8 + length)) {
                    throw Images.damaged(Location.atByte(source.file(), at), "a chunk of the PNG fails its checksum");
                }
                take(type, at + 8, length);
            }
            at += length + PngNotes.CHUNK_OVERHEAD;
        }
    }

    private void take(String type, int data, int length) {
        switch (type) {
            case "IDAT" -> addData(data, length);
            case "PLTE" -> palette = Arrays.copyOfRange(source.bytes(), data, data + length);
            case "tRNS" -> transparency = Arrays.copyOfRange(source.bytes(), data, data + length);
            case "IHDR" -> {}
            default ->
                throw Images.damaged(
                        Location.atByte(source.file(), data - 8), "the PNG has a required chunk of an unknown type");
        }
    }

    /** The data of a single chunk is inflated where it lies. */
    private void addData(int data, int length) {
        if (compressedLength == 0) {
            compressed = source.bytes();
            compressedStart = data;
        } else {
            if (compressedStart > 0) {
                compressed = Arrays.copyOfRange(compressed, compressedStart, compressed.length);
                compressedStart = 0;
            }
            System.arraycopy(source.bytes(), data, compressed, compressedLength, length);
        }
        compressedLength += length;
    }

    private List<Pass> passes() {
        return header.interlaced() ? ADAM7 : WHOLE;
    }

    /** The result may be longer than the rows, and lasts only until this thread decodes again. */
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
            byte[] rows = size <= REUSED_BYTES ? REUSED_ROWS.get() : new byte[(int) size];
            if (Zlib.inflate(compressed, compressedStart, compressedLength, rows, (int) size)) {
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

    /** Most game art is 8-bit RGBA or RGB, of which a pixel is an int. */
    private Pixels colorsToPixels(byte[] rows) {
        int width = header.width();
        Pixels pixels = new Pixels(width, header.height(), AlphaMode.STRAIGHT);
        IntBuffer out = pixels.abgr();
        boolean opaque = header.colorType() == PngHeader.RGB;
        IntBuffer[] views = Pixels.asIntsFromEachByte(rows);
        int[][] recent = new int[2][width];
        int[] withAlpha = new int[opaque ? width : 0];
        for (int y = 0, start = 1, step = 1 + header.rowBytes(width); y < header.height(); y++, start += step) {
            int[] row = recent[y & 1];
            if (opaque) {
                readRgb(rows, start, row);
            } else {
                views[start & 3].get(start >> 2, row);
            }
            PngFilter.undo(filterAt(rows, start - 1), row, recent[~y & 1]);
            out.put(opaque ? addAlpha(row, withAlpha) : row);
        }
        return pixels;
    }

    private static void readRgb(byte[] rows, int start, int[] row) {
        for (int x = 0, at = start; x < row.length; x++, at += 3) {
            row[x] = rows[at] & 0xff | (rows[at + 1] & 0xff) << 8 | (rows[at + 2] & 0xff) << 16;
        }
    }

    private static int[] addAlpha(int[] row, int[] result) {
        for (int x = 0; x < row.length; x++) {
            result[x] = row[x] | 0xff000000;
        }
        return result;
    }

    private Pixels toPixels(byte[] rows) {
        Pixels pixels = new Pixels(header.width(), header.height(), AlphaMode.STRAIGHT);
        PngSamples samples = new PngSamples(header, palette, transparency);
        int at = 0;
        for (Pass pass : passes()) {
            int columns = pass.columns(header);
            byte[] above = new byte[header.rowBytes(columns)];
            for (int line = 0, lines = pass.rows(header); line < lines; line++, at += 1 + above.length) {
                byte[] row = Arrays.copyOfRange(rows, at + 1, at + 1 + above.length);
                unfilter(filterAt(rows, at), row, above);
                int first = (pass.y + line * pass.stepY) * header.width() + pass.x;
                samples.expand(row, columns, pixels.rgba(), 4 * first, 4 * pass.stepX);
                above = row;
            }
        }
        return pixels;
    }

    /** Takes up to four bytes of each pixel at a time. */
    private void unfilter(int filter, byte[] row, byte[] above) {
        int stride = header.filterStride();
        for (int first = 0; filter != PngFilter.NONE && first < stride; first += 4) {
            int[] values = gather(row, first, stride);
            PngFilter.undo(filter, values, gather(above, first, stride));
            for (int lane = first; lane < Math.min(stride, first + 4); lane++) {
                for (int x = 0; x < values.length; x++) {
                    row[x * stride + lane] = (byte) (values[x] >> 8 * (lane - first));
                }
            }
        }
    }

    private static int[] gather(byte[] row, int first, int stride) {
        int[] values = new int[row.length / stride];
        for (int lane = first; lane < Math.min(stride, first + 4); lane++) {
            for (int x = 0; x < values.length; x++) {
                values[x] |= (row[x * stride + lane] & 0xff) << 8 * (lane - first);
            }
        }
        return values;
    }
}
