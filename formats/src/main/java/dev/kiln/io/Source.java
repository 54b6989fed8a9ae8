package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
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

    /** Throws an {@link AssetException} if the file stands where it should, but its content never arrived. */
    @Internal
    public void requireContent() {
        if (bytes.length == 0) {
            throw new AssetException(Rule.MALFORMED_FILE, location(), "the file is empty", "Export or copy it again.");
        }
        if (hasSignature(0, "version https://git-lfs")) {
            throw new AssetException(
                    Rule.MALFORMED_FILE,
                    location(),
                    "this is a Git LFS pointer, not the file itself",
                    "Run \"git lfs pull\", or turn LFS on in the CI checkout.");
        }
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
            requireContent();
            json = JsonReader.read(this);
        }
        return json;
    }

    /** The content as JSON that people write, with comments and trailing commas. Throws {@link AssetException}. */
    @Internal
    public Json jsonWithComments() {
        requireContent();
        return JsonReader.readWithComments(this);
    }
}
