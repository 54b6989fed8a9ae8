package dev.kiln.image;

import dev.kiln.diagnostic.Location;
import dev.kiln.io.Source;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/**
 * Guards TwelveMonkeys' WebP reader. It sets memory aside for whatever size a frame claims, and where lossless data
 * runs out it makes up the remaining pixels, slowly.
 */
final class WebpFile {
    private static final int FIRST_CHUNK = 12;
    private static final int CHUNK_HEAD = 8;
    /** What comes before the chunks of an animation's frame. */
    private static final int FRAME_HEAD = 16;
    /** In bytes. The reader looks this far past the data that it needs. */
    private static final int LOOK_AHEAD = 16;

    private static final int SIDE_MASK = 0x3fff;

    private final Source source;
    private final ByteBuffer bytes;
    private int canvasWidth = Integer.MAX_VALUE;
    private int canvasHeight = Integer.MAX_VALUE;

    private WebpFile(Source source) {
        this.source = source;
        bytes = ByteBuffer.wrap(source.bytes()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** Checks the chunks, and gives the file as a stream whose end the reader cannot pass over. */
    static InputStream open(Source source) {
        new WebpFile(source).checkChunks();
        InputStream ending = new InputStream() {
            private int given;

            @Override
            public int read() {
                if (++given > LOOK_AHEAD) {
                    throw new UncheckedIOException(new EOFException());
                }
                return 0;
            }

            @Override
            public int read(byte[] into, int at, int count) {
                into[at] = (byte) read();
                return 1;
            }
        };
        return new SequenceInputStream(new ByteArrayInputStream(source.bytes()), ending);
    }

    private void checkChunks() {
        long end = Math.min(bytes.limit(), CHUNK_HEAD + Integer.toUnsignedLong(bytes.getInt(4)));
        for (int at = FIRST_CHUNK; at <= end - CHUNK_HEAD; ) {
            String tag = new String(source.bytes(), at, 4, StandardCharsets.ISO_8859_1);
            int length = bytes.getInt(at + 4);
            int data = at + CHUNK_HEAD;
            if (length < 0 || length > bytes.limit() - data) {
                throw Images.damaged(Location.atByte(source.file(), at), "the WebP ends early");
            }
            checkSize(tag, data, length);
            at = data + (tag.equals("ANMF") ? FRAME_HEAD : length + length % 2);
        }
    }

    /** VP8X gives the canvas, and VP8 and VP8L hold lossy and lossless frames. */
    private void checkSize(String tag, int data, int length) {
        if (tag.equals("VP8X") && length >= 10) {
            canvasWidth = Math.min(canvasWidth, 1 + (bytes.getInt(data + 3) >>> 8));
            canvasHeight = Math.min(canvasHeight, 1 + (bytes.getInt(data + 6) >>> 8));
        } else if (tag.equals("VP8 ") && length >= 10) {
            checkFrame(bytes.getShort(data + 6) & SIDE_MASK, bytes.getShort(data + 8) & SIDE_MASK, data);
        } else if (tag.equals("VP8L") && length >= 5) {
            int sides = bytes.getInt(data + 1);
            checkFrame(1 + (sides & SIDE_MASK), 1 + (sides >> 14 & SIDE_MASK), data);
        }
    }

    private void checkFrame(int width, int height, int data) {
        if (width > canvasWidth || height > canvasHeight) {
            throw Images.damaged(
                    Location.atByte(source.file(), data),
                    "the WebP is " + new ImageSize(canvasWidth, canvasHeight) + ", but holds a frame of "
                            + new ImageSize(width, height));
        }
    }
}
