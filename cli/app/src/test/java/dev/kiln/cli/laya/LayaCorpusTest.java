package dev.kiln.cli.laya;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Corpus;
import dev.kiln.io.FileNames;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Real Laya files against what the real engine drew for them. */
@EnabledIf(Corpus.AVAILABLE)
class LayaCorpusTest {
    private static final String POSES = ".poses.json.gz";

    @TempDir
    Path out;

    static List<Path> recordings() {
        return Stream.of("laya", "laya3")
                .flatMap(folder -> Corpus.files(folder, POSES).stream())
                .toList();
    }

    @ParameterizedTest
    @MethodSource("recordings")
    void posesMatchFromTheSourceAndFromItsKiln(Path recording) {
        Path source = Path.of(recording.toString().replace(POSES, ""));
        Run.kiln("verify", source, "--against", recording).succeeds();
        Run.kiln("convert", source, "--no-textures", "-o", out).succeeds();
        Run.kiln("verify", out.resolve(FileNames.baseName(source) + ".kiln"), "--against", recording)
                .succeeds();
    }

    @Test
    void exportedTimelinesAreSmallerAsKilnThanGzipped() throws IOException {
        List<Path> exported = Corpus.files("laya", ".ani").stream()
                .filter(file ->
                        !FileNames.relative(Corpus.path("laya"), file).matches("made-.*|.*/pages/.*|.*\\.source\\.ani"))
                .toList();
        long kiln = 0;
        long gzipped = 0;
        for (Path file : exported) {
            Run.kiln("convert", file, "--no-textures", "-o", out).succeeds();
            kiln += Files.size(out.resolve(FileNames.baseName(file) + ".kiln"));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(Files.readAllBytes(file));
            }
            gzipped += bytes.size();
        }
        assertThat(exported).hasSize(11);
        assertThat(kiln).isLessThan(gzipped);
    }
}
