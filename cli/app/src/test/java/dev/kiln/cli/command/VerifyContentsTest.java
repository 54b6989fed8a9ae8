package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntBinaryOperator;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code verify} compares besides poses. */
class VerifyContentsTest {
    private static final String SKELETON = """
            {"skeleton": {"spine": "4.2.43"},
             "bones": [{"name": "root"}, {"name": "arm", "parent": "root"}],
             "slots": [{"name": "mask", "bone": "root"},
                       {"name": "body", "bone": "root", "color": "80ff40ff", "attachment": "body"},
                       {"name": "cape", "bone": "arm", "attachment": "cape"},
                       {"name": "hand", "bone": "arm", "attachment": "icon"}],
             "skins": [{"name": "default", "attachments": {
               "mask": {"mask": {"type": "clipping", "end": "body", "vertexCount": 3, "vertices": [0, 0, 9, 0, 0, 9]}},
               "body": {"body": {"width": 96, "height": 64}},
               "cape": {"cape": {"type": "mesh", "uvs": [0, 1, 1, 1, 1, 0], "triangles": [0, 1, 2], "hull": 3,
                                 "vertices": [0, 0, 40, 0, 40, 40]}},
               "hand": {"sword": {"path": "cape", "x": 5, "width": 40, "height": 40},
                        "icon": {"width": 12, "height": 12}}}}],
             "animations": {"wave": {"bones": {"arm": {"rotate": [{}, {"time": 0.2, "value": 30}]}}}}}
            """;
    private static final String ATLAS = """
            size:256,256
            body
            bounds:0,0,96,64
            cape
            bounds:100,0,40,40
            icon
            bounds:200,200,12,12
            """;
    private static final IntBinaryOperator ART = (x, y) -> {
        boolean margin = x < 96 && (x < 10 || y < 6);
        return margin ? 0 : x << 24 | y << 16 | (x / 8 + y / 8) % 2 * 160 << 8 | (x < 20 ? 128 : 255);
    };
    private static final IntBinaryOperator WRONG_ICON =
            (x, y) -> x >= 200 && y >= 200 ? 0x2040ffff : ART.applyAsInt(x, y);

    @TempDir
    Path folder;

    private Path source;

    @BeforeEach
    void writeSource() throws IOException {
        source = write("a", SKELETON, ART);
    }

    private Path write(String name, String skeleton, IntBinaryOperator art) throws IOException {
        Pixels page = new Pixels(256, 256, AlphaMode.STRAIGHT);
        for (int pixel = 0; pixel < 256 * 256; pixel++) {
            page.set(pixel % 256, pixel / 256, art.applyAsInt(pixel % 256, pixel / 256));
        }
        Path own = Files.createDirectories(folder.resolve(name));
        Files.write(own.resolve("h.png"), Png.encode(page, Effort.FAST));
        Files.writeString(own.resolve("h.atlas"), "h.png\n" + ATLAS);
        return Files.writeString(own.resolve("h.json"), skeleton);
    }

    private Path changed(String from, String to) throws IOException {
        assertThat(SKELETON).contains(from);
        return write("b", SKELETON.replace(from, to), ART);
    }

    private static Path atlasOf(Path skeleton) {
        return skeleton.resolveSibling("h.atlas");
    }

    private static String faults(Path expected, Path actual) {
        return Run.kiln("verify", expected, actual).exitsWith(1).err();
    }

    /** The same skeleton, beside its sprites packed anew. */
    private Path repacked(Path skeleton, String options) throws IOException {
        Path own = Files.createDirectories(skeleton.resolveSibling("packed"));
        Run.kiln("unpack", atlasOf(skeleton), "-o", own.resolve("images")).succeeds();
        List<Object> pack = new ArrayList<>(List.of("pack", own.resolve("images"), "-o", own.resolve("h")));
        pack.addAll(List.of(options.split(" ")));
        Run.kiln(pack.toArray()).succeeds();
        return Files.copy(skeleton, own.resolve("h.json"));
    }

    private Path baked(Path skeleton, String format) {
        Path out = skeleton.resolveSibling(format);
        Run.kiln("convert", skeleton, "--to", format, "--accept-loss", "-o", out)
                .succeeds();
        return out.resolve(format.equals("flax") ? "h" : "h.sk");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [0, 1, 1, 1, 1, 0]       | [1, 1, 0, 1, 0, 0]        | "cape" of slot "cape" has texture coordinates
            "triangles": [0, 1, 2]   | "triangles": [0, 1, 1]    | "cape" of slot "cape" has other triangles
            "sword":                 | "axe":                    | "sword" of slot "hand" is missing
            "sword":                 | "axe":                    | "axe" of slot "hand" is extra
            "x": 5                   | "x": 6                    | "sword" of slot "hand" has a vertex that is off by 1
            "path": "cape"           | "path": "icon"            | has the region "icon", not "cape"
            "x": 5                   | "color": "ff0000ff", "x": 5 | has the colour ff0000ff, not ffffffff
            "end": "body"            | "end": "cape"             | has the end slot "cape", not "body"
            [0, 0, 40, 0, 40, 40]    | [1, 0, 0, 0, 1, 1, 0, 40, 0, 1, 1, 0, 40, 40, 1] | follows other bones
            """)
    void namesAChangedAttachmentWhetherItIsShownOrNot(String from, String to, String complaint) throws IOException {
        assertThat(faults(source, changed(from, to))).contains(complaint);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--trim",
                "--trim --premultiply",
                "--trim --max-size=100",
                "--scale=0.5",
                "--scale=0.7",
                "--scale=0.4 --filter=nearest"
            })
    void passesAnyPackingAndFindsOneWrongIconInIt(String options) throws IOException {
        Path right = repacked(source, options);
        Path wrong = repacked(write("b", SKELETON, WRONG_ICON), options);

        String summary = Run.kiln("verify", source, right).succeeds().out();
        assertThat(summary).contains("Attachments      5", "3 regions compared");
        assertThat(summary.contains("Allowance")).isEqualTo(options.contains("scale"));
        Run.kiln("verify", atlasOf(source), atlasOf(right)).succeeds();
        for (String found : List.of(faults(source, wrong), faults(atlasOf(source), atlasOf(wrong)))) {
            assertThat(found.lines().filter(line -> line.contains("error")))
                    .singleElement()
                    .asString()
                    .contains("render-mismatch: the region \"icon\" differs");
        }
    }

    @Test
    void oneChangedPixelFailsUnlessNoTriangleCoversIt() throws IOException {
        Path under = write("b", SKELETON, (x, y) -> ART.applyAsInt(x, y) ^ (x == 135 && y == 30 ? 0x08000000 : 0));
        assertThat(faults(source, under)).contains("\"cape\" differs: a pixel is off by 8 of 255");

        String meshOnly = SKELETON.replace("\"path\": \"cape\"", "\"path\": \"icon\"");
        Path nested = write("d", meshOnly, (x, y) -> x >= 100 && x < 110 && y < 10 ? -1 : ART.applyAsInt(x, y));
        Run.kiln("verify", write("c", meshOnly, ART), nested).succeeds();
        assertThat(faults(source, nested.resolveSibling("h.json"))).contains("\"cape\" differs");
    }

    @Test
    void aLossyPageGetsAnAllowanceThatAWrongIconExceeds() throws IOException {
        Path opaque = atlasOf(write("opaque", SKELETON, (x, y) -> ART.applyAsInt(x, y) | 255));
        assertThat(Run.kiln("verify", opaque, asJpeg("b", ART)).succeeds().out())
                .contains("Allowance        for 3 regions");
        assertThat(faults(opaque, asJpeg("c", WRONG_ICON))).contains("\"icon\"").doesNotContain("\"body\"");
    }

    private Path asJpeg(String name, IntBinaryOperator art) throws IOException {
        BufferedImage page = new BufferedImage(256, 256, BufferedImage.TYPE_INT_RGB);
        for (int pixel = 0; pixel < 256 * 256; pixel++) {
            page.setRGB(pixel % 256, pixel / 256, art.applyAsInt(pixel % 256, pixel / 256) >>> 8);
        }
        ImageIO.write(page, "jpeg", folder.resolve(name + ".jpg").toFile());
        return Files.writeString(folder.resolve(name + ".atlas"), name + ".jpg\n" + ATLAS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            icon        | badge                       | the region "icon" is missing
            icon        | badge                       | the region "badge" is extra
            200,12,12   | 200,12,12~offsets:0,0,13,12 | the region "icon" is 13 x 12, not 12 x 12
            200,12,12   | 200,12,12~split:2,2,2,2     | the region "icon" should not be a nine-patch
            """)
    void twoAtlasesMustHoldTheSameSprites(String from, String to, String complaint) throws IOException {
        Path other = source.resolveSibling("other.atlas");
        Files.writeString(other, "h.png\n" + ATLAS.replace(from, to.replace('~', '\n')));
        assertThat(faults(atlasOf(source), other)).contains(complaint);
    }

    @Test
    void saysSoWhenOneSideHasNoTextures() throws IOException {
        Path bare = Files.writeString(folder.resolve("bare.json"), SKELETON);
        assertThat(Run.kiln("verify", source, bare).succeeds().out()).contains("Not compared     pixels, as " + bare);
    }

    @ParameterizedTest
    @ValueSource(strings = {"laya-sk", "flax"})
    void aFaithfulBakeMatchesFromAnyPacking(String format) throws IOException {
        Path plain = baked(source, format);
        Path packed = baked(repacked(source, "--trim --premultiply"), format);
        assertThat(Run.kiln("verify", source, plain).succeeds().out()).contains("tints", "images compared");
        Run.kiln("verify", source, packed).succeeds();
        Run.kiln("verify", packed, source).succeeds();
        assertThat(faults(source, baked(write("b", SKELETON, WRONG_ICON), format)))
                .contains("\"icon\" of slot \"hand\" differs")
                .doesNotContain("\"body\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            laya-sk | 80ff40ff                | ffffffff                | "body" of slot "body" differs
            flax    | 80ff40ff                | 80ff48ff                | "body" of slot "body" differs
            laya-sk | "name": "cape",         | "name": "cape", "blend": "additive", | blends as normal, not additive
            flax    | "name": "cape",         | "name": "cape", "blend": "multiply", | blends as normal, not multiply
            laya-sk | "name": "mask",         | "name": "mask", "attachment": "mask", | mask of slot "mask" is missing
            flax    | "name": "mask",         | "name": "mask", "attachment": "mask", | mask of slot "mask" is missing
            laya-sk | [0, 1, 1, 1, 1, 0]      | [1, 1, 0, 1, 0, 0]      | "cape" of slot "cape" differs
            flax    | [0, 1, 1, 1, 1, 0]      | [1, 1, 0, 1, 0, 0]      | "cape" of slot "cape" differs
            flax    | "triangles": [0, 1, 2]  | "triangles": [0, 1, 1, 0, 1, 2] | has other triangles
            laya-sk | "sword":                | "axe":                  | "axe" of slot "hand" is missing
            laya-sk | "x": 5                  | "x": 7                  | "sword" of slot "hand" has a vertex
            """)
    void aBakeThatLacksWhatItsSourceShowsFailsByName(String format, String from, String to, String complaint)
            throws IOException {
        Path bake = baked(source, format);
        Path other = changed(from, to);
        assertThat(faults(other, bake)).contains(complaint);
        Run.kiln("verify", other, bake, "--poses-only").succeeds();
    }

    @Test
    void keyedColourMatchesAsShadesButNotWhenItIsLost() throws IOException {
        Path keyed = changed("\"wave\": {", """
                "wave": {"slots": {"hand": {"rgba": [{"color": "ffffffff"}, {"time": 0.2, "color": "ff2020ff"}]}},""");
        Run.kiln("verify", keyed, baked(keyed, "flax")).succeeds();
        assertThat(faults(keyed, baked(source, "flax"))).contains("\"icon\" of slot \"hand\" differs");
        assertThat(faults(keyed, baked(keyed, "laya-sk"))).contains("\"icon\" of slot \"hand\" differs");
    }

    @Test
    void oneColourMayStandForASlightShimmer() throws IOException {
        Path keyed = changed("\"wave\": {", """
                "wave": {"slots": {"hand": {"rgba": [{"color": "ffffffff"}, {"time": 0.2, "color": "e8ffffff"}]}},""");
        Run.kiln("verify", keyed, baked(keyed, "laya-sk")).succeeds();
    }

    @Test
    void aNinePatchMayBeScaledCellByCell() throws IOException {
        Path thin = atlasOf(write("b", SKELETON, (x, y) -> x < 201 || y < 201 ? 0x000000ff : -1));
        Files.writeString(thin, "split:1,1,1,1\n", StandardOpenOption.APPEND);
        Run.kiln("pack", thin, "-o", folder.resolve("small"), "--scale=0.3").succeeds();
        Run.kiln("verify", thin, folder.resolve("small.atlas")).succeeds();
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void theEditorsOwnAtlasMatchesARepackingAtHalfSize() {
        Path raptor = Corpus.path("spine/4.2/raptor/raptor-pro.json");
        Run.kiln("unpack", raptor.resolveSibling("raptor-pma.atlas"), "-o", folder.resolve("images"))
                .succeeds();
        Run.kiln("pack", folder.resolve("images"), "-o", folder.resolve("half"), "--scale=0.5", "--effort=fast")
                .succeeds();
        Run.kiln("verify", raptor, raptor, "--atlas", folder.resolve("half.atlas"))
                .succeeds();
    }
}
