package dev.kiln.renderer.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import dev.kiln.fixtures.Corpus;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs real libGDX in a process of its own, on a virtual display. */
final class GdxProcess {
    /** For JUnit's {@code @EnabledIf}: skips a test without Xvfb, and fails it in CI. */
    static final String AVAILABLE = "dev.kiln.renderer.gdx.GdxProcess#available";

    private GdxProcess() {}

    static boolean available() {
        return Corpus.inCi()
                || Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> new File(folder, "xvfb-run").canExecute());
    }

    /** Runs a main class in a folder, which is also on its class path, and returns what it prints. */
    static String run(Class<?> main, Path folder) throws IOException, InterruptedException {
        Path log = folder.resolve("log.txt");
        Process process = new ProcessBuilder(
                        "xvfb-run",
                        "-a",
                        Path.of(System.getProperty("java.home"), "bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.awt.headless=true",
                        "-cp",
                        folder + File.pathSeparator + System.getProperty("java.class.path"),
                        main.getName())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (!process.waitFor(5, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroy);
        }
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
        return Files.readString(log);
    }

    /** For that main class: does some work once there is a window. */
    static void inWindow(Runnable work) {
        Lwjgl3ApplicationConfiguration window = new Lwjgl3ApplicationConfiguration();
        window.setWindowedMode(640, 360);
        window.disableAudio(true);
        ApplicationAdapter game = new ApplicationAdapter() {
            @Override
            public void create() {
                work.run();
                Gdx.app.exit();
            }
        };
        new Lwjgl3Application(game, window);
    }
}
