package dev.kiln.renderer.web;

import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(value = NodeScripts.BROWSER, disabledReason = NodeScripts.NO_BROWSER)
class WebBrowserTest {
    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> element() throws Exception {
        return NodeScripts.checks("browser", "element.js", WebFiles.writeDemo(folder));
    }

    @TestFactory
    Stream<DynamicTest> pixi() throws Exception {
        return NodeScripts.checks("browser", "pixi.js", WebFiles.writeDemo(folder));
    }
}
