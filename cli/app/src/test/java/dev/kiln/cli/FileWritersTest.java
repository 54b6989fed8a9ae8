package dev.kiln.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;

/** A command that wrote past {@code Outputs} would escape its rule. */
class FileWritersTest {
    @Test
    void onlyOutputsAndTheBuildChangeFiles() {
        assertThat(MainClasses.ALL.stream()
                        .flatMap(type -> type.getAccessesFromSelf().stream())
                        .filter(access -> access.getTargetOwner().isEquivalentTo(Files.class)
                                && access.getName().matches("(write|move|copy|delete|newOutput|newBufferedWriter).*"))
                        .map(access -> access.getOriginOwner().getName()))
                .isNotEmpty()
                // Desugar, Completion and TrialRun run only while Kiln itself is built or set up.
                // VideoWriter and GitBase change only their own temporary files.
                .allMatch(name ->
                        name.matches("dev\\.kiln\\.(output\\..*|cli\\.(build\\..*|desugar\\..*|Completion|TrialRun)|"
                                + ".*\\.(VideoWriter|GitBase))"));
    }
}
