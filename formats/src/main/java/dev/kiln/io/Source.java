package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Location;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A file's content, with the path by which diagnostics name it. The array is shared: do not change it. */
public final class Source {
    private final Path file;
    private final byte[] bytes;
    private @Nullable Json json;

    public Source(Path file, byte[] bytes) {
        this.file = file;
        this.bytes = bytes;
    }

    @Internal
    public static Source ofText(Path file, String text) {
        return new Source(file, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path file() {
        return file;
    }

    public byte[] bytes() {
        return bytes;
    }

    public Location location() {
        return Location.of(file);
    }

    /** Whether the bytes at {@code offset} spell {@code signature}, one byte for each character. */
    @Internal
    public boolean hasSignature(int offset, String signature) {
        byte[] wanted = signature.getBytes(StandardCharsets.ISO_8859_1);
        int end = offset + wanted.length;
        return end <= bytes.length && Arrays.equals(bytes, offset, end, wanted, 0, wanted.length);
    }

    /** The content as text, from UTF-8 or UTF-16, without a byte order mark. Throws {@link AssetException}. */
    @Internal
    public String text() {
        return TextEncoding.decode(this);
    }

    @Internal
    public boolean hasByteOrderMark() {
        return TextEncoding.markLength(this) > 0;
    }

    /** Whether the content is text that starts as a JSON object does. */
    @Internal
    public boolean looksLikeJson() {
        return TextEncoding.firstVisibleCharacter(this) == '{';
    }

    /** The content as JSON, parsed once. Throws {@link AssetException}. */
    @Internal
    public Json json() {
        if (json == null) {
            json = JsonReader.read(this);
        }
        return json;
    }
}
