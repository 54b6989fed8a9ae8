package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConvertCommandTest {
    private static final Path GADGET = Fixtures.path("spine/gadget-4.2.json");

    @TempDir
    Path folder;

    private Path out() {
        return folder.resolve("out");
    }

    /** Copies the gadget with its atlas into a folder, under another name. */
    private Path gadgetIn(String subfolder, String name) throws IOException {
        Path home = Files.createDirectories(folder.resolve(subfolder));
        for (String file : List.of("gadget.atlas", "gadget.png")) {
            Files.copy(GADGET.resolveSibling(file), home.resolve(file), StandardCopyOption.REPLACE_EXISTING);
        }
        return Files.copy(GADGET, home.resolve(name));
    }

    private static List<String> filesIn(Path top) {
        return new Inputs()
                .walk(top).stream().map(file -> FileNames.relative(top, file)).toList();
    }

    private static byte[] pageOf(Path asset) {
        return Assets.load(asset, OpenOptions.DEFAULT)
                .textures()
                .images()
                .get(0)
                .encoded()
                .bytes();
    }

    @Test
    void theResultStandsAloneAndEqualsItsSource() {
        Run run = Run.kiln("convert", GADGET, "-o", out()).succeeds();

        Asset source = Assets.load(GADGET, OpenOptions.DEFAULT);
        Asset result = Assets.load(out().resolve("gadget-4.2.kiln"), OpenOptions.DEFAULT);
        assertThat(filesIn(out())).containsExactly("gadget-4.2.kiln", "gadget.png");
        assertThat(result.rig()).isEqualTo(source.rig());
        assertThat(result.textures().atlas()).isEqualTo(source.textures().atlas());
        assertThat(run.out()).contains("ratio", "lossless");
    }

    @Test
    void embeddedTexturesCanBeTakenOutAgain() {
        Run.kiln("convert", GADGET, "-o", out(), "--embed").succeeds();
        Run.kiln("convert", out(), "-o", folder.resolve("loose")).succeeds();

        assertThat(filesIn(out())).containsExactly("gadget-4.2.kiln");
        assertThat(folder.resolve("loose/gadget.png")).hasSameBinaryContentAs(GADGET.resolveSibling("gadget.png"));
    }

    @Test
    void withoutTexturesNoAtlasIsNeededUntilItIsDrawn() throws IOException {
        Path alone = Files.copy(GADGET, folder.resolve("alone.json"));
        Path result = out().resolve("alone.kiln");
        Path picture = folder.resolve("alone.png");

        assertThat(Run.kiln("convert", alone, "-o", out()).exitsWith(1).err()).contains("atlas-missing");
        Run.kiln("convert", alone, "-o", out(), "--no-textures").succeeds();

        Run.kiln("sample", result).succeeds();
        assertThat(Run.kiln("render", result, "-o", picture).exitsWith(1).err()).contains("atlas-missing");
        Run.kiln(
                        "render",
                        result,
                        "-o",
                        picture,
                        "--renderer=software",
                        "--atlas",
                        GADGET.resolveSibling("gadget.atlas"))
                .succeeds();
    }

    @Test
    void aLostPageIsNamed() throws IOException {
        Run.kiln("convert", GADGET, "-o", out()).succeeds();
        Files.delete(out().resolve("gadget.png"));

        assertThat(Run.kiln("validate", out()).exitsWith(1).out()).contains("page-missing", "gadget.png");
    }

    @Test
    void skeletonsThatShareAnAtlasShareItsPagesAndFoldersKeepTheirTree() throws IOException {
        gadgetIn("art/town", "baker.json");
        gadgetIn("art/town", "smith.json");

        Run.kiln("convert", folder.resolve("art"), "-o", out()).succeeds();

        assertThat(filesIn(out())).containsExactly("town/baker.kiln", "town/gadget.png", "town/smith.kiln");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void differentPagesOfOneNameAreNumberedInTheOrderGiven(int threads) throws IOException {
        Path first = gadgetIn("a", "first.json");
        Path second = gadgetIn("b", "second.json");
        Pixels pixels = Assets.load(second, OpenOptions.DEFAULT).textures().decodePage(0);
        pixels.set(0, 0, 0x123456ff);
        Files.write(second.resolveSibling("gadget.png"), Png.encode(pixels, Effort.FAST));

        Run.kiln("convert", first, second, "-o", out(), "--threads", threads).succeeds();

        assertThat(pageOf(out().resolve("first.kiln"))).isEqualTo(pageOf(first));
        assertThat(pageOf(out().resolve("second.kiln"))).isEqualTo(pageOf(second));
        assertThat(out().resolve("gadget-2.png")).hasBinaryContent(pageOf(second));
    }

    @Test
    void convertingInPlaceTwiceLeavesTheSourcesAlone() throws IOException {
        Path home = gadgetIn("art", "hero.json").getParent();

        Run.kiln("convert", home, "-o", home).succeeds();
        Run.kiln("convert", home, "-o", home).succeeds();

        assertThat(filesIn(home)).containsExactly("gadget.atlas", "gadget.png", "hero.json", "hero.kiln");
        assertThat(Run.kiln("convert", home.resolve("hero.kiln"), "-o", home)
                        .exitsWith(1)
                        .err())
                .contains("output-conflict");
    }

    @Test
    void anOutputFolderInsideTheInputIsNotConvertedAgain() throws IOException {
        gadgetIn("art", "hero.json");

        Run.kiln("convert", folder, "-o", out()).succeeds();
        Run.kiln("convert", folder, "-o", out()).succeeds();

        assertThat(filesIn(out())).containsExactly("art/gadget.png", "art/hero.kiln");
    }

    @Test
    void twoSourcesOfOneResultAreAnErrorUnlessTheyAreTwoExportsInAFolder() throws IOException {
        Path json = gadgetIn("a", "hero.json");
        Files.copy(Fixtures.path("spine/gadget-4.2.skel"), json.resolveSibling("hero.skel"));

        assertThat(Run.kiln("convert", json.getParent(), "-o", out()).succeeds().err())
                .contains("hero.skel: warning output-conflict");
        assertThat(Run.kiln("convert", json, gadgetIn("b", "Hero.json"), "-o", out())
                        .exitsWith(1)
                        .err())
                .contains("Hero.json: error output-conflict");
    }

    @Test
    void aBadFileFailsTheRunButNotItsNeighbours() throws IOException {
        Path good = gadgetIn("art", "good.json");
        Files.writeString(good.resolveSibling("bad.json"), "{\"bones\": [");

        assertThat(Run.kiln("convert", good.getParent(), "-o", out())
                        .exitsWith(1)
                        .err())
                .contains("bad.json");
        assertThat(filesIn(out())).containsExactly("gadget.png", "good.kiln");
    }

    @Test
    void aFolderOfNothingButImagesIsOneAnimation() throws IOException {
        Path frames = Files.createDirectories(folder.resolve("spin"));
        Files.copy(GADGET.resolveSibling("gadget.png"), frames.resolve("1.png"));
        Files.copy(GADGET.resolveSibling("gadget.png"), frames.resolve("2.png"));

        Run.kiln("convert", frames, "-o", out()).succeeds();

        assertThat(filesIn(out())).containsExactly("1.png", "2.png", "spin.kiln");
        Run.kiln("verify", frames, out().resolve("spin.kiln")).succeeds();
    }

    @Test
    void aFolderWithNothingToConvertFails() {
        assertThat(Run.kiln("convert", folder, "-o", out()).exitsWith(1).err()).contains("no-inputs");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--embed --no-textures",
                "--embed --to=skel",
                "--tolerance=-1",
                "--fps=30",
                "--spine-version=4.2",
                "--to=gltf"
            })
    void optionsThatDoNotGoTogetherAreRefused(String options) {
        List<Object> arguments = new ArrayList<>(List.of("convert", GADGET, "-o", out()));
        arguments.addAll(List.of(options.split(" ")));

        Run.kiln(arguments.toArray()).exitsWith(2);

        assertThat(out()).doesNotExist();
    }

    @Test
    void aToleranceReportsItsWorstErrorAndPassesVerifyOnAnyThreadCount() {
        Path source = Fixtures.path("demo/cinder.json");
        Path other = folder.resolve("other");

        Run run = Run.kiln("convert", source, "-o", out(), "--tolerance=0.5", "--threads=1")
                .succeeds();
        Run.kiln("convert", source, "-o", other, "--tolerance=0.5", "--threads=3")
                .succeeds();

        assertThat(run.out()).containsPattern("worst error 0\\.\\d+ units: slot \".+\" in \".+\" at [\\d.]+ s");
        assertThat(other.resolve("cinder.kiln")).hasSameBinaryContentAs(out().resolve("cinder.kiln"));
        Run.kiln("verify", source, out().resolve("cinder.kiln"), "--tolerance=0.5")
                .succeeds();
    }
}
