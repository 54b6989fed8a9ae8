package dev.kiln.cli.convert;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import dev.kiln.renderer.PictureComparison;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlaxTargetTest {
    private static final Path GADGET = Fixtures.path("spine/gadget-4.2.json");

    @TempDir
    Path out;

    private Path convert(Path source, Object... options) {
        kiln(Stream.concat(Stream.of("convert", source, "--to", "flax", "--accept-loss", "-o", out), Stream.of(options))
                        .toArray())
                .succeeds();
        return out.resolve(FileNames.baseName(source));
    }

    private static Path modelOf(Path folder) {
        return folder.resolve(FileNames.name(folder) + "-model.flax");
    }

    @Test
    void aCharacterVerifiesValidatesAndDrawsFromItsFolderAlone() {
        Path cinder = Fixtures.path("demo/cinder.json");
        Path folder = convert(cinder, "--skin", "cobalt");

        assertThat(kiln("verify", cinder, folder, "--poses-only").succeeds().out())
                .contains("cobalt");
        assertThat(kiln("verify", cinder, folder).exitsWith(1).err())
                .contains("the mask of slot \"firebox\" is missing")
                .doesNotContain("render-mismatch");
        kiln("validate", folder, "--strict", "--model", modelOf(folder)).succeeds();
        assertThat(difference(cinder, folder, "walk", "0.3", "--skin=cobalt").meanError())
                .isLessThan(1.5);
        kiln("thumbnails", folder, "-o", out.resolve("thumbs"), "--renderer=software", "--size=64")
                .succeeds();
        assertThat(new Inputs().walk(out.resolve("thumbs")))
                .extracting(FileNames::extension)
                .containsOnlyOnce("png");
    }

    private PictureComparison difference(Path source, Path folder, String animation, String time, String... options) {
        List<Pixels> pictures = new ArrayList<>();
        for (Path asset : List.of(source, folder)) {
            Path picture = out.resolve(pictures.size() + ".png");
            Stream<Object> render = Stream.of(
                    "render",
                    asset,
                    "-o",
                    picture,
                    "--animation",
                    animation,
                    "--time",
                    time,
                    "--size=256x256",
                    "--quality=exact",
                    "--background=#808080",
                    "--renderer=software");
            kiln(Stream.concat(render, Stream.of(options)).toArray()).succeeds();
            pictures.add(Images.decode(new Inputs().read(picture)));
        }
        return PictureComparison.of(pictures.get(0), pictures.get(1));
    }

    @Test
    void runsGiveTheSameBytesAndNamesakesGetOtherIds() throws IOException {
        byte[] first = Files.readAllBytes(modelOf(convert(GADGET)));
        assertThat(modelOf(convert(GADGET, "--threads=1"))).hasBinaryContent(first);

        kiln("convert", GADGET, "--to=flax", "--accept-loss", "-o", out.resolve("b"), "--flax-namespace=b")
                .succeeds();
        kiln("validate", out, "--strict").succeeds();
        kiln("convert", GADGET, "--to=flax", "--accept-loss", "-o", out.resolve("c"))
                .succeeds();
        assertThat(kiln("validate", out).exitsWith(1).out()).contains("id-duplicate");
    }

    @Test
    void idsFollowThePathBelowContentAndClashOnlyWithinAProject() throws IOException {
        // The second checkout lies below a folder that happens to be named Content.
        List<Path> checkouts = List.of(out.resolve("one"), out.resolve("Content/two"));
        Path sprites = Files.createDirectory(out.resolve("sprites"));
        Files.copy(GADGET.resolveSibling("gadget.png"), sprites.resolve("a.png"));
        for (Path checkout : checkouts) {
            Files.createDirectories(checkout.resolve(".git"));
            for (String place : List.of("Content/a", "Content/b", "loose")) {
                kiln("pack", sprites, "--format=flax", "-o", checkout.resolve(place + "/ui"))
                        .succeeds();
                kiln("convert", GADGET, "--to=flax", "--accept-loss", "-o", checkout.resolve(place))
                        .succeeds();
            }
        }
        for (String file :
                List.of("Content/a/ui.flax", "loose/ui.flax", "Content/b/gadget-4.2/gadget-4.2-model.flax")) {
            assertThat(checkouts.get(0).resolve(file))
                    .hasSameBinaryContentAs(checkouts.get(1).resolve(file));
        }
        kiln("validate", checkouts.get(0).resolve("Content"), checkouts.get(1).resolve("Content"))
                .succeeds();
    }

    @Test
    void aBuildIntoContentGivesTheIdsOfTheCommandLine() throws IOException {
        Path art = Files.createDirectory(out.resolve("art"));
        for (String name : List.of("gadget-4.2.json", "gadget.atlas", "gadget.png")) {
            Files.copy(GADGET.resolveSibling(name), art.resolve(name));
        }
        Files.writeString(out.resolve("kiln.json"), """
                {"out": "Content", "steps": [
                  {"pack": "art", "format": "flax", "output": "Content/a/ui"},
                  {"pack": "art", "format": "flax", "output": "Content/b/ui"},
                  {"convert": "art/*.json", "to": "flax", "accept-loss": true, "output": "Content/a"},
                  {"convert": "art/*.json", "to": "flax", "accept-loss": true, "output": "Content/b"}]}""");
        kiln("build", out).succeeds();
        kiln("build", out, "--check", "--force").succeeds();
        kiln("validate", out.resolve("Content")).succeeds();

        kiln("convert", GADGET, "--to=flax", "--accept-loss", "-o", out.resolve("other/Content/a"))
                .succeeds();
        assertThat(modelOf(out.resolve("Content/a/gadget-4.2")))
                .hasSameBinaryContentAs(modelOf(out.resolve("other/Content/a/gadget-4.2")));
    }

    /** The game's settings name the second of two graphics settings, which lies in a folder of its own. */
    private void writeProject(boolean gamma) throws IOException {
        String graphics = """
                {"ID": "%s", "TypeName": "FlaxEditor.Content.Settings.GraphicsSettings",
                 "Data": {"GammaColorSpace": %s}}""";
        Path content = out.resolve("Content");
        Files.createDirectories(content.resolve("Settings"));
        Files.createDirectories(content.resolve("Moved"));
        Files.writeString(content.resolve("GameSettings.json"), "{\"Data\": {\"Graphics\": \"b2\"}}");
        Files.writeString(content.resolve("Settings/Graphics Settings.json"), graphics.formatted("a1", !gamma));
        Files.writeString(content.resolve("Moved/Look.json"), graphics.formatted("b2", gamma));
    }

    private void assertSrgb(String folder, boolean srgb) {
        for (String file : List.of("/ui.flax", "/gadget-4.2/gadget-4.2-texture.flax")) {
            Json texture = kiln("inspect", out.resolve(folder + file), "--json")
                    .succeeds()
                    .json()
                    .get("texture");
            assertThat(texture.get("pixelFormat").asInt()).isEqualTo(srgb ? 29 : 28);
            assertThat(texture.get("isSRGB").asBoolean(!srgb)).isEqualTo(srgb);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "false, Content, --quiet, true",
        "true, Content/a, --quiet, false",
        "false, loose, --quiet, false",
        "false, Content, --flax-color-space=gamma, false",
        "true, loose, --flax-color-space=linear, true"
    })
    void texturesFollowTheOptionOrElseTheProject(boolean gamma, String folder, String option, boolean srgb)
            throws IOException {
        writeProject(gamma);
        kiln("convert", GADGET, "--to=flax", "--accept-loss", "-o", out.resolve(folder), option)
                .succeeds();
        kiln("pack", GADGET.resolveSibling("gadget.png"), "--format=flax", "-o", out.resolve(folder + "/ui"), option)
                .succeeds();
        assertSrgb(folder, srgb);
    }

    @Test
    void aBuildFollowsAChangeOfTheProjectsColorSpace() throws IOException {
        Path art = Files.createDirectory(out.resolve("art"));
        for (String name : List.of("gadget-4.2.json", "gadget.atlas", "gadget.png")) {
            Files.copy(GADGET.resolveSibling(name), art.resolve(name));
        }
        Files.writeString(out.resolve("kiln.json"), """
                {"out": "Content/Art", "steps": [
                  {"pack": "art", "format": "flax", "output": "Content/Art/ui"},
                  {"convert": "art/*.json", "to": "flax", "accept-loss": true, "output": "Content/Art"}]}""");
        for (boolean gamma : List.of(true, false)) {
            writeProject(gamma);
            kiln("build", out, "--check").exitsWith(1);
            kiln("build", out).succeeds();
            assertSrgb("Content/Art", !gamma);
        }
        kiln("build", out, "--check", "--force").succeeds();
    }

    @Test
    void convertingAgainRemovesItsOwnLeftoversAndNothingElse() throws IOException {
        Path source = Files.writeString(out.resolve("dot.json"), dotWith("\"a/b\": {}, \"walk\": {}"));
        Files.copy(GADGET.resolveSibling("gadget.png"), out.resolve("dot.png"));
        Files.writeString(out.resolve("dot.atlas"), "dot.png\nfilter: Linear, Linear\ndot\nbounds: 0, 0, 4, 4\n");
        Path folder = convert(source);
        Path others = Files.copy(modelOf(convert(GADGET)), folder.resolve("gadget-model.flax"));
        kiln("pack", out.resolve("dot.png"), "--format=flax", "-o", folder.resolve("dot-icons"))
                .succeeds();

        convert(Files.writeString(source, dotWith("\"walk\": {}")), "--no-textures", "--flax-namespace=new");

        assertThat(new Inputs().list(folder).stream().map(FileNames::name).filter(it -> it.endsWith(".flax")))
                .containsExactly(
                        "dot-anim-walk.flax",
                        "dot-graph.flax",
                        "dot-icons.flax",
                        "dot-model.flax",
                        FileNames.name(others));
    }

    private static String dotWith(String animations) {
        return """
                {"skeleton": {"spine": "4.2.00"}, "bones": [{"name": "root"}],
                 "slots": [{"name": "dot", "bone": "root", "attachment": "dot"}],
                 "skins": [{"name": "default", "attachments": {"dot": {"dot": {"width": 4, "height": 4}}}}],
                 "animations": {""" + animations + "}}";
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Content"})
    void anEarlierResultAmongTheSourcesIsReplaced(String output) throws IOException {
        for (String name : List.of("gadget-4.2.json", "gadget.atlas", "gadget.png")) {
            Files.copy(GADGET.resolveSibling(name), out.resolve(name));
        }
        for (int fps : new int[] {30, 10}) {
            kiln("convert", out, "--to=flax", "--accept-loss", "-o", out.resolve(output), "--fps", fps)
                    .succeeds();
        }
        Path clip = new Inputs().list(out.resolve(output).resolve("gadget-4.2")).get(0);
        assertThat(kiln("inspect", clip).out()).containsPattern("fps +10");
    }

    @Test
    void aPoseFileMayAskForFractionsOfFrames() throws IOException {
        Path clip = new Inputs().list(convert(GADGET, "--fps=10")).get(0);
        Path times = Files.writeString(out.resolve("times.json"), "{\"samples\": [{\"frame\": 2.5}, {\"time\": 0.5}]}");
        assertThat(kiln("sample", clip, "--at", times).succeeds().out())
                .isEqualTo(kiln("sample", clip, "--time", 0.25, 0.5).out());
    }

    @Test
    void verifyNoticesALooserBakeAndAMissingOrDamagedFile() throws IOException {
        Path folder = convert(GADGET, "--tolerance=8");
        assertThat(kiln("verify", GADGET, folder).exitsWith(1).err()).contains("pose-error-exceeded");
        kiln("verify", GADGET, folder, "--tolerance=8", "--poses-only").succeeds();

        Path material = folder.resolve("gadget-4.2-material.flax");
        Files.write(material, Arrays.copyOf(Files.readAllBytes(material), 600));
        assertThat(kiln("verify", GADGET, folder).exitsWith(1).err())
                .contains("material.flax: byte 180: error chunk-invalid");
        Files.delete(material);
        assertThat(kiln("verify", GADGET, folder).exitsWith(1).err()).contains("reference-missing");
    }

    @Test
    void withoutTexturesThereIsMotionButNothingToDraw() {
        Path folder = convert(GADGET, "--no-textures");
        kiln("verify", GADGET, folder, "--poses-only").succeeds();
        assertThat(kiln("render", folder, "-o", out.resolve("a.png"))
                        .exitsWith(1)
                        .err())
                .contains("has no texture");
    }

    @Test
    void singleFilesAreInspectedAndSampledButNotDrawn() {
        Path folder = convert(GADGET, "--fps=24", "--flax-model=30");
        Path clip = new Inputs().list(folder).get(0);

        assertThat(kiln("inspect", clip, "--json")
                        .succeeds()
                        .json()
                        .get("animation")
                        .get("fps")
                        .asInt())
                .isEqualTo(24);
        assertThat(kiln("inspect", modelOf(folder)).succeeds().out())
                .contains("\nserialized version  30\n", "\nstorage version     9\n");
        Json sample = kiln("sample", clip, "--time", 0.25)
                .succeeds()
                .json()
                .get("samples")
                .elements()
                .get(0);
        assertThat(sample.get("channels").members()).isNotEmpty();
        assertThat(kiln("sample", modelOf(folder)).exitsWith(1).err()).contains("Only an Animation");
        assertThat(kiln("render", clip, "-o", out.resolve("a.png")).exitsWith(1).err())
                .contains("Name the folder");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--to=flax --flax-model=5",
                "--to=flax --flax-event-class=a;b",
                "--flax-model=4",
                "--skin=a",
                "--flax-color-space=linear",
                "--to=flax --flax-event-class=A --flax-event-script=A.flax"
            })
    void wrongOptionsAreRefused(String options) {
        kiln(Stream.concat(Stream.of("convert", GADGET, "-o", out), Stream.of(options.split(" ")))
                        .toArray())
                .exitsWith(2);
    }

    @ParameterizedTest
    @EnabledIf(Corpus.AVAILABLE)
    @CsvSource({
        "spine/4.2/spineboy/spineboy-pro.json, run, 0.2",
        "spine/4.2/raptor/raptor-pro.json, walk, 0.4",
        "laya/ani-flower-skew/game_hua_l1.ani, ani1, 0.5"
    })
    void realCharactersVerifyAndLookTheSame(String file, String animation, String time) {
        Path source = Corpus.path(file);
        Path folder = convert(source);

        kiln("verify", source, folder, "--poses-only").succeeds();
        kiln("validate", folder, "--strict", "--model", modelOf(folder)).succeeds();
        assertThat(difference(source, folder, animation, time).meanError()).isLessThan(0.6);
    }
}
