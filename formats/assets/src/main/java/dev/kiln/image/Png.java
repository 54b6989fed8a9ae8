package dev.kiln.image;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.kiln.Internal;
import dev.kiln.io.ByteWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32;

/**
 * Encodes pictures as 8-bit RGBA PNG, and pages also with a palette. The bytes are stored as they are, whatever their
 * alpha mode.
 */
public final class Png {
    static final String SIGNATURE = "\211PNG\r\n\032\n";

    private Png() {}

    /** Loads the compressor, which takes some 30 ms. A thread with nothing else to do may call it ahead of need. */
    @Internal
    public static void prepare() {
        Zlib.prepare();
    }

    public static byte[] encode(Pixels pixels, Effort effort) {
        return file(pixels, imageData(pixels, effort));
    }

    /** An atlas page, which carries Kiln's mark and its alpha mode. */
    @Internal
    public static byte[] page(Pixels pixels, Effort effort) {
        return page(new ImageSize(pixels.width(), pixels.height()), pixels.alpha(), imageData(pixels, effort));
    }

    static byte[] page(ImageSize size, AlphaMode alpha, byte[] data) {
        return finish(start(size.width(), size.height()).bytes(writerChunk()).bytes(alphaChunk(alpha)), data);
    }

    private static byte[] finish(ByteWriter start, byte[] data) {
        byte[] head = start.toByteArray();
        return ByteBuffer.allocate(head.length + data.length + 2 * PngNotes.CHUNK_OVERHEAD)
                .put(head)
                .put(chunk("IDAT", data))
                .put(chunk("IEND", new byte[0]))
                .array();
    }

    /** An atlas page with a palette. Its rows are not filtered, since indices have no slope to predict. */
    @Internal
    public static byte[] page(IndexedPixels picture, Effort effort) {
        int[] palette = picture.palette();
        ByteBuffer colors = ByteBuffer.allocate(3 * palette.length);
        byte[] alphas = new byte[palette.length];
        for (int entry = 0; entry < palette.length; entry++) {
            colors.put((byte) palette[entry]).put((byte) (palette[entry] >> 8)).put((byte) (palette[entry] >> 16));
            alphas[entry] = (byte) (palette[entry] >> 24);
        }
        int width = picture.width();
        byte[] rows = new byte[(1 + width) * picture.height()];
        for (int y = 0; y < picture.height(); y++) {
            System.arraycopy(picture.indices(), y * width, rows, y * (1 + width) + 1, width);
        }
        return start(width, picture.height(), PngHeader.INDEXED)
                .bytes(writerChunk())
                .bytes(alphaChunk(picture.alpha()))
                .bytes(chunk("PLTE", colors.array()))
                .bytes(chunk("tRNS", alphas))
                .bytes(chunk("IDAT", Zlib.deflate(rows, rows.length, effort == Effort.FAST ? 7 : 12)))
                .bytes(chunk("IEND", new byte[0]))
                .toByteArray();
    }

    private static byte[] writerChunk() {
        return chunk("tEXt", ("Software\0" + PageMark.WRITER).getBytes(ISO_8859_1));
    }

    /** A whole file around a picture's {@link #imageData}. The notes are {@link #chunk}s to put before it. */
    @Internal
    public static byte[] file(Pixels pixels, byte[] data, byte[]... notes) {
        ByteWriter file = start(pixels.width(), pixels.height());
        Arrays.stream(notes).forEach(file::bytes);
        return finish(file, data);
    }

    /** The signature and the header. */
    @Internal
    public static ByteWriter start(int width, int height) {
        return start(width, height, PngHeader.RGBA);
    }

    private static ByteWriter start(int width, int height, int colorType) {
        byte[] header = ByteBuffer.allocate(13)
                .putInt(width)
                .putInt(height)
                .put((byte) 8)
                .put((byte) colorType)
                .array();
        return new ByteWriter(ByteOrder.BIG_ENDIAN)
                .bytes(SIGNATURE.getBytes(ISO_8859_1))
                .bytes(chunk("IHDR", header));
    }

    @Internal
    public static byte[] chunk(String type, byte[] data) {
        ByteBuffer chunk = ByteBuffer.allocate(PngNotes.CHUNK_OVERHEAD + data.length);
        chunk.putInt(data.length).put(type.getBytes(ISO_8859_1)).put(data);
        CRC32 checksum = new CRC32();
        checksum.update(chunk.array(), 4, 4 + data.length);
        return chunk.putInt((int) checksum.getValue()).array();
    }

    /** A chunk that says which alpha mode the pixels have, as neither PNG nor most atlas formats can. */
    @Internal
    public static byte[] alphaChunk(AlphaMode mode) {
        return chunk("tEXt", PngNotes.alphaNote(mode).getBytes(ISO_8859_1));
    }

    /** The filtered and compressed rows: the content of an IDAT chunk, or of an APNG frame's fdAT. */
    @Internal
    public static byte[] imageData(Pixels pixels, Effort effort) {
        byte[] room = new byte[Math.multiplyExact(1 + 4 * pixels.width(), pixels.height())];
        return new PngRows(pixels, pixels.height(), effort).compressed(room);
    }
}
