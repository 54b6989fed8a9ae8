package dev.kiln.renderer.movie;

import dev.kiln.image.Pixels;
import dev.kiln.io.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Set;

/** Animated WebP. The file starts with its own length, so the frames wait in a temporary file until that is known. */
final class WebpWriter implements MovieWriter {
    private static final int FILE_HEADER_BYTES = 12;
    private static final int CHUNK_HEADER_BYTES = 8;
    private static final long LONGEST_FILE = 0xfffffff6L;
    private static final int HAS_ALPHA_AND_ANIMATION = 0x12;
    private static final int DO_NOT_BLEND = 0x02;
    private static final Set<String> PICTURE_CHUNKS = Set.of("ALPH", "VP8 ", "VP8L");

    private final Movie movie;
    private final int quality;
    private final OutputStream out;
    private final FileChannel frames;

    WebpWriter(Movie movie, int quality, OutputStream out) throws IOException {
        this.movie = movie;
        this.quality = quality;
        this.out = out;
        this.frames = FileChannel.open(
                Files.createTempFile("kiln-", ".frames"),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
    }

    @Override
    public byte[] encode(int frame, Pixels picture) {
        ByteWriter body = u24(littleEndian(), 0, 0, movie.width() - 1, movie.height() - 1, movie.delay(frame, 1000));
        body.u8(DO_NOT_BLEND);
        byte[] still = WebpStill.encode(picture, quality);
        ByteBuffer chunks = ByteBuffer.wrap(still).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = FILE_HEADER_BYTES; at < still.length; ) {
            int length = chunks.getInt(at + 4);
            int end = at + CHUNK_HEADER_BYTES + length + length % 2;
            if (PICTURE_CHUNKS.contains(new String(still, at, 4, StandardCharsets.US_ASCII))) {
                body.bytes(Arrays.copyOfRange(still, at, end));
            }
            at = end;
        }
        return chunk("ANMF", body);
    }

    @Override
    public void append(byte[] encoded) throws IOException {
        Channels.newOutputStream(frames).write(encoded);
    }

    @Override
    public void finish() throws IOException {
        ByteWriter canvas = u24(littleEndian().i32(HAS_ALPHA_AND_ANIMATION), movie.width() - 1, movie.height() - 1);
        ByteWriter header = tagged("WEBP").bytes(chunk("VP8X", canvas));
        header.bytes(chunk("ANIM", littleEndian().i32(0).u16(movie.loops() ? 0 : 1)));
        long length = header.size() + frames.size();
        if (length > LONGEST_FILE) {
            throw new IOException("a WebP file holds at most 4 GB");
        }
        out.write(tagged("RIFF").i32((int) length).bytes(header.toByteArray()).toByteArray());
        Channels.newInputStream(frames.position(0)).transferTo(out);
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    /** Every body here has an even length, so none needs padding. */
    private static byte[] chunk(String tag, ByteWriter body) {
        return tagged(tag).i32(body.size()).bytes(body.toByteArray()).toByteArray();
    }

    private static ByteWriter tagged(String tag) {
        return littleEndian().bytes(tag.getBytes(StandardCharsets.US_ASCII));
    }

    private static ByteWriter littleEndian() {
        return new ByteWriter(ByteOrder.LITTLE_ENDIAN);
    }

    private static ByteWriter u24(ByteWriter out, int... values) {
        for (int value : values) {
            out.u16(value & 0xffff).u8(value >>> 16);
        }
        return out;
    }
}
