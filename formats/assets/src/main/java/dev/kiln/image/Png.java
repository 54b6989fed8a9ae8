package dev.kiln.image;

import dev.kiln.Internal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/**
 * Encodes pictures as 8-bit RGBA PNG, the one kind that every engine reads rightly. The bytes are stored as they are,
 * whatever their alpha mode.
 */
public final class Png {
    private Png() {}

    public static byte[] encode(Pixels pixels, Effort effort) {
        return file(pixels, imageData(pixels, effort));
    }

    /** A whole file around a picture's {@link #imageData}, however that was compressed. */
    @Internal
    public static byte[] file(Pixels pixels, byte[] data) {
        ByteArrayOutputStream file = new ByteArrayOutputStream(data.length + 64);
        try {
            PngWriter writer = new PngWriter(file);
            writer.start(pixels.width(), pixels.height());
            writer.chunk("IDAT", data);
            writer.end();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }

    /** The filtered and compressed rows: the content of an IDAT chunk, or of an APNG frame's fdAT. */
    @Internal
    public static byte[] imageData(Pixels pixels, Effort effort) {
        byte[] rows = new PngRows(pixels, effort).filtered();
        int level =
                switch (effort) {
                    case FAST -> 2;
                    case NORMAL -> 7;
                    case MAX -> 12;
                };
        return Zlib.deflate(rows, rows.length, level);
    }
}
