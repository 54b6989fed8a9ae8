package dev.kiln.cli.batch;

import dev.kiln.Internal;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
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
        // The older file classes are much quicker than Files until the JIT has run.
        File plain = file.toFile();
        if (!plain.isFile()) {
            return NONE;
        }
        try (InputStream in = new FileInputStream(plain)) {
            Fingerprint fingerprint = new Fingerprint();
            byte[] buffer = BUFFER.get();
            for (int length = in.read(buffer); length >= 0; length = in.read(buffer)) {
                fingerprint.add(buffer, length);
            }
            return fingerprint.toString();
        } catch (IOException e) {
            return NONE;
        }
    }

    /** Of this Kiln: its version and, since a checkout changes between versions, its jar. */
    public static String ofKiln() {
        String classPath = System.getProperty("java.class.path", "");
        boolean oneJar = classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator);
        return Version.NUMBER + (oneJar ? "-" + of(Path.of(classPath)) : "");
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
