package dev.kiln.cli.build;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Asks the real Make and Ninja whether they would build again. */
@DisabledOnOs(OS.WINDOWS)
class DepfileTest {
    @TempDir
    Path temp;

    @ParameterizedTest
    @ValueSource(strings = {"make", "ninja"})
    void theToolBuildsAgainJustWhenASourceOfAnyNameChanges(String tool) throws IOException, InterruptedException {
        assumeTrue(System.getenv("CI") != null || isInstalled(tool), tool + " is not installed");
        SampleProject project = new SampleProject(temp.resolve("game"), "{\"validate\": \"art\"}");
        List<String> names =
                new ArrayList<>(List.of("art/a;b/c.png", "art/end /c.png", "art/a\\ b.png", "art/lib(a)/c.png"));
        " !\"#$%&'()*+,-:;<=>?@[\\]^`{|}~\t\n".chars().forEach(mark -> names.add("art/a" + (char) mark + "b.png"));
        names.forEach(name -> project.sprite(name, 1));
        Path stamp = temp.resolve("stamp");
        Files.writeString(temp.resolve("Makefile"), stamp + ":\n\t@echo again\n-include stamp.d\n");
        Files.writeString(
                temp.resolve("build.ninja"),
                "rule kiln\n  command = true\n  description = again\n  depfile = stamp.d\n  generator = 1\nbuild "
                        + stamp + ": kiln\n");
        project.build("--stamp", stamp, "--depfile", temp.resolve("stamp.d")).succeeds();

        assertThat(plan(tool)).doesNotContain("again");
        for (String name : names) {
            FileTime saved = Files.getLastModifiedTime(project.file(name));
            Files.setLastModifiedTime(
                    project.file(name), FileTime.from(Instant.now().plusSeconds(60)));
            assertThat(plan(tool)).as(name).contains("again");
            Files.setLastModifiedTime(project.file(name), saved);
        }
        assertThat(plan(tool)).doesNotContain("again");
        project.delete("art/a;b/c.png");
        assertThat(plan(tool)).contains("again");
    }

    private String plan(String tool) throws IOException, InterruptedException {
        Process run = new ProcessBuilder(tool, "-n")
                .directory(temp.toFile())
                .redirectErrorStream(true)
                .start();
        String said = new String(run.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(run.waitFor()).as(said).isZero();
        return said;
    }

    private static boolean isInstalled(String tool) throws IOException, InterruptedException {
        return new ProcessBuilder("sh", "-c", "command -v " + tool).start().waitFor() == 0;
    }
}
