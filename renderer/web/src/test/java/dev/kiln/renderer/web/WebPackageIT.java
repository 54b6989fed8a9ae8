package dev.kiln.renderer.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The package's file, as a user installs it. */
@EnabledIf(value = NodeScripts.BROWSER, disabledReason = NodeScripts.NO_BROWSER)
class WebPackageIT {
    @Test
    void playsTheExampleGameInANewViteProject(@TempDir Path project) throws Exception {
        Path example = NodeScripts.MODULE.resolve("example");
        String archive = "target/kiln-player-" + System.getProperty("kiln.version") + ".tgz";
        assertThat(example.resolve("package.json")).content().contains(archive);
        Files.copy(example.resolve("index.html"), project.resolve("index.html"));
        Files.copy(example.resolve("main.js"), project.resolve("main.js"));
        Files.writeString(project.resolve("package.json"), "{}");
        WebFiles.writeDemo(project.resolve("public"));

        // PixiJS is linked, so that the test needs no network.
        NodeScripts.execute(
                project,
                "npm",
                "install",
                "--offline",
                "--no-audit",
                "--legacy-peer-deps",
                NodeScripts.MODULE.resolve(archive).toString());
        Files.createSymbolicLink(
                project.resolve("node_modules/pixi.js"), NodeScripts.MODULE.resolve("node_modules/pixi.js"));

        NodeScripts.valueOf(NodeScripts.run("node", "vite.js", project).get("popsABalloon"));
    }
}
