package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.json.Json;
import dev.kiln.text.TextEncoding;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepackTest {
    /** Premultiplied light with no alpha, which a trip through straight alpha would lose. */
    private static final int FAINT = 0x05030100;

    private static final String TEXT_ATLAS = """
            p.png
            size: 16,16
            filter: MipMapNearestLinear,Nearest
            repeat: y
            pma: true
            scale: 0.5
            walk
            index: 7
            bounds: 0, 0, 4, 4
            origin: 1, 3
            walk
            index: 10
            bounds: 4, 0, 4, 4
            panel.png
            bounds: 8, 8, 8, 6
            rotate: 90
            split: 1, 2, 3, 1
            pad: 2, 2, -1, -1
            """;

    private Path temp;
    private Art old;
    private Art out;
    private Path prefix;

    @BeforeEach
    void makeFolders(@TempDir Path folder) {
        temp = folder;
        old = new Art(folder.resolve("old"));
        out = new Art(folder.resolve("out"));
        prefix = out.folder().resolve("x");
    }

    private Path atlas(String name, String text) {
        Pixels page = new Pixels(16, 16, AlphaMode.STRAIGHT);
        for (int i = 0; i < 16 * 16; i++) {
            page.set(i % 16, i / 16, FAINT);
        }
        old.add("p.png", page).add(name, text.getBytes(StandardCharsets.UTF_8));
        return old.folder().resolve(name);
    }

    @ParameterizedTest
    @CsvSource({"spine, atlas", "spine3, atlas", "libgdx, atlas", "laya, atlas", "pixi, json", "phaser, json"})
    void everyPictureSurvives(String format, String extension) {
        Art art = new Art(temp.resolve("art")).addAssorted().add("hit_12.png", Art.picture(3, 4, 1));
        kiln("pack", art, "-o", old + "/p", "--format", format, "--max-size", 64, "--trim")
                .succeeds();
        kiln("pack", old + "/p." + extension, "-o", prefix).succeeds();
        assertThat(out.names()).containsExactly("x.atlas", "x.png");
        Art back = new Art(temp.resolve("back"));
        kiln("unpack", prefix + ".atlas", "-o", back).succeeds();
        assertThat(back.looks()).isEqualTo(art.looks());
    }

    @Test
    void aTextAtlasKeepsAllThatItSays() {
        assertThat(kiln("pack", atlas("p.atlas", TEXT_ATLAS), "-o", prefix, "--padding=0")
                        .succeeds()
                        .err())
                .isEmpty();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("filter: MipMapNearestLinear,Nearest\nrepeat: y\npma: true\nscale: 0.5\n")
                .contains("\nwalk\n  index: 7\n", "\nwalk\n  index: 10\n", "origin: 1, 3")
                .containsPattern("\npanel.png\n  bounds: \\d+, \\d+, 8, 6\n  split: 1, 2, 3, 1\n  pad: 2, 2, -1, -1");
        assertThat(Images.decode(out.read("x.png")).get(0, 0)).isEqualTo(FAINT);
    }

    @Test
    void optionsOverrideWhatTheAtlasSays() {
        kiln("pack", atlas("p.atlas", TEXT_ATLAS), "-o", prefix, "--filter=linear", "--repeat=none", "--no-premultiply")
                .succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("Linear,Linear")
                .doesNotContain("repeat", "pma");
    }

    @Test
    void indexesBecomeAnAnimationInAFormatWithoutThem() {
        kiln("pack", atlas("p.atlas", TEXT_ATLAS), "-o", prefix, "--format=phaser")
                .succeeds();
        assertThat(TextEncoding.decode(out.read("x.json")))
                .contains("\"walk\":[\"walk_7.png\",\"walk_10.png\"]", "\"anchor\":{\"x\":0.25,\"y\":0.25}")
                .doesNotContain("premultipliedAlpha");
    }

    @Test
    void theOldDialectStaysOld() {
        String text = "\np.png\nsize: 16,16\nfilter: Nearest,Nearest\na\n  xy: 0, 0\n  size: 4, 4\n  index: 2\n";
        kiln("pack", atlas("p.atlas", text), "-o", prefix).succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas")))
                .contains("xy: 0, 0", "index: 2", "Nearest,Nearest")
                .doesNotContain("bounds");
    }

    @Test
    void aJsonAtlasKeepsItsKeysAnchorsBordersAndAnimations() {
        Path source = atlas("p.json", """
                {"frames": {
                  "b": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "anchor": {"x": 0.3, "y": 1}},
                  "a.jpg": {"frame": {"x": 4, "y": 0, "w": 4, "h": 4}},
                  "a.png": {"frame": {"x": 0, "y": 4, "w": 12, "h": 12},
                            "borders": {"left": 1.5, "top": 2, "right": 1, "bottom": 0}}},
                 "animations": {"blink": ["b", "a.jpg", "b"]},
                 "meta": {"image": "p.png", "scale": "2"}}""");
        kiln("pack", source, "-o", prefix, "--format=pixi").succeeds();
        assertThat(Json.of(out.read("x.json")).get("frames").members())
                .extracting(Json::key)
                .containsExactly("a.jpg", "a.png", "b");
        assertThat(TextEncoding.decode(out.read("x.json")))
                .contains("\"anchor\":{\"x\":0.3,\"y\":1}", "\"blink\":[\"b\",\"a.jpg\",\"b\"]", "\"scale\":\"2\"")
                .contains("\"borders\":{\"left\":1.5,\"top\":2,\"right\":1,\"bottom\":0}");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"[1,2,3,4,0]", "[1,2,3,4]", "\"1,2,3,4,0\""})
    void sizeGridIsReadInEitherForm(String grid) {
        String frame = "{\"frame\": {\"x\": 0, \"y\": 0, \"w\": 9, \"h\": 9}, \"sizeGrid\": " + grid + "}";
        Path source = atlas("p.atlas", "{\"frames\": {\"a.png\": " + frame + "}, \"meta\": {\"image\": \"p.png\"}}");
        kiln("pack", source, "-o", prefix).succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas"))).contains("split: 4, 2, 1, 3");
    }

    @Test
    void aLayaAtlasKeepsThePrefixOfItsUrls() {
        Path source = atlas("p.atlas", """
                {"frames": {"a.png": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}},
                 "meta": {"image": "p.png", "prefix": "res/ui/"}}""");
        kiln("pack", source, "-o", prefix, "--format=laya").succeeds();
        assertThat(TextEncoding.decode(out.read("x.atlas"))).contains("\"a.png\"", "\"prefix\":\"res/ui/\"");
    }

    @Test
    void otherJsonIsRefusedAsNoAtlas() {
        assertThat(kiln("pack", atlas("h.json", "{\"bones\": []}"), "-o", prefix)
                        .exitsWith(1)
                        .err())
                .contains("h.json: error format-unsupported", "--skeleton");
    }

    @Test
    void aFaultyRegionIsLocatedAndNothingIsWritten() {
        Path source = atlas("p.atlas", "p.png\nsize: 16,16\na\nbounds: 0,0,2,2\nb\nbounds: 15,0,2,2\n");
        assertThat(kiln("pack", source, "-o", prefix).exitsWith(1).err())
                .contains("p.atlas:5: error region-out-of-bounds");
        assertThat(out.folder()).doesNotExist();
    }
}
