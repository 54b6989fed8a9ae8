package dev.kiln.files;

import dev.kiln.Internal;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * 64 bits that change when content does: two CRCs with different polynomials. Processors compute them at memory speed
 * even in a cold JVM, so a build can afford to judge every file by content and never by date.
 */
@Internal
public final class Fingerprint {
    /** Of a file that cannot be read. */
    public static final String NONE = "none";

    public static final int DIGITS = 16;

    private static final ThreadLocal<byte[]> BUFFER = ThreadLocal.withInitial(() -> new byte[1 << 16]);

    private final CRC32 first = new CRC32();
    private final CRC32C second = new CRC32C();

    private Fingerprint() {}

    public static String of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public static String of(byte[] bytes) {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(bytes, bytes.length);
        return fingerprint.toString();
    }

    public static String of(Path file) {
        return of(file, false);
    }

    /** As {@link #of(Path)}, but the same for text whose line ends a checkout has turned into CRLF. */
    public static String ofOutput(Path file) {
        return of(file, true);
    }

    private static String of(Path file, boolean anyLineEnds) {
        // The older file classes are much quicker than Files until the JIT has run.
        File plain = file.toFile();
        if (!plain.isFile()) {
            return NONE;
        }
        try (InputStream in = new FileInputStream(plain)) {
            Fingerprint fingerprint = new Fingerprint();
            byte[] buffer = BUFFER.get();
            int length = in.readNBytes(buffer, 0, buffer.length);
            boolean text = anyLineEnds && isText(buffer, length);
            for (; length > 0; length = in.readNBytes(buffer, 0, buffer.length)) {
                fingerprint.add(buffer, text ? dropCarriageReturns(buffer, length) : length);
            }
            return fingerprint.toString();
        } catch (IOException e) {
            return NONE;
        }
    }

    /** What {@link #ofOutput(Path)} gives for a file with this content. */
    public static String ofOutput(byte[] content) {
        if (!isText(content, content.length)) {
            return of(content);
        }
        byte[] text = content.clone();
        return of(Arrays.copyOf(text, dropCarriageReturns(text, text.length)));
    }

    /** By Git's own test: no zero byte near the start. */
    private static boolean isText(byte[] start, int length) {
        for (int i = 0; i < Math.min(length, 8000); i++) {
            if (start[i] == 0) {
                return false;
            }
        }
        return true;
    }

    /** Returns the new length. */
    private static int dropCarriageReturns(byte[] text, int length) {
        int kept = 0;
        for (int i = 0; i < length; i++) {
            if (text[i] != '\r') {
                text[kept++] = text[i];
            }
        }
        return kept;
    }

    private void add(byte[] bytes, int length) {
        first.update(bytes, 0, length);
        second.update(bytes, 0, length);
    }

    @Override
    public String toString() {
        return HexFormat.of().toHexDigits(first.getValue() << 32 | second.getValue());
    }
}
