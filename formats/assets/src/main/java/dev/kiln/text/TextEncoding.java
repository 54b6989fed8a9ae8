package dev.kiln.text;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** Tells UTF-8 from UTF-16, with or without a byte order mark, and decodes strictly. */
@Internal
public final class TextEncoding {
    private TextEncoding() {}

    static int markLength(Source source) {
        if (source.hasSignature(0, "\u00ef\u00bb\u00bf")) {
            return 3;
        }
        return source.hasSignature(0, "\u00ff\u00fe") || source.hasSignature(0, "\u00fe\u00ff") ? 2 : 0;
    }

    static Charset charset(Source source) {
        byte[] bytes = source.bytes();
        if (markLength(source) == 2) {
            return bytes[0] == (byte) 0xff ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        }
        // Unmarked UTF-16 shows by the zero half of its first character, which is ASCII in every format we read.
        if (bytes.length >= 2 && (bytes[0] == 0) != (bytes[1] == 0)) {
            return bytes[0] == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
        }
        return StandardCharsets.UTF_8;
    }

    public static String decode(Source source) {
        byte[] bytes = source.bytes();
        Limit.TEXT_BYTES.check(bytes.length, source.location());
        Limit.checkHeap(4L * bytes.length, source.location());
        int start = markLength(source);
        Charset charset = charset(source);
        String text = new String(bytes, start, bytes.length - start, charset);
        if (text.indexOf('\ufffd') >= 0) {
            requireWellFormed(source, charset, start);
        }
        return text;
    }

    private static void requireWellFormed(Source source, Charset charset, int start) {
        ByteBuffer in = ByteBuffer.wrap(source.bytes()).position(start);
        CharBuffer out = CharBuffer.allocate(in.remaining());
        if (charset.newDecoder().decode(in, out, true).isError()) {
            int line = 1 + (int) out.flip().chars().filter(c -> c == '\n').count();
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    Location.atLine(source.file(), line),
                    "byte " + in.position() + " is not valid " + charset.name() + " text",
                    "Save the file as UTF-8.");
        }
    }

    /** The first character that is not white space, taken as ASCII; -1 if there is none. */
    public static int firstVisibleCharacter(Source source) {
        byte[] bytes = source.bytes();
        boolean wide = !charset(source).equals(StandardCharsets.UTF_8);
        for (int i = markLength(source); i < bytes.length; i++) {
            if (!Character.isWhitespace(bytes[i] & 0xff) && !(wide && bytes[i] == 0)) {
                return bytes[i] & 0xff;
            }
        }
        return -1;
    }

    public static boolean hasByteOrderMark(Source source) {
        return markLength(source) > 0;
    }
}
