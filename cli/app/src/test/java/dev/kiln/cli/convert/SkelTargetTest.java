package dev.kiln.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.spine.version.SpineVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SkelTargetTest {
    @TempDir
    Path out;

    private static Path gadget(String version) {
        return Fixtures.path("spine/gadget-" + version + ".json");
    }

    private Run convert(Path source, Object... options) {
        return Run.kiln(Stream.concat(Stream.of("convert", source, "--to", "skel", "-o", out), Stream.of(options))
                .toArray());
    }

    @Test
    void writesTheSourcesOwnVersionSoThatItStandsAlone() {
        assertThat(convert(gadget("3.8"), "--minify").succeeds().out())
                .contains("Spine 3.8, worst error under 0.01 units");
        assertThat(out.resolve("gadget-3.8.skel")).hasSameBinaryContentAs(Fixtures.path("spine/gadget-3.8.skel"));
        assertThat(out.resolve("gadget-3.8.atlas"))
                .content()
                .contains("  xy: 2, 2")
                .doesNotContain("bounds");
        assertThat(Assets.load(out.resolve("gadget-3.8.skel"), OpenOptions.DEFAULT)
                        .textures()
                        .images())
                .hasSize(1);
    }

    @Test
    void aKilnFileGivesTheSameBytesAsItsSource(@TempDir Path between) {
        Run.kiln("convert", gadget("4.3"), "-o", between, "--embed").succeeds();
        convert(between.resolve("gadget-4.3.kiln")).succeeds();
        assertThat(out.resolve("gadget-4.3.skel")).hasSameBinaryContentAs(Fixtures.path("spine/gadget-4.3.skel"));
        assertThat(out.resolve("gadget.png")).exists();
    }

    @Test
    void anUpgradeChangesTheAtlasDialectToo() {
        assertThat(convert(gadget("3.7"), "--spine-version", "4.2").succeeds().out())
                .contains("3.7 upgraded to 4.2");
        assertThat(out.resolve("gadget-3.7.atlas")).content().contains("bounds: 2, 2, 8, 8");
        assertThat(SpineVersion.of(Assets.load(out.resolve("gadget-3.7.skel"), OpenOptions.DEFAULT)
                        .rig()))
                .contains(SpineVersion.V4_2);
    }

    @ParameterizedTest
    @CsvSource({"2.1, 4.2", "3.6, 3.8", "4.3, 4.2"})
    void verifyKnowsMeshRegionsAndMasksThatAnotherVersionSaysOtherwise(String from, String to) {
        convert(gadget(from), "--spine-version", to).succeeds();
        Path result = out.resolve("gadget-" + from + ".skel");
        Run.kiln("verify", gadget(from), result, "--tolerance", 0.5).succeeds();
        Run.kiln("verify", result, gadget(from), "--tolerance", 0.5).succeeds();
    }

    @Test
    void spine3GetsNoKtx2PageFromItsSource(@TempDir Path between) {
        Run.kiln("convert", gadget("3.8"), "-o", between, "--texture", "ktx2").succeeds();
        Path source = between.resolve("gadget-3.8.kiln");
        assertThat(convert(source).exitsWith(1).err()).contains("cannot load KTX2", "--texture");
        assertThat(out).isEmptyDirectory();
        convert(source, "--texture", "png").succeeds();
        assertThat(out.resolve("gadget.png")).exists();
    }

    /** Spine 4.3 smooths physics between steps, and only baking makes up for that. */
    @Test
    void pastTheToleranceItSaysWhereAndWritesNothingUntilThatErrorIsAccepted() {
        String complaint = convert(gadget("4.2"), "--spine-version", "4.3", "--no-bake", "--tolerance", "0.01")
                .exitsWith(1)
                .err();
        assertThat(complaint).contains("pose-error-exceeded", "bone \"tail\" in \"work\" at ");
        assertThat(out).isEmptyDirectory();

        assertThat(convert(gadget("4.2"), "--spine-version", "4.3", "--no-bake", "--tolerance", "0.01", "--accept-loss")
                        .succeeds()
                        .out())
                .contains("worst error ");
    }

    @Test
    void versionsThatCannotBeWrittenAreRefused() {

        assertThat(convert(gadget("3.6")).exitsWith(1).err()).contains("Upgrade it with --spine-version");
        assertThat(convert(gadget("3.6"), "--spine-version", "3.7").exitsWith(2).err())
                .contains("3.8, 4.0, 4.1, 4.2, 4.3");
        assertThat(convert(Fixtures.path("spine/gadget.png")).exitsWith(1).err())
                .contains("only a Spine skeleton");
        assertThat(out).isEmptyDirectory();
    }

    @Test
    void besideItsSourceItLeavesTheAtlasAlone() throws IOException {
        Files.copy(gadget("4.1"), out.resolve("gadget.json"));
        for (String name : List.of("gadget.atlas", "gadget.png")) {
            Files.copy(Fixtures.path("spine/" + name), out.resolve(name));
        }
        convert(out.resolve("gadget.json")).succeeds();
        assertThat(out.resolve("gadget.skel")).exists();
        assertThat(out.resolve("gadget.atlas")).hasSameBinaryContentAs(Fixtures.path("spine/gadget.atlas"));
    }

    @Test
    void withoutTexturesOnlyTheSkeletonIsWritten() throws IOException {
        convert(gadget("4.0"), "--no-textures").succeeds();
        try (Stream<Path> files = Files.list(out)) {
            assertThat(files).containsExactlyInAnyOrder(out.resolve("gadget-4.0.skel"), out.resolve(".kiln-outputs"));
        }
    }
}
