package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each engine needs of a packed atlas to draw it rightly. */
class PackForEnginesTest {
    private static final int BLACK = 0x000000ff;
    private static final int WHITE = 0xffffffff;

    private Art art;
    private Art out;
    private Path prefix;

    @BeforeEach
    void makeFolders(@TempDir Path folder) {
        art = new Art(folder.resolve("art"));
        out = new Art(folder.resolve("out"));
        prefix = out.folder().resolve("x");
    }

    /** Black borders of 2, 3, 4 and 1 pixels at the left, right, top and bottom, around a white middle. */
    private static Pixels ninePatch(int width, int height) {
        Pixels framed = new Pixels(width + 2, height + 2, AlphaMode.STRAIGHT);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                boolean across = x >= 2 && x < width - 3;
                boolean down = y >= 4 && y < height - 1;
                framed.set(x + 1, y + 1, across && down ? WHITE : BLACK);
                framed.set(x + 1, 0, across ? BLACK : 0);
                framed.set(0, y + 1, down ? BLACK : 0);
            }
        }
        return framed;
    }

    @Test
    void oneLineSaysWhatNamingTheSkeletonWouldSave() {
        art.add("a.png", Art.picture(5, 3, 1));
        Run plain = kiln("pack", art, "-o", prefix).succeeds();
        assertThat(plain.out()).hasLineCount(2).contains("--skeleton FILE would save up to 85%");
        assertThat(TextEncoding.decode(out.read("x.atlas"))).doesNotContain("offsets");
        for (String choice : List.of("--no-trim", "--trim", "--format=pixi")) {
            assertThat(kiln("pack", art, "-o", prefix, choice).succeeds().out()).hasLineCount(1);
        }
    }

    @Test
    void convertAndRenderReportAMeshWhoseMarginsWereTrimmed() {
        art.add("a.png", Art.picture(20, 20, 1)).add("h.json", """
                {"skeleton": {"spine": "4.2.40"}, "bones": [{"name": "root"}],
                 "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
                 "skins": [{"name": "default", "attachments": {"s": {"a": {"type": "mesh", "hull": 3,
                   "uvs": [0, 0, 1, 0, 1, 1], "vertices": [0, 9, 9, 9, 9, 0], "triangles": [0, 1, 2]}}}}]}
                """.getBytes(StandardCharsets.UTF_8));
        String skeleton = art + "/h.json";
        String atlas = "--atlas=" + prefix + ".atlas";
        for (String choice : List.of("--format=spine", "--skeleton=" + skeleton, "--trim")) {
            kiln("pack", art, "-o", prefix, choice).succeeds();
            List<Run> runs = List.of(
                    kiln("convert", skeleton, atlas, "-o", out + "/game"),
                    kiln("render", out + "/game/h.kiln", "-o", out + "/h.png", "--renderer=software", "--size=8"),
                    kiln("render", skeleton, atlas, "-o", out + "/h.png", "--renderer=software", "--size=8"));
            assertThat(runs)
                    .allSatisfy(run -> assertThat(
                                    run.succeeds().err().lines().filter(line -> line.contains("mesh-outside-region")))
                            .hasSize(choice.equals("--trim") ? 1 : 0));
        }
    }

    @Test
    void ninePatchesStayUprightWhileOtherSpritesTurn() {
        art.addAssorted();
        for (int i = 0; i < 4; i++) {
            art.add("wide" + i + ".9.png", ninePatch(60 + i, 8)).add("tall" + i + ".9.png", ninePatch(8, 60 + i));
        }
        art.add("alias.png", ninePatch(8, 63).crop(1, 1, 8, 63))
                .add("bar.png", ninePatch(63, 8).crop(1, 1, 63, 8));
        assertThat(kiln("pack", art, "-o", prefix).succeeds().out()).contains("2 aliases");
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("rotate: 90", "split")
                .doesNotContain("rotate: 90\n  split");
    }

    @ParameterizedTest
    @CsvSource({"0.5, 1, 2, 2, 1", "0.1, 1, 1, 1, 1", "1.5, 3, 5, 6, 2"})
    void noBorderOfAScaledNinePatchBleedsIntoItsMiddle(String scale, int left, int right, int top, int bottom) {
        kiln("pack", art.add("a.9.png", ninePatch(12, 12)), "-o", prefix, "--scale", scale, "--format", "laya")
                .succeeds();
        assertThat(Json.of(out.read("x.atlas"))
                        .get("frames")
                        .get("a.png")
                        .get("sizeGrid")
                        .asInts())
                .containsExactly(top, right, bottom, left, 0);
        Pixels page = Images.decode(out.read("x.png"));
        for (int y = 0; y < page.height(); y++) {
            for (int x = 0; x < page.width(); x++) {
                boolean middle = x >= left && x < page.width() - right && y >= top && y < page.height() - bottom;
                assertThat(page.get(x, y)).isEqualTo(middle ? WHITE : BLACK);
            }
        }
    }

    @Test
    void libgdxGetsTrimmedFramesWithIndexes() {
        for (String name : List.of("walk_1", "walk_10", "run/07", "run/08", "hit_3", "mp3", "icon", "icon2", "icon3")) {
            art.add(name + ".png", Art.picture(3, 9, name.hashCode()));
        }
        kiln("pack", art.add("panel_1.9.png", ninePatch(8, 8)), "-o", prefix, "--format", "libgdx")
                .succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("\nwalk\n  index: 1\n", "\nwalk\n  index: 10\n", "\nrun\n  index: 7\n", "\nhit\n  index: 3\n")
                .contains("\nmp3\n  bounds", "\nicon2\n  bounds", "\npanel_1\n  bounds", "offsets: 1, 3, 8, 16")
                .doesNotContain("rotate");
        art.add("walk_01.png", Art.picture(3, 3, 1));
        assertThat(kiln("pack", art, "-o", prefix, "--format", "libgdx")
                        .exitsWith(1)
                        .err())
                .contains("name-duplicate");
    }

    @Test
    void bakedFramesAreTrimmedAndIndexedForLibgdx() {
        Path blocks = Fixtures.path("render/blocks.json");
        kiln("bake", blocks, "-o", prefix, "--animation=slide", "--fps=4", "--format=spine,libgdx")
                .succeeds();
        assertThat(TextEncoding.decode(out.read("x-libgdx.atlas")))
                .contains("\nslide\n  index: 0\n", "\nslide\n  index: 3\n", "offsets", "origin: 2, 2");
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("\nslide/0003\n", "offsets")
                .doesNotContain("index");
    }

    @ParameterizedTest
    @CsvSource({
        "pixi, textureOptions: {alphaMode:",
        "cocos, setPNGPremultipliedAlphaEnabled(false)",
        "libgdx, GL20.GL_ONE_MINUS_SRC_ALPHA",
        "spine3, premultipliedAlpha",
        "godot, BLEND_MODE_PREMULT_ALPHA",
        "phaser, leave --premultiply out"
    })
    void premultiplyingSaysWhatTheLoaderNeeds(String format, String advice) {
        art.add("a.png", Art.picture(3, 3, 1));
        assertThat(kiln("pack", art, "-o", prefix, "--format", format, "--premultiply")
                        .succeeds()
                        .err())
                .contains("alpha-mode-mismatch", advice);
    }

    @Test
    void filterWrapAndPivotReachTheDescriptors() {
        art.add("a.png", Art.picture(5, 3, 1));
        Run run = kiln(
                        "pack",
                        art,
                        "-o",
                        prefix,
                        "--format=spine,pixi",
                        "--filter=mipmap",
                        "--repeat=x",
                        "--pivot=0.5,1")
                .succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("filter: MipMapLinearLinear,Linear", "repeat: x\n", "origin: 5, 0");
        Json anchor = Json.of(out.read("x.json")).get("frames").get("a.png").get("anchor");
        assertThat(List.of(anchor.get("x").asFloat(), anchor.get("y").asFloat()))
                .containsExactly(0.5f, 1f);
        assertThat(run.err())
                .contains("pixi format cannot hold a texture filter", "pixi format cannot hold a wrap mode");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pixi.json", "phaser.json", "laya.atlas"})
    void descriptorsForTheWebAreCompact(String file) {
        String format = file.substring(0, file.indexOf('.'));
        kiln("pack", art.addAssorted(), "-o", out + "/" + format, "--format", format)
                .succeeds();
        assertThat(TextEncoding.decode(out.read(file))).hasLineCount(1).doesNotContain(" ");
    }
}
