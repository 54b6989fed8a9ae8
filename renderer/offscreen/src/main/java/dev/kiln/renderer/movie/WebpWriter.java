package dev.kiln.renderer.movie;

import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.image.Webp;
import dev.kiln.io.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Animated WebP. The file starts with its own length, so the frames wait in a temporary file until that is known. */
final class WebpWriter implements MovieWriter {
    /** In bytes: 4 GB less the headers. */
    private static final long MOST_FRAME_BYTES = 0xffffffd2L;

    private static final int ANIMATED = 0x02;
    private static final int DO_NOT_BLEND = 0x02;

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
        ByteWriter body =
                Webp.u24(littleEndian(), 0, 0, movie.width() - 1, movie.height() - 1, movie.delay(frame, 1000));
        return Webp.chunk("ANMF", body.u8(DO_NOT_BLEND).bytes(Webp.frame(picture, quality)));
    }

    @Override
    public void append(byte[] encoded) throws IOException {
        Channels.newOutputStream(frames).write(encoded);
    }

    @Override
    public void finish() throws IOException {
        if (frames.size() > MOST_FRAME_BYTES) {
            throw new IOException("a WebP file holds at most 4 GB");
        }
        byte[] looping = Webp.chunk("ANIM", littleEndian().i32(0).u16(movie.loops() ? 0 : 1));
        ImageSize canvas = new ImageSize(movie.width(), movie.height());
        out.write(Webp.header(canvas, Webp.HAS_ALPHA | ANIMATED, looping.length + frames.size())
                .bytes(looping)
                .toByteArray());
        Channels.newInputStream(frames.position(0)).transferTo(out);
    }

    @Override
    public void close() throws IOException {
        frames.close();
    }

    private static ByteWriter littleEndian() {
        return new ByteWriter(ByteOrder.LITTLE_ENDIAN);
    }
}
