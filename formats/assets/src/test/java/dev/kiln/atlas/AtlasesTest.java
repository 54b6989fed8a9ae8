package dev.kiln.atlas;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AtlasesTest {
    private static final String OLD = """

            page.png
            size: 8,8
            format: RGBA8888
            filter: Linear,Linear
            repeat: x
            arm
              rotate: true
              xy: 1, 2
              size: 3, 2
              split: 1, 0, 0, 1
              pad: -1, -1, 0, 0
              orig: 6, 7
              offset: 1, 4
              index: 5
            """;

    @TempDir
    Path folder;

    private final Diagnostics diagnostics = new Diagnostics();

    private Atlas read(String text) {
        return read(Source.ofText(Path.of("a.atlas"), text));
    }

    private Atlas read(Source source) {
        return Atlases.read(source, diagnostics, new Places(source.file()));
    }

    private Textures open(String name, String text, Pixels page) throws IOException {
        Files.write(folder.resolve("page.png"), Png.encode(page, Effort.FAST));
        return Atlases.open(Source.ofText(folder.resolve(name), text), new Inputs(), null, diagnostics);
    }

    @Test
    void bothDialectsHoldTheSameAtlas() {
        Atlas atlas = read(OLD);
        Region.NinePatch patch = new Region.NinePatch(new Region.Insets(1, 0, 0, 1), new Region.Insets(-1, -1, 0, 0));
        assertThat(atlas.regions())
                .containsExactly(new Region("arm", 0, 1, 2, 3, 2, 90, new Region.Trim(1, 1, 6, 7), 5, patch, null));
        assertThat(SpineAtlas.write(atlas, SpineAtlas.Dialect.OLD)).isEqualTo(OLD);
        assertThat(read(SpineAtlas.write(atlas, SpineAtlas.Dialect.NEW))).isEqualTo(atlas);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void marksLineEndingsAndFieldOrderDoNotMatter(String encoding) {
        String text = "\ufeff" + OLD.replace("  rotate: true\n", "").replace("\n", "\r\n") + "rotate:90\r\n\r\n";
        Source source = new Source(Path.of("a.txt"), text.getBytes(Charset.forName(encoding)));
        assertThat(SpineAtlas.recognizes(source)).isTrue();
        assertThat(read(source)).isEqualTo(read(OLD));
    }

    @Test
    void everyFaultyLineIsReported() {
        Atlas atlas =
                read("p.png\nsize: 8, x\na\nbounds: 1,2,3\nb\nbounds: 0,0,1,1\nc\nbounds: 0,0,1,1\nrotate: 45\nd");
        assertThat(diagnostics.list()).extracting(it -> it.where().line()).containsExactly(2, 4, 9, 10);
        assertThat(atlas.regions()).extracting(Region::name).containsExactly("b");
    }

    /** The page's pixels are numbered 1 to 9 in reading order; the sprite is 2 x 1. */
    @ParameterizedTest
    @CsvSource({"0, 1, 2", "90, 4, 1", "180, 2, 1", "270, 1, 4"})
    void aRegionIsCutUprightFromAnyTurn(int degrees, int left, int right) throws IOException {
        Pixels page = new Pixels(3, 3, AlphaMode.STRAIGHT);
        IntStream.range(0, 9).forEach(i -> page.set(i % 3, i / 3, i + 1));
        Textures textures = open("a.atlas", "page.png\na\nbounds:0,0,2,1\noffsets:1,0,3,2\nrotate:" + degrees, page);
        Pixels sprite = new RegionCutter(textures, 0)
                .untrimmed(textures.atlas().regions().get(0));
        assertThat(IntStream.range(0, 6).map(i -> sprite.get(i % 3, i / 3))).containsExactly(0, 0, 0, 0, left, right);
    }

    @Test
    void alphaComesFromTheAtlasElseItsNameAndPixels() throws IOException {
        Pixels straight = new Pixels(8, 8, AlphaMode.STRAIGHT);
        IntStream.range(0, 64).forEach(i -> straight.set(i % 8, i / 8, 0xffffff00 | 4 * i));
        Pixels multiplied = straight.converted(AlphaMode.PREMULTIPLIED);
        Pixels mute = new Pixels(8, 8, AlphaMode.STRAIGHT);
        String modern = "page.png\nsize:8,8\na\nbounds:0,0,1,1";
        assertThat(Stream.of(
                        open("a.atlas", OLD, multiplied),
                        open("a-pma.atlas", OLD, mute),
                        open("a.atlas", modern.replace("size:8,8", "pma:true"), straight)))
                .allMatch(it -> it.atlas().pages().get(0).alpha() == AlphaMode.PREMULTIPLIED);
        assertThat(Stream.of(
                        open("a.atlas", OLD, straight),
                        open("a.atlas", OLD, mute),
                        open("a-pma.atlas", OLD, straight),
                        open("a.atlas", modern, multiplied)))
                .allMatch(it -> it.atlas().pages().get(0).alpha() == AlphaMode.STRAIGHT);
    }

    @Test
    void pagesThatAreMissingResizedOrElsewhereAreReported() throws IOException {
        open("a.atlas", "page.png\nsize:4,4\n\nPAGES.png\n\n../../far.png\n", new Pixels(2, 2, AlphaMode.STRAIGHT));
        assertThat(diagnostics.list())
                .extracting(Diagnostic::rule)
                .containsExactly(Rule.PAGE_SIZE_MISMATCH, Rule.PAGE_MISSING, Rule.NAME_INVALID);
    }

    @Test
    void aPaletteOptimiserDoesNotHidePremultipliedAlpha() throws IOException {
        Pixels nudged = new Pixels(8, 8, AlphaMode.STRAIGHT);
        Pixels straight = new Pixels(8, 8, AlphaMode.STRAIGHT);
        for (int i = 0; i < 64; i++) {
            int alpha = i / 6 * 24;
            nudged.set(i % 8, i / 8, alpha == 0 ? 0x47704c00 : (alpha + 5) << 24 | alpha);
            straight.set(i % 8, i / 8, alpha == 0 ? 0x47704c00 : 0x50000000 | alpha);
        }
        Pixels read = open("a.atlas", OLD, nudged).decodePage(0);
        assertThat(read.alpha()).isEqualTo(AlphaMode.PREMULTIPLIED);
        assertThat(read.get(0, 0)).isZero();
        assertThat(open("a.atlas", OLD, straight).decodePage(0).alpha()).isEqualTo(AlphaMode.STRAIGHT);
    }

    /** The image is 8 x 8. */
    @ParameterizedTest
    @CsvSource({
        "4, xy:4;4|size:4;4, 8",
        "4, bounds:4;4;4;4, 8",
        "16, xy:0;0|size:4;4, 8",
        "16, bounds:0;0;4;4, 16",
        "16, xy:8;8|size:4;4, 16"
    })
    void aStaleSizeGivesWayToTheImageButAResizedImageDoesNot(int declared, String region, int used) throws IOException {
        String text = "page.png\nsize:" + declared + "," + declared + "\na\n"
                + region.replace(';', ',').replace('|', '\n');
        Textures textures = open("a.atlas", text, new Pixels(8, 8, AlphaMode.STRAIGHT));
        assertThat(textures.atlas().pages().get(0).width()).isEqualTo(used);
        assertThat(diagnostics.list()).extracting(Diagnostic::rule).containsExactly(Rule.PAGE_SIZE_MISMATCH);
    }

    @Test
    void aLeftOverOffsetLosesNoPixels() throws IOException {
        Pixels page = new Pixels(2, 2, AlphaMode.STRAIGHT);
        IntStream.range(0, 4).forEach(i -> page.set(i % 2, i / 2, i + 1));
        Textures spine = open("a.atlas", "page.png\na\nbounds:0,0,2,2\noffsets:1,1,2,2", page);
        Region shifted = spine.atlas().regions().get(0);
        assertThat(shifted.trim()).isEqualTo(new Region.Trim(1, -1, 2, 2));
        assertThat(new RegionCutter(spine, 0).untrimmed(shifted).rgba()).isEqualTo(page.rgba());
        Textures pixi = open("a.json", """
                {"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "trimmed": false,
                                  "spriteSourceSize": {"x": 5, "y": 7}, "sourceSize": {"w": 2, "h": 2}}},
                 "meta": {"image": "page.png"}}""", page);
        assertThat(pixi.atlas().regions()).containsExactly(Region.whole("a", 0, 0, 0, 2, 2));
    }

    @ParameterizedTest
    @CsvSource({
        "../tex/p.png, tex/p.png",
        "..\\tex\\p.png, tex/p.png",
        "C:\\Users\\art\\q.png, data/q.png",
        "/home/art/q.png, data/q.png",
        "../../export/q.png, data/q.png",
        "res/q.png, data/q.png"
    })
    void aPageIsFoundInASiblingFolderOrBesideItsAtlas(String written, String found) throws IOException {
        Files.createDirectories(folder.resolve(found).getParent());
        Files.write(folder.resolve(found), Png.encode(new Pixels(2, 2, AlphaMode.STRAIGHT), Effort.FAST));
        Textures textures = open("data/a.atlas", written + "\nsize:2,2\n", new Pixels(1, 1, AlphaMode.STRAIGHT));
        assertThat(diagnostics.hasErrors()).isFalse();
        assertThat(textures.images().get(0).file()).isEqualTo(folder.resolve(found));
        assertThat(textures.atlas().pages().get(0).file()).isEqualTo(found.substring(found.indexOf('/') + 1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{'imagePath': 'page.png', 'SubTexture': []}",
                "<TextureAtlas imagePath='gone.png'><SubTexture name='a' width='1' height='1'/></TextureAtlas>"
            })
    void aRenamedPairStaysTogether(String text) throws IOException {
        Pixels page = new Pixels(1, 1, AlphaMode.STRAIGHT);
        Path renamed = Files.write(folder.resolve("hero_tex.png"), Png.encode(page, Effort.FAST));
        assertThat(open("hero_tex.txt", text.replace('\'', '"'), page)
                        .images()
                        .get(0)
                        .file())
                .isEqualTo(renamed);
    }

    @Test
    void aPageFurtherAwayIsNotRead() throws IOException {
        Pixels page = new Pixels(1, 1, AlphaMode.STRAIGHT);
        open("a/b/c.atlas", "../../page.png\n\n../b/../../page.png\n\n" + folder.resolve("page.png"), page);
        assertThat(diagnostics.list()).extracting(Diagnostic::rule).hasSize(3).containsOnly(Rule.NAME_INVALID);
    }

    @Test
    void texturePackerTurnsClockwise() {
        Atlas atlas = read("""
                {"frames": [{"filename": "run.png", "frame": {"x": 10, "y": 10, "w": 6, "h": 4}, "rotated": true,
                             "spriteSourceSize": {"x": 1, "y": 3}, "sourceSize": {"w": 12, "h": 12}}],
                 "meta": {"image": "a.png", "scale": "0.5"}}""");
        assertThat(atlas.regions())
                .containsExactly(new Region("run.png", 0, 10, 10, 6, 4, 270, new Region.Trim(1, 3, 12, 12)));
        assertThat(atlas.pages().get(0).scale()).isEqualTo(0.5f);
    }

    @Test
    void innerPaddingIsTakenOffAndAFrameWithNoSizeIsLeftOut() {
        Atlas atlas = read("""
                {"frames": {"0": {"frame": {"x": 4, "y": 5, "w": 8, "h": 6}, "duration": 83,
                                  "spriteSourceSize": {"x": 3, "y": 5, "w": 6, "h": 4}, "sourceSize": {"w": 9, "h": 9}},
                            "textureList": {"frame": {"x": 1}}},
                 "meta": {"image": "a.png"}}""");
        assertThat(atlas.regions()).containsExactly(new Region("0", 0, 5, 6, 6, 4, 0, new Region.Trim(3, 5, 9, 9)));
        assertThat(diagnostics.list()).extracting(Diagnostic::rule).containsExactly(Rule.FEATURE_DROPPED);
    }

    @Test
    void layaFramesNameTheirPage() {
        Atlas atlas = read("""
                {"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1, "idx": 1}},
                            "b.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1, "idx": 2}}},
                 "meta": {"image": "x.png,x1.png"}}""");
        assertThat(atlas.pages()).extracting(Page::file).containsExactly("x.png", "x1.png");
        assertThat(atlas.regions()).extracting(Region::page).containsExactly(1);
        assertThat(diagnostics.list())
                .extracting(it -> it.where().pointer())
                .containsExactly("/frames/b.png/frame/idx");
    }

    @Test
    void framesSortAsPeopleCount() {
        List<String> names = List.of("a", "a01", "a1", "a1b", "a2", "a10", "a99999999999999999999", "b");
        List<String> shuffled = new ArrayList<>(names);
        Collections.shuffle(shuffled, new Random(1));
        shuffled.sort(NaturalOrder::compare);
        assertThat(shuffled).isEqualTo(names);
    }
}
