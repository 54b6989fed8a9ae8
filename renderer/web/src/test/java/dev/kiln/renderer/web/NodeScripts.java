package dev.kiln.renderer.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/** Runs the modules of src/test/js against the built package, in a folder that holds their files. */
final class NodeScripts {
    // For JUnit's @EnabledIf: each skips a test without its tools, and lets it fail in CI.
    static final String NODE = "dev.kiln.renderer.web.NodeScripts#hasNode";
    static final String BROWSER = "dev.kiln.renderer.web.NodeScripts#hasBrowser";
    static final String NO_NODE = "needs Node";
    static final String NO_BROWSER = "needs Node, Chromium, and \"npm ci\" in renderer/web";

    static final Path MODULE = Fixtures.repository().resolve("renderer/web");

    private NodeScripts() {}

    static boolean hasNode() {
        return Corpus.inCi() || program("node").isPresent();
    }

    static boolean hasBrowser() {
        return Corpus.inCi()
                || hasNode() && chromium().isPresent() && Files.isDirectory(MODULE.resolve("node_modules"));
    }

    private static Optional<String> chromium() {
        return Optional.ofNullable(System.getenv("CHROME_BIN"))
                .or(() -> program("chromium"))
                .or(() -> program("google-chrome"));
    }

    private static Optional<String> program(String name) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, name))
                .filter(File::canExecute)
                .map(File::getPath)
                .findFirst();
    }

    /** What each of a module's functions gave, by its name. The place is "node" or "browser". */
    static Json run(String place, String module, Path folder) throws IOException, InterruptedException {
        execute(folder, "node", MODULE.resolve("src/test/js/run.js").toString(), place, module);
        return Json.of(new Inputs().read(folder.resolve("results.json")));
    }

    /** Fails if the function threw. */
    static Json valueOf(Json result) {
        assertThat(result.get("error").asString("")).isEmpty();
        return result.get("value");
    }

    /** One test for each of a module's functions. */
    static Stream<DynamicTest> checks(String place, String module, Path folder) throws Exception {
        Json results = run(place, module, folder);
        assertThat(results.members()).isNotEmpty();
        return results.members().stream().map(result -> DynamicTest.dynamicTest(result.key(), () -> valueOf(result)));
    }

    static void execute(Path folder, String... command) throws IOException, InterruptedException {
        Path log = folder.resolve("log.txt");
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        chromium().ifPresent(path -> builder.environment().put("CHROME_BIN", path));
        Process process =
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start();
        if (!process.waitFor(10, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
        assertThat(process.waitFor()).as(Files.readString(log)).isZero();
    }
}
