package dev.kiln.laya.sk.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.Opened;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.rig.Event;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Timeline;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SkReaderTest {
    @TempDir
    Path folder;

    /** Copies a skeleton and its page into the temporary folder. */
    private Path sample(String name) throws IOException {
        Files.write(folder.resolve("parts.png"), Files.readAllBytes(Fixtures.path("laya/sk/parts.png")));
        return Files.copy(Fixtures.path("laya/sk/" + name + ".sk"), folder.resolve(name + ".sk"));
    }

    /** The rules that reading these bytes breaks as errors. Anything else that goes wrong fails the test. */
    private List<Rule> errorsOf(byte[] bytes) {
        Path file = folder.resolve("spine.sk");
        Diagnostics found = new Diagnostics();
        Places places = new Places(file);
        found.attempt(() -> SkReader.read(
                        new Source(file, bytes), new LayaContext(new Inputs(), found, places, null), true))
                .ifPresent(asset -> RigIntegrity.check(asset.rig(), places, found));
        return found.list().stream()
                .filter(Diagnostic::isError)
                .map(Diagnostic::rule)
                .toList();
    }

    @Test
    void regionsHaveTheirTrimAndTheirTurn() throws IOException {
        Region leaf = new Region("leaf", 0, 0, 0, 16, 16, 0, new Region.Trim(2, 4, 20, 24));
        Region bud = Region.whole("bud", 0, 16, 0, 16, 16);
        assertThat(Opened.open(sample("dragonbones")).asset().textures().atlas().regions())
                .containsExactly(leaf, bud);
        assertThat(Opened.open(sample("spine")).asset().textures().atlas().regions())
                .containsExactly(leaf, new Region("bud", 0, 16, 0, 16, 16, 90, bud.trim()));
    }

    @Test
    void eventsKeepTheirValuesAndInTheNewerVersionTheirSound() throws IOException {
        assertThat(Opened.open(sample("spine")).animation("wave").events())
                .containsExactly(new Timeline.EventKey(0.12f, new Event("step", 3, 0.5f, "left", "step.ogg", 1, 0)));
        assertThat(Opened.open(sample("dragonbones")).animation("wave").events())
                .containsExactly(new Timeline.EventKey(0.12f, new Event("step", 3, 0.5f, "left", null, 1, 0)));
    }

    @Test
    void aMissingPageIsAnErrorOnlyIfTexturesAreWanted() throws IOException {
        Path file = sample("spine");
        Rig withPage = Opened.open(file).rig();
        Files.delete(folder.resolve("parts.png"));
        assertThat(Opened.open(file).rules()).containsExactly(Rule.PAGE_MISSING);
        assertThat(Opened.open(file, OpenOptions.DEFAULT.withTextures(OpenOptions.TextureNeed.NONE))
                        .rig())
                .isEqualTo(withPage);
    }

    @Test
    void refusesAnUnknownVersion() throws IOException {
        byte[] bytes = Files.readAllBytes(sample("spine"));
        bytes[Short.BYTES + SkFile.SIGNATURE.length()] = '2';
        assertThat(errorsOf(bytes)).containsExactly(Rule.VERSION_UNSUPPORTED);
    }

    @Test
    void refusesAFileThatIsCutShort() throws IOException {
        byte[] bytes = Files.readAllBytes(sample("spine"));
        for (int length = 0; length < bytes.length; length += length < bytes.length - 200 ? 11 : 1) {
            assertThat(errorsOf(Arrays.copyOf(bytes, length)))
                    .as("cut at %d", length)
                    .isNotEmpty();
        }
    }

    @Test
    void damageGivesDiagnosticsAndNoCrash() throws IOException {
        byte[] bytes = Files.readAllBytes(sample("spine"));
        Random random = new Random(7);
        Set<Rule> met = new HashSet<>();
        for (int i = 0; i < 300; i++) {
            byte[] damaged = bytes.clone();
            damaged[random.nextInt(bytes.length)] = (byte) (random.nextBoolean() ? -1 : random.nextInt(256));
            met.addAll(errorsOf(damaged));
        }
        assertThat(met).contains(Rule.MALFORMED_FILE, Rule.CURVE_INVALID, Rule.REFERENCE_MISSING);
    }
}
