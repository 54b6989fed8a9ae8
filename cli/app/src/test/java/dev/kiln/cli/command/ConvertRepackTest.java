package dev.kiln.cli.command;

import static dev.kiln.cli.Run.kiln;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.fixtures.Fixtures;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConvertRepackTest {
    private static final Path CINDER = Fixtures.path("demo/cinder.json");

    private Workspace work;

    @BeforeEach
    void makeFolder(@TempDir Path folder) {
        work = new Workspace(folder);
        work.asset("art/hero", 1);
    }

    private Atlas atlas(String file) {
        return Assets.load(work.file(file), OpenOptions.DEFAULT).textures().atlas();
    }

    @ParameterizedTest
    @CsvSource({
        "--to=kiln, cinder.kiln",
        "--embed, cinder.kiln",
        "--to=skel, cinder.skel",
        "--texture=webp, cinder.kiln"
    })
    void theResultLooksLikeItsSource(String option, String result) {
        kiln(
                        "convert",
                        CINDER,
                        "-o",
                        work.file("out"),
                        "--repack",
                        "--polygons",
                        "--effort",
                        "fast",
                        "--max-size",
                        400,
                        option)
                .succeeds();

        assertThat(atlas("out/" + result).pages()).hasSizeGreaterThan(1).allMatch(page -> page.width() <= 400);
        kiln("verify", CINDER, work.file("out/" + result)).succeeds();
    }

    @Test
    void halfScaleShrinksTheImagesAndNotTheSkeleton() {
        work.kiln("convert @art/hero.json -o @out --repack --scale 0.5").succeeds();

        assertThat(atlas("out/hero.kiln").regions())
                .singleElement()
                .extracting(it -> it.trim().sourceWidth())
                .isEqualTo(8);
        assertThat(atlas("out/hero.kiln").pages().get(0).scale()).isEqualTo(0.5f);
        work.kiln("verify @art/hero.json @out/hero.kiln").succeeds();
    }

    @Test
    void aSpriteThatMovesToThePagesEdgeStillMatchesInPictures() {
        work.kiln("convert @art/hero.json -o @out --repack").succeeds();
        work.kiln("convert @art/hero.json -o @inside --repack --border 2").succeeds();

        assertThat(atlas("out/hero.kiln").regions().get(0).x()).isZero();
        work.kiln("verify @inside/hero.kiln @out/hero.kiln --pixels --renderer software")
                .succeeds();
    }

    @Test
    void onlyTheRegionsThatTheRigUsesAreKept() {
        work.write("art/hero.atlas", "page.png\nsize:16,16\nspare\nbounds:0,0,4,4\na\nindex:3\nbounds:0,0,16,16\n");

        assertThat(work.kiln("convert @art/hero.json -o @out --repack")
                        .succeeds()
                        .out())
                .contains("1 of 2 regions", "11 x 9");
        assertThat(atlas("out/hero.kiln").regions()).extracting(Region::name).containsExactly("a");
        assertThat(work.names("out")).containsExactly("hero.kiln", "hero.png");
    }

    @Test
    void anOffsetOnAnUntrimmedRegionStillShiftsIt() {
        work.write("art/hero.atlas", "page.png\nsize:16,16\na\nbounds:0,0,16,16\noffsets:3,-2,16,16\n");
        work.kiln("convert @art/hero.json -o @out --repack").succeeds();

        assertThat(atlas("out/hero.kiln").regions().get(0).trim()).isEqualTo(new Region.Trim(3, 2, 16, 16));
    }

    @Test
    void aMeshOfSpine36KeepsTheRectangleThatItSpans() {
        work.write("art/hero.atlas", "page.png\nsize:16,16\na\nbounds:0,0,16,16\noffsets:3,2,24,20\n");
        work.write("art/hero.json", """
                {"skeleton": {"spine": "3.6.53"}, "bones": [{"name": "root"}],
                 "slots": [{"name": "s", "bone": "root", "attachment": "a"}],
                 "skins": {"default": {"s": {"a": {"type": "mesh", "uvs": [0,0, 1,0, 0,1],
                     "vertices": [0,0, 9,0, 0,9], "triangles": [0,1,2], "hull": 3}}}}}
                """);
        work.kiln("convert @art/hero.json -o @out --repack --polygons").succeeds();

        work.kiln("verify @art/hero.json @out/hero.kiln --pixels --renderer software")
                .succeeds();
    }

    @Test
    void pagesThatAreFilteredDifferentlyStayApart() {
        work.write("art/hero.atlas", """
                page.png
                filter:Nearest,Nearest
                a
                bounds:0,0,16,16

                page.png
                filter:Linear,Linear
                b
                bounds:0,0,8,16
                """);
        work.write("art/hero.json", """
                {"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root"}], "slots": [{"name": "s", "bone": "root"}],
                 "skins": [{"name": "default", "attachments":
                     {"s": {"a": {"width": 16, "height": 16}, "b": {"width": 8, "height": 16}}}}]}
                """);
        work.kiln("convert @art/hero.json -o @out --repack").succeeds();
        work.kiln("convert @art/hero.json -o @one --repack --filter linear").succeeds();

        assertThat(atlas("out/hero.kiln").pages())
                .extracting(page -> page.sampling().magnify())
                .containsExactly(Page.Filter.NEAREST, Page.Filter.LINEAR);
        assertThat(atlas("one/hero.kiln").pages()).hasSize(1);
        assertThat(work.kiln("convert @art/hero.json -o @few --repack --max-pages 1")
                        .exitsWith(1)
                        .err())
                .contains("need 2 pages");
    }

    @Test
    void theSourcesOwnFilesAreNeverReplaced() {
        work.image("art/hero.png", 1);
        work.write("art/hero.atlas", "hero.png\nsize:16,16\na\nbounds:0,0,16,16\n");
        work.kiln("convert @art/hero.json -o @art --repack").succeeds();

        assertThat(atlas("art/hero.kiln").pages()).extracting(Page::file).containsExactly("hero-2.png");
        work.kiln("convert @art/hero.json -o @art --repack --to skel").exitsWith(1);
        assertThat(atlas("art/hero.atlas").pages().get(0).width()).isEqualTo(16);
    }

    @ParameterizedTest
    @CsvSource({
        "--scale 0.5, --repack",
        "--padding 4, --repack",
        "--repack --no-textures, contradict",
        "--repack --scale 0, 0.001"
    })
    void wrongOptionsAreRefused(String options, String message) {
        assertThat(work.kiln("convert @art/hero.json -o @out " + options)
                        .exitsWith(2)
                        .err())
                .contains(message);
    }

    @Test
    void aStepTakesTheSameOptions() {
        work.write("kiln.json", """
                {"steps": [{"convert": "art", "output": "out",
                            "repack": true, "polygons": true, "scale": 0.5, "trim": false}]}
                """);
        work.kiln("build @.").succeeds();

        assertThat(atlas("out/hero.kiln").pages().get(0).width()).isEqualTo(8);
    }
}
