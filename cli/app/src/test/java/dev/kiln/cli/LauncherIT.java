package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.fixtures.Fixtures;
import dev.kiln.pipeline.job.Version;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@code ./kiln} in a checkout whose Maven only notes the call and copies the real jar. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class LauncherIT {
    private static final String VERSION_LINE = "kiln " + Version.NUMBER + "\n";

    @TempDir
    Path home;

    @BeforeEach
    void makeCheckout() throws Exception {
        Files.writeString(home.resolve("mvn"), """
                #!/bin/sh
                echo called >> calls
                [ ! -e broken ] || { echo 'a compiler error'; exit 1; }
                cp '%s/cli/target/kiln.jar' checkout/cli/target
                """.formatted(Fixtures.repository()));
        shell("""
                real='%s'
                chmod +x mvn
                mkdir -p checkout/cli/app/src/dist/bin checkout/packer/src/main
                cp "$real/kiln" checkout
                cp "$real/cli/app/src/dist/bin/kiln" checkout/cli/app/src/dist/bin
                touch checkout/packer/src/main/Source.java && ln -s checkout/kiln kiln
                """.formatted(Fixtures.repository())).succeeds();
    }

    @Test
    void callsInParallelShareOneBuildAndAChangeCausesAnother() throws Exception {
        Run first = shell("./kiln --version & ./kiln --version & ./kiln --version & wait");
        assertThat(first.out()).isEqualTo(VERSION_LINE.repeat(3));
        assertThat(shell("./kiln --version").err()).isEmpty();
        assertThat(Files.readAllLines(home.resolve("calls"))).hasSize(1);

        shell("sleep 1; rm checkout/packer/src/main/Source.java; ./kiln --version")
                .succeeds();

        assertThat(Files.readAllLines(home.resolve("calls"))).hasSize(2);
    }

    @Test
    void recoversFromABuildThatWasKilled() throws Exception {
        Run run = shell("""
                mkdir -p checkout/cli/target/launcher && echo half > checkout/cli/target/kiln.jar
                ./kiln --version""");

        assertThat(run.succeeds().out()).isEqualTo(VERSION_LINE);
    }

    @Test
    void showsWhyABuildFailed() throws Exception {
        Run run = shell("touch broken; ./kiln --version").exitsWith(3);

        assertThat(run.err()).contains("a compiler error", "could not be built");
    }

    private Run shell(String script) throws Exception {
        return Shell.run(home, "export KILN_CACHE=off PATH=\"$PWD:$PATH\"\n" + script);
    }
}
