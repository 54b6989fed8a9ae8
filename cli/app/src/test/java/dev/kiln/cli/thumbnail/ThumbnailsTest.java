package dev.kiln.cli.thumbnail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.Run;
import dev.kiln.cli.render.Kiln;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import java.awt.Rectangle;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class ThumbnailsTest {
    @TempDir
    Path folder;

    private Path art;
    private Path gallery;

    @BeforeEach
    void layOutATree() throws IOException {
        art = folder.resolve("art");
        gallery = folder.resolve("gallery");
        Kiln.copyBlocks(art.resolve("a"));
        Kiln.copyBlocks(art.resolve("b/deep"));
        Files.delete(Kiln.copyBlocks(art.resolve("sheet")));
        Files.copy(Fixtures.path("render/blocks.png"), art.resolve("a/loose.png"));
        Files.writeString(art.resolve("notes.txt"), "not an asset");
    }

    private Run thumbnails(String options) {
        return Kiln.run("thumbnails", art, "--size 32" + options, "-o", gallery);
    }

    private static List<String> files(Path top) {
        return new Inputs()
                .walk(top).stream().map(file -> FileNames.relative(top, file)).toList();
    }

    private String page() throws IOException {
        return Files.readString(gallery.resolve("index.html"));
    }

    @Test
    void aFaultOnTheGalleryTellsNoFolderOfThisMachine() throws IOException {
        Files.copy(Fixtures.path("laya/game/ani/beetle.ani"), art.resolve("beetle.ani"));
        thumbnails(" --root " + folder);
        assertThat(page()).contains("atlas below ..").doesNotContain(FileNames.name(folder));
    }

    @Test
    void keepsTheTreeAndFoldsAtlasesAndPagesIntoTheirOwners() throws IOException {
        assertThat(thumbnails("").succeeds().out()).contains("4 assets, 4 drawn");
        assertThat(files(gallery))
                .containsExactly(
                        "a/blocks.json.png",
                        "a/loose.png.png",
                        "b/deep/blocks.json.png",
                        "index.html",
                        "sheet/blocks.atlas.png");
        assertThat(Kiln.visible(Kiln.picture(gallery.resolve("a/blocks.json.png"))))
                .isEqualTo(new Rectangle(2, 2, 28, 28));
        assertThat(page())
                .contains("slide (1 s)", "src=\"b/deep/blocks.json.png\"")
                .doesNotContain("http", folder.toString());
        assertThat(thumbnails(" --parts").succeeds().out()).contains("9 assets");
    }

    @Test
    void namedFilesKeepTheTreeBelowTheirCommonFolder() {
        Kiln.ok("thumbnails", art.resolve("a/blocks.png"), art.resolve("b/deep/blocks.json"), "--size 8 -o", gallery);
        assertThat(files(gallery)).containsExactly("a/blocks.png.png", "b/deep/blocks.json.png", "index.html");
    }

    @Test
    void aSecondRunRedrawsOnlyWhatChanged() throws IOException {
        thumbnails("").succeeds();
        String first = page();
        assertThat(thumbnails("").out()).contains("0 drawn, 4 unchanged");
        assertThat(page()).isEqualTo(first);

        Pixels white = new Pixels(32, 8, AlphaMode.STRAIGHT);
        Arrays.fill(white.rgba(), (byte) 255);
        Files.write(art.resolve("a/blocks.png"), Png.encode(white, Effort.FAST));
        assertThat(thumbnails("").out()).contains("1 drawn, 3 unchanged");
        assertThat(Kiln.picture(gallery.resolve("a/blocks.json.png")).get(16, 16))
                .isEqualTo(0xffffffff);

        Files.delete(gallery.resolve("a/loose.png.png"));
        Files.copy(art.resolve("a/blocks.json"), art.resolve("a/blocks-new.json"));
        assertThat(thumbnails("").out()).contains("2 drawn, 3 unchanged");
        assertThat(thumbnails(" --force").out()).contains("5 drawn");
        assertThat(thumbnails(" --background #fff").out()).contains("5 drawn");
    }

    @Test
    void theThumbnailOfADeletedAssetGoesButARunOverOneFileKeepsTheRest() throws IOException {
        thumbnails("").succeeds();
        Files.move(art.resolve("a/loose.png"), art.resolve("moved.png"));
        Kiln.ok("thumbnails", art.resolve("moved.png"), "--size 32 -o", gallery);
        assertThat(files(gallery))
                .contains("a/blocks.json.png", "moved.png.png")
                .doesNotContain("a/loose.png.png");
        assertThat(page()).contains("a/blocks.json.png").doesNotContain("loose");
    }

    @Test
    void aDamagedLedgerOnlyCostsARedraw() throws IOException {
        thumbnails("").succeeds();
        Files.writeString(gallery.resolve(".kiln-thumbnails.json"), "{\"assets\": [7");
        assertThat(thumbnails("").succeeds().out()).contains("4 drawn");
    }

    @Test
    void aBrokenAssetIsReportedEachTimeAndTheRestGoOn() throws IOException {
        thumbnails("").succeeds();
        Files.writeString(art.resolve("a/blocks.json"), "{\"bones\": [");
        Files.writeString(art.resolve("model.flax"), "CFWF");
        for (int run = 0; run < 2; run++) {
            assertThat(thumbnails("").exitsWith(1).err()).contains("blocks.json:1: error", "model.flax");
            assertThat(page()).contains("a/blocks.json:1: malformed-file", "model.flax");
            assertThat(files(gallery)).contains("b/deep/blocks.json.png").doesNotContain("a/blocks.json.png");
        }
    }

    @Test
    void whatHasNoPictureAndNoFaultComesLast() throws IOException {
        Path flax = folder.resolve("flax");
        Run.kiln("pack", art.resolve("a/loose.png"), "--format", "flax", "-o", flax.resolve("sprites"))
                .succeeds();
        Files.copy(flax.resolve("sprites.flax"), art.resolve("0-first.flax"));
        thumbnails("").succeeds();
        assertThat(page()).containsSubsequence("sheet/blocks.atlas.png", "No picture", "0-first.flax");
    }

    @Test
    void namesStayText() throws IOException {
        String json = Files.readString(art.resolve("a/blocks.json")).replace("slide", "<img src=x onerror='go()'>");
        Files.writeString(art.resolve("a/blocks-#1 & 50%.json"), json);
        thumbnails("").succeeds();
        assertThat(page())
                .contains("&lt;img src=x onerror=&#39;go()&#39;&gt;", "src=\"a/blocks-%231%20%26%2050%25.json.png\"")
                .doesNotContain("<img src=x");
    }

    @Test
    void neverDrawsItsOwnPictures() {
        for (Path output : List.of(art.resolve("out"), folder.resolve("beside"))) {
            Path input = output.endsWith("out") ? art : Kiln.copyBlocks(output).getParent();
            Kiln.ok("thumbnails", input, "--size 8 -o", output);
            assertThat(Kiln.ok("thumbnails", input, "--size 8 -o", output).out())
                    .contains(" 0 drawn");
        }
    }

    @Test
    void shardsDivideTheWorkAndAddUpToTheWhole() throws IOException {
        thumbnails("").succeeds();
        List<String> drawn = new ArrayList<>();
        for (int shard = 1; shard <= 3; shard++) {
            for (String output : List.of("shard" + shard, "merged")) {
                Kiln.ok("thumbnails", art, "--size 32 --shard " + shard + "/3 -o", folder.resolve(output));
            }
            files(folder.resolve("shard" + shard)).stream()
                    .filter(it -> it.endsWith(".png"))
                    .forEach(drawn::add);
        }
        drawn.add("index.html");
        assertThat(drawn).containsExactlyInAnyOrderElementsOf(files(gallery));
        assertThat(folder.resolve("merged/index.html")).hasContent(page());
    }

    @Test
    void animatedAddsAPreviewOfWhatMoves() throws IOException {
        thumbnails(" --animated --fps 4").succeeds();
        assertThat(files(gallery))
                .filteredOn(it -> it.endsWith(".webp"))
                .containsExactly("a/blocks.json.webp", "b/deep/blocks.json.webp");
        assertThat(page()).contains("srcset=\"a/blocks.json.webp\"");
    }

    @Test
    void picksATimeAtWhichSomethingShows() throws IOException {
        assertThat(thumbnails(" --animation appear").succeeds().err()).doesNotContain("frame-blank");
        assertThat(page()).contains("appear at 0.5 s");
    }

    @Test
    void aFolderWithNoAssetsIsExitOne() throws IOException {
        Path empty = Files.createDirectory(folder.resolve("empty"));
        assertThat(Kiln.run("thumbnails", empty, "-o", gallery).exitsWith(1).err())
                .contains("no-inputs");
        assertThat(gallery).doesNotExist();
    }

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void showsWholeCharactersFromTheFrontWithNothingCropped() throws IOException {
        Kiln.ok("thumbnails", Corpus.path("spine/4.2"), "--size 64 -o", gallery);
        assertThat(page()).contains("in full-skins/", "idle-front");
        assertThat(files(gallery).stream().filter(it -> it.endsWith(".png")))
                .hasSizeGreaterThan(24)
                .allSatisfy(name -> {
                    Rectangle visible = Kiln.visible(Kiln.picture(gallery.resolve(name)));
                    assertThat(new Rectangle(1, 1, 62, 62).contains(visible))
                            .as("%s %s", name, visible)
                            .isTrue();
                    assertThat(Math.max(visible.width, visible.height)).as(name).isGreaterThan(55);
                });
    }
}
