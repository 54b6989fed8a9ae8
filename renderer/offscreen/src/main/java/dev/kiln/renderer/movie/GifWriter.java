package dev.kiln.renderer.movie;

import dev.kiln.image.Pixels;
import dev.kiln.io.ByteWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** GIF89a. Each frame has a palette of its own, so a slow change of colour is never rounded away. */
final class GifWriter implements MovieWriter {
    private static final int EXTENSION = 0x21;
    private static final int APPLICATION = 0xff;
    private static final int GRAPHIC_CONTROL = 0xf9;
    private static final int IMAGE = 0x2c;
    private static final int TRAILER = 0x3b;
    private static final int EIGHT_BITS_A_CHANNEL = 0x70;
    private static final int RESTORE_BACKGROUND = 2 << 2;
    private static final int HAS_CLEAR_INDEX = 1;
    private static final int LOCAL_TABLE_OF_256 = 0x87;
    private static final int LONGEST_BLOCK = 255;

    private final Movie movie;
    private final OutputStream out;

    GifWriter(Movie movie, OutputStream out) throws IOException {
        this.movie = movie;
        this.out = out;
        ByteWriter header = new ByteWriter(ByteOrder.LITTLE_ENDIAN).bytes(ascii("GIF89a"));
        header.u16(movie.width())
                .u16(movie.height())
                .u8(EIGHT_BITS_A_CHANNEL)
                .u8(Palette.CLEAR)
                .u8(0);
        if (movie.loops()) {
            header.u8(EXTENSION).u8(APPLICATION).u8(11).bytes(ascii("NETSCAPE2.0"));
            header.u8(3).u8(1).u16(0).u8(0);
        }
        out.write(header.toByteArray());
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    @Override
    public byte[] encode(int frame, Pixels picture) {
        Palette palette = new Palette(picture);
        ByteWriter bytes = new ByteWriter(ByteOrder.LITTLE_ENDIAN);
        bytes.u8(EXTENSION).u8(GRAPHIC_CONTROL).u8(4).u8(RESTORE_BACKGROUND | HAS_CLEAR_INDEX);
        bytes.u16(movie.delay(frame, 100)).u8(Palette.CLEAR).u8(0);
        bytes.u8(IMAGE).u16(0).u16(0).u16(movie.width()).u16(movie.height());
        bytes.u8(LOCAL_TABLE_OF_256).bytes(palette.table()).u8(Lzw.SYMBOL_BITS);
        byte[] codes = Lzw.compress(palette.indices());
        for (int at = 0; at < codes.length; at += LONGEST_BLOCK) {
            int end = Math.min(at + LONGEST_BLOCK, codes.length);
            bytes.u8(end - at).bytes(Arrays.copyOfRange(codes, at, end));
        }
        return bytes.u8(0).toByteArray();
    }

    @Override
    public void append(byte[] encoded) throws IOException {
        out.write(encoded);
    }

    @Override
    public void finish() throws IOException {
        out.write(TRAILER);
    }
}
