package dev.kiln.cli.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each target keeps, approximates and refuses. */
class LossesTest {
    private static final int WHITE = 0xffffffff;
    private static final String DOT = "'dot': {'width': 16, 'height': 16}";

    @TempDir
    Path folder;

    private Path source;
    private Path out;

    /** "dot" is a white square of 8 in a clear one of 16, and "clear" is empty. "red" is alone on a second page. */
    @BeforeEach
    void writeAtlas() throws IOException {
        source = folder.resolve("hero.json");
        out = folder.resolve("out");
        Pixels first = new Pixels(32, 16, AlphaMode.STRAIGHT);
        Pixels second = new Pixels(8, 8, AlphaMode.STRAIGHT);
        for (int i = 0; i < 64; i++) {
            first.set(4 + i % 8, 4 + i / 8, WHITE);
            second.set(i % 8, i / 8, 0xff0000ff);
        }
        Files.write(folder.resolve("first.png"), Png.encode(first, Effort.FAST));
        Files.write(folder.resolve("second.png"), Png.encode(second, Effort.FAST));
        Files.writeString(folder.resolve("hero.atlas"), """
                first.png
                size:32,16
                dot
                bounds:0,0,16,16
                clear
                bounds:16,0,16,16

                second.png
                size:8,8
                red
                bounds:0,0,8,8
                """);
    }

    private void writeRig(String slots, String skins, String animation) throws IOException {
        String json = "{'skeleton': {'spine': '4.2.43'}, 'bones': [{'name': 'root'}], 'slots': [" + slots
                + "], 'skins': [" + skins + "], 'animations': {'idle': {" + animation + "}}}";
        Files.writeString(source, json.replace('\'', '"'));
    }

    private static String slot(String name, String attachment, String more) {
        return "{'name': '" + name + "', 'bone': 'root', 'attachment': '" + attachment + "'" + more + "}";
    }

    private static String skin(String name, String attachments) {
        return "{'name': '" + name + "', 'attachments': {" + attachments + "}}";
    }

    private Run convert(String target, Object... options) {
        return Run.kiln(Stream.concat(Stream.of("convert", source, "--to", target, "-o", out), Stream.of(options))
                .toArray());
    }

    private void failsUnlessAccepted(String target, String... words) {
        assertThat(convert(target).exitsWith(1).err())
                .contains("error visible-loss", "--accept-loss")
                .contains(words);
        assertThat(out).doesNotExist();
        assertThat(convert(target, "--accept-loss").succeeds().err()).contains("warning visible-loss");
        assertThat(out).isNotEmptyDirectory();
    }

    /** The .sk's colour at a point of the first frame. */
    private int drawnAt(int x, String skin) throws IOException {
        Path picture = folder.resolve("drawn.png");
        Run.kiln(Stream.concat(
                                Stream.of("render", out.resolve("hero.sk"), "-o", picture, "--skin", skin),
                                Stream.of("--animation=idle --size=64 --viewport=-32,-32,64,64 --renderer=software"
                                        .split(" ")))
                        .toArray())
                .succeeds();
        return Images.decode(new Source(picture, Files.readAllBytes(picture))).get(32 + x, 32);
    }

    @ParameterizedTest
    @CsvSource({"laya-sk, additive", "laya-sk, multiply", "laya-sk, screen", "flax, screen"})
    void aBlendModeThatDrawsFails(String target, String blend) throws IOException {
        writeRig(slot("glow", "dot", ", 'blend': '" + blend + "'"), skin("default", "'glow': {" + DOT + "}"), "");
        failsUnlessAccepted(target, "blend mode of the slot \"glow\"");
    }

    @ParameterizedTest
    @ValueSource(strings = {"laya-sk", "flax"})
    void aBlendModeThatDrawsNothingIsAWarning(String target) throws IOException {
        String screen = ", 'blend': 'screen'";
        writeRig(
                String.join(
                        ",",
                        slot("body", "dot", ""),
                        slot("faded", "dot", screen + ", 'color': 'ffffff00'"),
                        slot("blank", "clear", screen),
                        slot("flat", "dot", screen),
                        "{'name': 'spare', 'bone': 'root'" + screen + "}"),
                skin(
                        "default",
                        "'body': {%1$s}, 'faded': {%1$s}, 'spare': {%1$s},".formatted(DOT)
                                + "'blank': {'clear': {'width': 16, 'height': 16}},"
                                + "'flat': {'dot': {'width': 16, 'height': 16, 'scaleX': 0}}"),
                "");
        assertThat(convert(target).succeeds().err())
                .contains("warning feature-dropped", "\"faded\"", "\"blank\"", "\"flat\"", "\"spare\"");
    }

    private void writeMasked(int right, String animation) throws IOException {
        writeRig(
                slot("window", "m", "") + "," + slot("body", "dot", "") + "," + slot("after", "dot", ""),
                skin(
                        "default",
                        "'window': {'m': {'type': 'clipping', 'end': 'body', 'vertexCount': 4, 'vertices': "
                                + "[-9, -9, %1$s, -9, %1$s, 9, -9, 9]}},".formatted(right)
                                + "'body': {" + DOT + "}, 'after': {'dot': {'x': 50, 'width': 16, 'height': 16}}"),
                animation);
    }

    @ParameterizedTest
    @ValueSource(strings = {"laya-sk", "flax"})
    void aMaskFailsOnlyWhereItCutsSomethingVisible(String target) throws IOException {
        writeMasked(3, "");
        failsUnlessAccepted(target, "masks of the slot \"window\", over \"body\".");
        for (int right : new int[] {4, 9}) {
            writeMasked(right, "");
            assertThat(convert(target).succeeds().err()).contains("warning feature-dropped", "\"window\"");
        }
        writeMasked(9, """
                'attachments': {'default': {'window': {'m': {'deform':
                  [{}, {'time': 0.5, 'vertices': [20]}, {'time': 1}]}}}}""");
        convert(target).exitsWith(1);
    }

    private void writeKeyed(String from, String to) throws IOException {
        writeRig(
                slot("body", "dot", ""),
                skin("default", "'body': {" + DOT + "}"),
                "'slots': {'body': {'rgba': [{'color': '" + from + "'}, {'time': 1, 'color': '" + to + "'}]}}");
    }

    @Test
    void colourKeysFailInASkAndAreApproximatedInFlax() throws IOException {
        writeKeyed("ffffffff", "ffc0c0ff");
        failsUnlessAccepted("laya-sk", "colour keys of the slot \"body\"");
        assertThat(convert("flax").succeeds().err()).contains("warning feature-dropped", "off by up to");
    }

    @Test
    void aSlightChangeOfColourIsPaintedHalfWay() throws IOException {
        writeKeyed("646464ff", "808080ff");
        assertThat(convert("laya-sk").succeeds().err()).contains("warning feature-dropped", "\"body\"");
        assertThat(drawnAt(0, "default")).isEqualTo(0x727272ff);
    }

    @Test
    void aFadeInOneColourIsExact() throws IOException {
        writeKeyed("00ff00ff", "00ff0000");
        assertThat(convert("laya-sk").succeeds().err()).isEmpty();
        assertThat(drawnAt(0, "default")).isEqualTo(0x00ff00ff);
    }

    @Test
    void eachUseOfAnImageHasItsOwnTintOnTheOnePage() throws IOException {
        writeRig(
                String.join(
                        ",",
                        slot("plain", "dot", ""),
                        slot("cyan", "dot", ", 'color': '00ffffff'"),
                        slot("dark", "red", ", 'dark': '0000ff'")),
                skin(
                                "default",
                                "'plain': {" + DOT + "}, 'cyan': {'dot': {'x': 20, 'width': 16, 'height': 16}},"
                                        + "'dark': {'red': {'x': -20, 'width': 8, 'height': 8}}")
                        + ","
                        + skin("ghost", "'cyan': {'dot': {'x': 20, 'width': 16, 'height': 16, 'color': 'ffff0080'}}"),
                "");
        assertThat(convert("laya-sk").succeeds().err()).isEmpty();
        assertThat(out.toFile().list((unused, name) -> !name.startsWith(".")))
                .containsExactlyInAnyOrder("hero.sk", "hero.png");
        assertThat(drawnAt(0, "default")).isEqualTo(WHITE);
        assertThat(drawnAt(20, "default")).isEqualTo(0x00ffffff);
        assertThat(drawnAt(-20, "default")).isEqualTo(0xff00ffff);
        assertThat(drawnAt(20, "ghost")).isEqualTo(0x00ff0080);
    }

    @Test
    void aPageThatServesIsCopiedUnderTheSkeletonsName() throws IOException {
        writeRig(slot("body", "red", ""), skin("default", "'body': {'red': {'width': 8, 'height': 8}}"), "");
        convert("laya-sk").succeeds();
        assertThat(out.resolve("hero.png")).hasSameBinaryContentAs(folder.resolve("second.png"));
        assertThat(drawnAt(0, "default")).isEqualTo(0xff0000ff);
    }

    @Test
    void aSourcePageWithTheSkeletonsNameIsUsedOrLeftAlone() throws IOException {
        Path page = Files.move(folder.resolve("first.png"), folder.resolve("hero.png"));
        Path atlas = folder.resolve("hero.atlas");
        Files.writeString(atlas, Files.readString(atlas).replace("first.png", "hero.png"));
        byte[] before = Files.readAllBytes(page);
        out = folder;
        writeKeyed("ffffffff", "ffffffff");
        convert("laya-sk").succeeds();
        writeKeyed("00ff00ff", "00ff00ff");
        assertThat(convert("laya-sk").exitsWith(1).err()).contains("output-conflict", "another folder");
        assertThat(page).hasBinaryContent(before);
    }

    @Test
    void aFolderConvertedInPlaceGetsANewPageOnTheNextRun() throws IOException {
        out = folder;
        for (String color : new String[] {"00ff00ff", "0000ffff"}) {
            writeKeyed(color, color);
            Run.kiln("convert", folder, "--to=laya-sk", "-o", folder).succeeds();
        }
        assertThat(drawnAt(0, "default")).isEqualTo(0x0000ffff);
    }

    @Test
    void theErrorOfASkIsMeasured() throws IOException {
        String still = "'bones': {'root': {'translate': [{}, {'time': 1}]}}";
        writeRig(slot("body", "dot", ""), skin("default", "'body': {" + DOT + "}"), still);
        assertThat(convert("laya-sk", "--tolerance=30").succeeds().out())
                .containsPattern("60 fps, worst error 0(\\.0000\\d+)? units\n");

        // The bump of 2 units is within the tolerance, and lies between the frames of the second run.
        Files.writeString(source, Files.readString(source).replace("[{}, ", "[{}, {\"time\": 0.5, \"x\": 2}, "));
        Matcher error = Pattern.compile("worst error (\\S+) units")
                .matcher(convert("laya-sk", "--tolerance=30").succeeds().out());
        assertThat(error.find()).isTrue();
        assertThat(Double.parseDouble(error.group(1))).isBetween(1.0, 2.001);
        assertThat(convert("laya-sk", "--fps=1").succeeds().out())
                .containsPattern("error 0(\\.0000\\d+)? units \\(2 at LayaAir 3's 60 fps\\)");
    }

    @Test
    void aSkelThatPlaysDifferentlyCanBeAccepted() {
        source = Fixtures.path("spine/gadget-4.2.json");
        assertThat(convert("skel", "--spine-version=4.3", "--tolerance=0.01", "--no-bake")
                        .exitsWith(1)
                        .err())
                .contains("--accept-loss");
        assertThat(convert("skel", "--spine-version=4.3", "--tolerance=0.01", "--no-bake", "--accept-loss")
                        .succeeds()
                        .err())
                .contains("warning pose-error-exceeded");
        assertThat(out.resolve("gadget-4.2.skel")).exists();
    }

    @Test
    void aBuildStepTakesTheOption() throws IOException {
        writeKeyed("ffffffff", "ff0000ff");
        String project = """
                {"steps": [{"convert": "hero.json", "to": "laya-sk", "output": "out", "accept-loss": %s}]}""";
        Files.writeString(folder.resolve("kiln.json"), project.formatted(false));
        assertThat(Run.kiln("build", folder).exitsWith(1).err()).contains("visible-loss");
        Files.writeString(folder.resolve("kiln.json"), project.formatted(true));
        Run.kiln("build", folder).succeeds();
        assertThat(out.resolve("hero.sk")).exists();
    }
}
