package dev.kiln.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Runs scripts in a folder, with this JVM's Java and none of the user's settings for Kiln. */
final class Shell {
    private Shell() {}

    static Run run(Path folder, String script) throws IOException, InterruptedException {
        Path out = folder.resolve("stdout");
        Path err = folder.resolve("stderr");
        ProcessBuilder shell = new ProcessBuilder("sh", "-c", script)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        shell.environment().keySet().removeIf(name -> name.matches("KILN_.*|.*JAVA.*OPTIONS"));
        shell.environment().put("XDG_CACHE_HOME", folder.resolve("cache").toString());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        int exit = shell.start().waitFor();
        return new Run(exit, Files.readString(out), Files.readString(err));
    }
}
