package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import dev.kiln.files.Fingerprint;
import java.io.File;
import java.nio.file.Path;

/** The version of this Kiln. */
@Internal
public final class Version {
    /** The same as the pom's; a test holds that. */
    public static final String NUMBER = "2.0.0";

    private Version() {}

    /** Of this Kiln: its version and, since a checkout changes between versions, its jar. */
    public static String fingerprint() {
        String classPath = System.getProperty("java.class.path", "");
        boolean oneJar = classPath.endsWith(".jar") && !classPath.contains(File.pathSeparator);
        return NUMBER + (oneJar ? "-" + Fingerprint.of(Path.of(classPath)) : "");
    }
}
