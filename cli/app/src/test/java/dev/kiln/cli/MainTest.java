package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.command.Commands;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.pipeline.job.Version;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MainTest {
    private static final Path CINDER = Fixtures.path("demo/cinder.json");

    static List<String> commands() {
        return Commands.names();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasHelpWithExamples(String command) {
        assertThat(Run.kiln(command, "--help").succeeds().out()).contains("Usage: kiln " + command, "Examples:");
        assertThat(Run.kiln("--help").succeeds().out()).contains("  " + command + " ");
    }

    @Test
    void theVersionIsThePoms() throws IOException {
        assertThat(Run.kiln("--version").succeeds().out()).isEqualTo("kiln " + Version.NUMBER + "\n");
        assertThat(Files.readString(Fixtures.repository().resolve("pom.xml")))
                .containsPattern("<artifactId>kiln</artifactId>\\s*<version>" + Version.NUMBER + "</version>");
    }

    @Test
    void wrongArgumentsExitWithTwoAndASuggestion() {
        assertThat(Run.kiln().exitsWith(2).err()).contains("Usage: kiln COMMAND");
        assertThat(Run.kiln("inspcet").exitsWith(2).err()).contains("Did you mean \"inspect\"?");
        assertThat(Run.kiln("inspect", CINDER, "--jsno").exitsWith(2).err()).contains("Did you mean \"--json\"?");
        assertThat(Run.kiln("sample", CINDER, "--time", "NaN").exitsWith(2).err())
                .contains("'NaN' is not a number");
        Run.kiln("inspect", CINDER, "--threads", 0).exitsWith(2);
        assertThat(Run.kiln("convert", CINDER, "-o", "out", "--to", "gltf")
                        .exitsWith(2)
                        .err())
                .contains("--to must be one of kiln, skel, spine-json, laya-sk, flax, not \"gltf\"");
    }

    @Test
    void aResultThatIsNotWrittenIsNotAnnounced(@TempDir Path out) {
        Run.kiln("convert", CINDER, "--no-textures", "-o", out).succeeds();
        assertThat(Run.kiln("convert", out.resolve("cinder.kiln"), "--no-textures", "-o", out)
                        .exitsWith(1)
                        .out())
                .isEmpty();
    }

    @Test
    void sharedOptionsMayComeBeforeTheCommand() {
        assertThat(Run.kiln("--quiet", "--threads", 1, "verify", CINDER, CINDER)
                        .succeeds()
                        .out())
                .isEmpty();
    }

    @Test
    void aMissingInputExitsWithOneAndNoTrace() {
        assertThat(Run.kiln("inspect", "nowhere.json").exitsWith(1).err())
                .isEqualTo("nowhere.json: error file-unreadable: cannot be read: there is no such file or folder.\n");
    }

    @Test
    void anOutputThatCannotBeWrittenExitsWithThree(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "");
        assertThat(Run.kiln("convert", CINDER, "-o", file.resolve("out"))
                        .exitsWith(3)
                        .err())
                .contains("cannot write");
    }
}
