package dev.kiln.image;

import dev.kiln.Internal;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import org.lwjgl.system.Configuration;

/** The settings that LWJGL must have before its first use, whether that is for libktx or for OpenGL. */
@Internal
public final class Lwjgl {
    private static final int FIRST_JAVA_WITH_FFM_BACKEND = 25;

    private Lwjgl() {}

    public static void configure() {
        if (Runtime.version().feature() >= FIRST_JAVA_WITH_FFM_BACKEND && Configuration.MEMORY_BACKEND.get() == null) {
            // LWJGL's default uses sun.misc.Unsafe, about which these versions print a warning.
            Configuration.MEMORY_BACKEND.set("ffm");
        }
        // The hashes are for a warning about natives of another version, and these come from Kiln's own jar.
        Configuration.DISABLE_HASH_CHECKS.set(true);
        // LWJGL explains a missing library on standard error; the caller does that, once.
        Configuration.DEBUG_STREAM.set(new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8));
    }
}
