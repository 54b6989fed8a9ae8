package dev.kiln.image;

import dev.kiln.Internal;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/** Writes the chunks of an 8-bit RGBA PNG, still or animated: {@link #start}, then the rest, then {@link #end}. */
@Internal
public final class PngWriter {
    static final String SIGNATURE = "\211PNG\r\n\032\n";

    private final OutputStream out;

    public PngWriter(OutputStream out) {
        this.out = out;
    }

    /** The signature and the header. */
    public void start(int width, int height) throws IOException {
        out.write(SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
        chunk("IHDR", bigEndian(width), bigEndian(height), new byte[] {8, PngHeader.RGBA, 0, 0, 0});
    }

    /** Says which alpha mode the pixels have, as neither PNG nor most atlas formats can. It goes before them. */
    public void noteAlpha(AlphaMode mode) throws IOException {
        chunk("tEXt", PngNotes.alphaNote(mode).getBytes(StandardCharsets.ISO_8859_1));
    }

    /** What {@link #noteAlpha} adds to a file. */
    public static int noteBytes(AlphaMode mode) {
        return PngNotes.CHUNK_OVERHEAD + PngNotes.alphaNote(mode).length();
    }

    /** One chunk, whose data is the parts one after another. */
    public void chunk(String type, byte[]... parts) throws IOException {
        byte[] name = type.getBytes(StandardCharsets.ISO_8859_1);
        CRC32 checksum = new CRC32();
        checksum.update(name);
        int length = 0;
        for (byte[] part : parts) {
            length += part.length;
            checksum.update(part);
        }
        out.write(bigEndian(length));
        out.write(name);
        for (byte[] part : parts) {
            out.write(part);
        }
        out.write(bigEndian((int) checksum.getValue()));
    }

    public void end() throws IOException {
        chunk("IEND");
    }

    private static byte[] bigEndian(int value) {
        return ByteBuffer.allocate(Integer.BYTES).putInt(value).array();
    }
}
