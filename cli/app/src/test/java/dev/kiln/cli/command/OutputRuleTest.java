package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.Packer;
import dev.kiln.work.Workers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What each command replaces, removes and keeps. */
class OutputRuleTest {
    private static final String DRAWN = " --size 8 --renderer software";

    @TempDir
    Path temp;

    private Workspace space;

    @BeforeEach
    void makeSources() {
        space = new Workspace(temp.resolve("checkout"));
        space.asset("a/hero", 1);
        space.asset("b/foe", 2);
        space.image("one/a.png", 3);
        space.image("two/a.png", 4);
        space.image("two/b.png", 5);
    }

    private void assertPageOf(String source, String page) {
        assertThat(space.file(page)).hasSameBinaryContentAs(space.file(source + "/page.png"));
    }

    @Test
    void packSparesASiblingAtlasNamedLikeItsSecondPage() {
        space.kiln("pack @two -o @out/level_2 --format pixi").succeeds();
        space.kiln("pack @one -o @out/level --format pixi").succeeds();
        assertThat(space.names("out")).containsExactly("level.json", "level.png", "level_2.json", "level_2.png");

        space.image("one/b.png", 6);
        space.refuses("pack @one -o @out/level --format pixi --max-size 16", "level_2.json", "level_2.png");
    }

    @Test
    void packSparesASkeletonUntilToldAndThenNeedsNoOption() {
        space.refuses("pack @one -o @a/hero --format pixi", "hero.json");
        space.kiln("pack @one -o @a/hero --format pixi --overwrite").succeeds();
        space.image("one/b.png", 6);
        space.kiln("pack @one -o @a/hero --format pixi --padding 4").succeeds();
        assertThat(space.file("a/hero.json")).content().contains("frames");
    }

    @Test
    void packRemovesOnlyUnchangedPagesThatItNoLongerNeeds() {
        space.image("two/c.png", 6);
        space.kiln("pack @two -o @out/x --max-size 16").succeeds();
        space.write("out/x_2.png", "painted over");
        space.kiln("pack @two -o @out/x").succeeds();
        assertThat(space.names("out")).containsExactly("x.atlas", "x.png", "x_2.png");
    }

    @Test
    void anotherSourceIsAnotherResultButAMovedOneIsNot() throws IOException {
        space.kiln("pack @one -o @out/ui").succeeds();
        space.refuses("pack @two -o @out/ui", "ui.png");
        Files.move(space.file("one"), space.file("renamed"));
        space.image("renamed/b.png", 7);
        space.kiln("pack @renamed -o @out/ui").succeeds();

        space.asset("b/hero", 2);
        space.kiln("convert @a/hero.json -o @out").succeeds();
        space.refuses("convert @b/hero.json -o @out", "hero.kiln");
    }

    @Test
    void aPageTakesAFreeNameAndKeepsIt() throws IOException {
        space.write("out/PAGE.png", "mine");
        space.kiln("convert @a/hero.json -o @out").succeeds();
        space.kiln("convert @b/foe.json -o @out").succeeds();
        Files.delete(space.file("out/PAGE.png"));
        space.asset("b/foe", 9);
        space.kiln("convert @b/foe.json -o @out").succeeds();

        assertThat(space.names("out")).containsExactly("foe.kiln", "hero.kiln", "page-2.png", "page-3.png");
        assertPageOf("a", "out/page-2.png");
        assertPageOf("b", "out/page-3.png");
    }

    @Test
    void aSharedPageIsReplacedOnlyTogetherAndRemovedByItsLastUser() {
        space.asset("a/twin", 1);
        space.kiln("convert @a -o @out").succeeds();
        space.image("a/page.png", 8);
        space.kiln("convert @a -o @out").succeeds();
        assertThat(space.names("out")).containsExactly("hero.kiln", "page.png", "twin.kiln");
        assertPageOf("a", "out/page.png");

        space.image("a/page.png", 9);
        space.write(
                "a/twin.json",
                "{\"skeleton\": {\"spine\": \"4.2.43\"}, \"bones\": [{\"name\": \"b\", \"parent\": \"c\"}]}");
        String shared = space.tree("out").get("page.png");
        space.kiln("convert @a -o @out").exitsWith(1);
        assertThat(space.tree("out")).containsEntry("page.png", shared);
        assertPageOf("a", "out/page-2.png");

        space.kiln("convert @a/hero.json -o @out --embed").succeeds();
        assertThat(space.names("out")).containsExactly("hero.kiln", "page.png", "twin.kiln");
    }

    @Test
    void aPageThatOnlyHappensToBeEqualStaysTheUsers() {
        space.image("out/page.png", 1);
        space.kiln("convert @a/hero.json -o @out").succeeds();
        space.kiln("convert @a/hero.json -o @out").succeeds();
        space.kiln("convert @a/hero.json -o @out --embed").succeeds();
        assertPageOf("a", "out/page.png");
    }

    @Test
    void oneConflictStopsAWholeBatch() {
        space.write("out/foe.kiln", "mine");
        space.refuses("convert @a/hero.json @b/foe.json -o @out", "foe.kiln");
    }

    @Test
    void runsAtOnceEachKeepTheirPage() {
        for (int i = 0; i < 6; i++) {
            space.asset("p" + i + "/rig" + i, 10 + i);
        }
        Workers.of(6).run(6, i -> space.kiln("convert @p" + i + " -o @out").succeeds());

        SortedMap<String, String> together = space.tree("out");
        assertThat(together).hasSize(13);
        for (int i = 0; i < 6; i++) {
            space.kiln("convert @p" + i + " -o @out").succeeds();
        }
        assertThat(space.tree("out")).isEqualTo(together);
    }

    @Test
    void unpackSparesEditedArtAndThatOfAnAtlasThatIsGone() throws IOException {
        space.kiln("unpack @a/hero.atlas -o @art").succeeds();
        Files.delete(space.file("a/hero.atlas"));
        space.refuses("unpack @b/foe.atlas -o @art", "a.png");

        space.kiln("unpack @b/foe.atlas -o @art --overwrite").succeeds();
        space.image("art/a.png", 7);
        space.refuses("unpack @b/foe.atlas -o @art", "a.png");
    }

    @Test
    void renderSparesOtherFramesAndReplacesTheFileThatItIsGiven() {
        space.write("shots/frame-0050.png", "mine");
        space.kiln("render @a/hero.json -o @shots --fps 3" + DRAWN).succeeds();
        space.write("shots/frame-0002.png", "edited");
        space.kiln("render @a/hero.json -o @shots --fps 1" + DRAWN).succeeds();
        assertThat(space.names("shots")).containsExactly("frame-0000.png", "frame-0002.png", "frame-0050.png");
        space.refuses("render @a/hero.json -o @shots --fps 3" + DRAWN, "frame-0002.png");

        space.write("named/walk.gif", "mine");
        space.kiln("render @a/hero.json -o @named/walk.gif --fps 2" + DRAWN).succeeds();
        assertThat(space.tree("named")).containsOnlyKeys("walk.gif");
        assertThat(new Art(space.file("named")).read("walk.gif").hasSignature(0, "GIF"))
                .isTrue();
    }

    @Test
    void galleriesAndReportsSpareASitesIndex() {
        space.write("site/index.html", "<h1>Mine</h1>");
        space.refuses("thumbnails @a -o @site" + DRAWN, "index.html");
        space.refuses("verify @a/hero.json @a/hero.json --report @site --renderer software", "index.html");
    }

    @Test
    void aGalleryGrowsFileByFileAndSparesAnEditedPicture() {
        space.kiln("thumbnails @two/a.png -o @site" + DRAWN).succeeds();
        space.kiln("thumbnails @two/b.png -o @site" + DRAWN).succeeds();
        assertThat(space.names("site")).containsExactly("a.png.png", "b.png.png", "index.html");
        space.refuses("thumbnails @one -o @site" + DRAWN, "index.html", "a.png.png");

        space.write("site/b.png.png", "edited");
        space.refuses("thumbnails @two -o @site" + DRAWN, "b.png.png");
    }

    @Test
    void theLibraryPacksByTheSameRuleAndRecord() {
        Diagnostics faults = new Diagnostics();
        Packer packer = new Packer(PackSettings.DEFAULT, Workers.SERIAL, faults);
        space.kiln("pack @one -o @out/ui").succeeds();
        space.image("one/b.png", 6);
        assertThat(packer.packFiles(List.of(space.file("one")), space.file("out/ui")))
                .isPresent();

        SortedMap<String, String> before = space.tree("a");
        assertThat(packer.packFiles(List.of(space.file("one")), space.file("a/hero")))
                .isEmpty();
        assertThat(faults.list().toString())
                .contains("output-conflict", "hero.atlas")
                .doesNotContain("--overwrite");
        assertThat(space.tree("a")).isEqualTo(before);
    }

    @Test
    void anEditedFlaxGraphAndMaterialAreKeptWithANote() {
        String convert = "convert @a/hero.json -o @out --to flax";
        space.kiln(convert).succeeds();
        space.write("out/hero/hero-graph.flax", "edited");
        space.write("out/hero/hero-material.flax", "edited");
        SortedMap<String, String> before = space.tree("out/hero");
        space.asset("a/hero", 5);

        assertThat(space.kiln(convert).succeeds().out()).contains("hero-graph.flax: kept", "hero-material.flax: kept");
        assertThat(space.file("out/hero/hero-graph.flax")).hasContent("edited");
        assertThat(space.file("out/hero/hero-material.flax")).hasContent("edited");
        assertThat(space.tree("out/hero").get("hero-anim-idle.flax")).isNotEqualTo(before.get("hero-anim-idle.flax"));

        space.write("out/hero/hero-model.flax", "edited");
        space.refuses(convert, "hero-model.flax");
    }

    @Test
    void anotherCheckoutWithOtherLineEndsCarriesOn() throws IOException {
        space.kiln("pack @one -o @out/ui").succeeds();
        for (String text : new String[] {"out/ui.atlas", "out/.kiln-outputs"}) {
            assertThat(space.file(text)).content().doesNotContain("checkout");
            space.write(text, Files.readString(space.file(text)).replace("\n", "\r\n"));
        }
        Workspace clone = new Workspace(Files.move(space.folder(), temp.resolve("clone")));
        clone.image("one/b.png", 6);
        clone.kiln("pack @one -o @out/ui").succeeds();
        clone.kiln("pack @one -o @fresh/ui").succeeds();
        assertThat(clone.tree("out")).isEqualTo(clone.tree("fresh"));
    }

    @Test
    void outputsWithoutARecordAreTakenOverIfTheyAreCurrent() throws IOException {
        space.kiln("pack @one -o @out/ui").succeeds();
        Files.delete(space.file("out/.kiln-outputs"));
        space.refuses("pack @one -o @out/ui --trim", "ui.png");
        space.kiln("pack @one -o @out/ui").succeeds();
        space.kiln("pack @one -o @out/ui --trim").succeeds();
    }
}
