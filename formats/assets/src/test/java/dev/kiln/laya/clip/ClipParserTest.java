package dev.kiln.laya.clip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.laya.ClipBytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClipParserTest {
    private static final Path FILE = Path.of("a.mc");

    static List<Path> clips() {
        return new Inputs()
                .walk(Fixtures.path("laya3")).stream()
                        .filter(file -> file.toString().endsWith(".mc"))
                        .toList();
    }

    private static Diagnostics faultsOf(byte[] bytes) {
        Diagnostics found = new Diagnostics();
        found.succeeds(() -> ClipParser.parse(new Source(FILE, bytes), found));
        return found;
    }

    @ParameterizedTest
    @MethodSource("clips")
    void everyCutIsAnErrorWithItsByte(Path clip) throws IOException {
        byte[] whole = Files.readAllBytes(clip);
        assertThat(faultsOf(whole).hasErrors()).isFalse();
        for (int length = 1; length < whole.length; length++) {
            int end = length;
            assertThat(faultsOf(Arrays.copyOf(whole, length)).list())
                    .as("cut to %d bytes", length)
                    .anyMatch(it -> it.isError()
                            && it.where().offset() >= 0
                            && it.where().offset() <= end);
        }
    }

    /** A changed number may still be a clip, so only the fault's form is fixed. */
    @ParameterizedTest
    @MethodSource("clips")
    void aChangedByteIsReadOrReportedByItsPlace(Path clip) throws IOException {
        byte[] whole = Files.readAllBytes(clip);
        int refused = 0;
        for (int at = 0; at < whole.length; at++) {
            byte[] changed = whole.clone();
            changed[at] ^= (byte) 0xff;
            Diagnostics found = faultsOf(changed);
            assertThat(found.list()).allMatch(it -> it.where().offset() >= 0);
            refused += found.hasErrors() ? 1 : 0;
        }
        assertThat(refused).isGreaterThan(whole.length / 2);
    }

    @Test
    void refusesAnotherVersion() {
        byte[] bytes = new ClipBytes(1, false).toBytes();
        bytes[19] = '2';
        assertThat(faultsOf(bytes).list()).extracting(Diagnostic::rule).containsExactly(Rule.VERSION_UNSUPPORTED);
    }

    @Test
    void anEmptyClipWithNoDurationIsAStillPose() {
        Source source = new Source(FILE, new ClipBytes(Float.NaN, false).toBytes());
        assertThat(ClipParser.parse(source, new Diagnostics()).duration()).isZero();
    }
}
