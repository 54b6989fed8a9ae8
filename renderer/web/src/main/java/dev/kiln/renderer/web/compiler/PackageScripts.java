package dev.kiln.renderer.web.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The build's step after TeaVM: writes the package's runtime.js, and the element as one script. */
public final class PackageScripts {
    private PackageScripts() {}

    /** Takes TeaVM's output, the package's folder, and the folder of the jar's resource. */
    public static void main(String[] args) throws IOException {
        Path folder = Path.of(args[1]);
        Files.writeString(folder.resolve("runtime.js"), RuntimeMinifier.minify(Files.readString(Path.of(args[0]))));
        String script = ScriptBundler.bundle(folder);
        Files.writeString(folder.resolve("kiln-player.js"), script);
        Files.writeString(Files.createDirectories(Path.of(args[2])).resolve("kiln-player.js"), script);
    }
}
