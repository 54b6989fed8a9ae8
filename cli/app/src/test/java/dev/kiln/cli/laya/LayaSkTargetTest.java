package dev.kiln.cli.laya;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LayaSkTargetTest {
    private static final Path BEETLE = Fixtures.path("laya/game/ani/beetle.ani");

    @TempDir
    Path out;

    @ParameterizedTest
    @ValueSource(strings = {"laya/game/ani/beetle.ani", "laya/game/fx/pulse.efc", "spx/assets/sprites/Bug/index.json"})
    void theResultStandsAloneAndLooksLikeItsSource(String fixture) throws IOException {
        Path source = Fixtures.path(fixture);
        Run.kiln("convert", source, "--to", "laya-sk", "-o", out).succeeds();
        Path sk = new Inputs()
                .list(out).stream()
                        .filter(file -> file.toString().endsWith(".sk"))
                        .findFirst()
                        .orElseThrow();
        Run.kiln("verify", source, sk, "--pixels", "--renderer", "software", "--tolerance", 0.05)
                .succeeds();
    }

    @ParameterizedTest
    @CsvSource({"laya-sk, gadget.sk", "flax, gadget"})
    void aStillAndAResultBakedAgainVerify(String format, String result) {
        Path image = Fixtures.path("spine/gadget.png");
        Path once = out.resolve("once").resolve(result);
        Run.kiln("convert", image, "--to", format, "-o", once.getParent()).succeeds();
        Run.kiln("verify", image, once, "--pixels", "--renderer=software").succeeds();
        Run.kiln("verify", BEETLE, once).exitsWith(1);

        Run.kiln("convert", once, "--embed", "-o", out).succeeds();
        Run.kiln("convert", out.resolve("gadget.kiln"), "--to", format, "-o", out)
                .succeeds();
        Run.kiln("verify", once, out.resolve(result)).succeeds();
    }

    @Test
    void premultipliedPagesAreWrittenWithStraightAlpha() throws IOException {
        Pixels half = new Pixels(1, 1, AlphaMode.STRAIGHT);
        half.set(0, 0, 0x40200080);
        Path image = Files.write(out.resolve("dot.png"), Png.encode(half, Effort.FAST));
        Run.kiln("convert", image, "--alpha", "premultiplied", "--to", "laya-sk", "-o", out.resolve("sk"))
                .succeeds();
        assertThat(Assets.load(out.resolve("sk/dot.sk"), OpenOptions.DEFAULT)
                        .textures()
                        .decodePage(0)
                        .get(0, 0))
                .isEqualTo(0x80400080);
    }

    @Test
    void refusesToLeaveTheAtlasOut() {
        assertThat(Run.kiln("convert", BEETLE, "--to", "laya-sk", "--no-textures", "-o", out)
                        .exitsWith(2)
                        .err())
                .contains("a .sk holds its atlas");
    }

    @ParameterizedTest
    @EnabledIf(Corpus.AVAILABLE)
    @ValueSource(strings = {"3.8/stretchyman/stretchyman-pro", "4.2/spineboy/spineboy-pro"})
    void realSkeletonsStayWithinTheTolerance(String name) {
        Path source = Corpus.path("spine/" + name + ".json");
        Run.kiln("convert", source, "--to", "laya-sk", "--accept-loss", "-o", out)
                .succeeds();
        Run.kiln("verify", source, out.resolve(FileNames.baseName(source) + ".sk"), "--tolerance=0.05", "--poses-only")
                .succeeds();
    }
}
