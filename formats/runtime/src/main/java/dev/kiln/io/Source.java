package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file's content, with the path by which diagnostics name it. The array is shared: do not change it. */
public final class Source {
    private final Path file;
    private final byte[] bytes;
    private @Nullable Object parsed;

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

    /** Whether the bytes at {@code offset} are {@code signature}, one byte for each character. */
    @Internal
    public boolean hasSignature(int offset, String signature) {
        boolean matches = offset + signature.length() <= bytes.length;
        for (int i = 0; matches && i < signature.length(); i++) {
            matches = (bytes[offset + i] & 0xff) == signature.charAt(i);
        }
        return matches;
    }

    /** Throws an {@link AssetException} if the file is empty or a Git LFS pointer. */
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

    /** What {@code parser} makes of the content, kept so that the file is parsed only once. */
    @Internal
    public <T> T parsed(Class<T> type, Function<Source, T> parser) {
        if (!type.isInstance(parsed)) {
            parsed = parser.apply(this);
        }
        return type.cast(parsed);
    }
}
