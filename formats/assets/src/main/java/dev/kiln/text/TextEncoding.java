package dev.kiln.text;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Turns bytes into text: UTF-8, or what a byte order mark says. */
@Internal
public final class TextEncoding {
    private TextEncoding() {}

    /** Throws an {@link AssetException} that names the line if the bytes are not text in that encoding. */
    public static String decode(Source source) {
        Limit.TEXT_BYTES.check(source.bytes().length, source.location());
        Limit.checkHeap(4L * source.bytes().length, source.location());
        Content content = contentOf(source);
        CharBuffer chars = CharBuffer.allocate(content.bytes.remaining());
        boolean malformed =
                content.charset.newDecoder().decode(content.bytes, chars, true).isError();
        String text = chars.flip().toString();
        int zero = text.indexOf(0);
        if (zero < 0 && !malformed) {
            return text;
        }
        int line = (int)
                ((zero < 0 ? text : text.substring(0, zero)) + " ").lines().count();
        String problem = zero < 0
                ? "byte " + content.bytes.position() + " is not valid " + content.charset + " text"
                : "the text has a zero byte, as UTF-16 without a byte order mark does";
        throw new AssetException(
                Rule.MALFORMED_FILE, Location.atLine(source.file(), line), problem, "Save the file as UTF-8.");
    }

    /** For telling a file's kind from its start, which may be binary or end inside a character. It never fails. */
    public static String decodeHead(Source head) {
        Content content = contentOf(head);
        return content.charset.decode(content.bytes).toString();
    }

    public static boolean hasByteOrderMark(Source source) {
        return contentOf(source).bytes.position() > 0;
    }

    /** The bytes after the mark. */
    private record Content(ByteBuffer bytes, Charset charset) {}

    private static Content contentOf(Source source) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(source.bytes())
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            ByteBuffer bytes = ByteBuffer.wrap(source.bytes())
                    .position(in.hasBOM() ? in.getBOM().length() : 0);
            return new Content(bytes, Charset.forName(in.hasBOM() ? in.getBOMCharsetName() : "UTF-8"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
