package dev.kiln.renderer.movie;

import dev.kiln.Internal;
import dev.kiln.image.EncoderUnavailableException;
import dev.kiln.image.Pixels;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Streams an animated file, in memory that does not grow with its length. Every frame is whole and replaces the one
 * before, so frames can be encoded on many threads and nothing of an earlier one shows.
 */
@Internal
public interface MovieWriter extends Closeable {
    /** Browsers slow a GIF down tenfold if its delays are under 2 hundredths of a second. */
    int GIF_MAX_FPS = 50;

    int WEBP_MAX_SIDE = 16_383;

    /** Lossless, with full alpha. */
    static MovieWriter apng(Movie movie, OutputStream out) throws IOException {
        return new ApngWriter(movie, out);
    }

    /** Up to 255 colours a frame. Pixels under half alpha are clear, and the rest opaque. */
    static MovieWriter gif(Movie movie, OutputStream out) throws IOException {
        return new GifWriter(movie, out);
    }

    /** Lossless at {@code quality} 100, and lossy from 0 to 99; alpha is always kept exactly. */
    static MovieWriter webp(Movie movie, int quality, OutputStream out) throws IOException {
        return new WebpWriter(movie, quality, out);
    }

    /** H.264, which has no alpha: the picture is laid over black. Throws {@link EncoderUnavailableException}. */
    static MovieWriter mp4(Movie movie, OutputStream out) throws IOException {
        return VideoWriter.mp4(movie, out);
    }

    /** VP9 with alpha. Throws {@link EncoderUnavailableException}. */
    static MovieWriter webm(Movie movie, OutputStream out) throws IOException {
        return VideoWriter.webm(movie, out);
    }

    /** Does the slow part for a frame with straight alpha. Any thread may call it, for frames in any order. */
    byte[] encode(int frame, Pixels picture);

    /** Takes the encoded frames in their order. */
    void append(byte[] encoded) throws IOException;

    /** Ends the file, after the last frame. */
    void finish() throws IOException;

    /** Frees what the writer holds, but leaves its stream open. */
    @Override
    default void close() throws IOException {}
}
