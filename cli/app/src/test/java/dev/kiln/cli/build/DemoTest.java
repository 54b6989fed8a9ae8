package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void theDemoBuildsWithoutAWarningAndLooksLikeItsCommittedExport(@TempDir Path out) {
        Run run = Run.kiln("build", Fixtures.path("demo"), "-o", out).succeeds();

        assertThat(run.err()).doesNotContain("warning");
        assertThat(run.out()).contains(out.toString());
        assertThat(out.resolve("game/cinder.kiln")).isNotEmptyFile();
        assertThat(out.resolve("previews/walk.png")).isNotEmptyFile();
        Run.kiln("verify", Fixtures.path("demo/cinder.json"), out.resolve("game/cinder.kiln"), "--pixels")
                .succeeds();
    }
}
