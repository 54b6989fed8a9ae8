package dev.kiln.cli.thumbnail;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.cli.render.Kiln;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhatIsShownTest {
    @TempDir
    Path folder;

    private Path skeleton;
    private Path gallery;

    @BeforeEach
    void copyTheAtlas() {
        skeleton = Kiln.copyBlocks(folder.resolve("art"));
        gallery = folder.resolve("gallery");
    }

    private void write(String slots, String skins, String animations) throws IOException {
        Files.writeString(skeleton, """
                {"skeleton": {"spine": "4.2.22"}, "bones": [{"name": "root"}],
                 "slots": [%s], "skins": [%s], "animations": {%s}}
                """.formatted(slots, skins, animations).replace('\'', '"'));
    }

    private String page() throws IOException {
        assertThat(Kiln.ok("thumbnails", skeleton, "--size 16 --renderer software -o", gallery)
                        .err())
                .isEmpty();
        return Files.readString(gallery.resolve("index.html"));
    }

    /** Each skin has one slot of its own, and is given as its name, its centre's height, its width and its height. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Skin_1 0 100 60, Skin_2 0 80 80, Skin_3 0 60 100            | Skin_1
            dragon 100 300 200, slime 10 20 20, knight 40 30 80         | dragon
            knight/a 0 50 90, knight/b 0 50 90, mage/a 200 9 9          | mage/a + knight/a
            legs 0 20 40, body 40 30 50, head 80 30 30                  | head + body + legs
            part1 0 20 40, part2 40 30 50, part3 80 30 30               | part3 + part2 + part1
            body 50 40 100, coat 50 44 40, hair 95 20 20                | hair + coat + body
            body/pale 0 40 100, coat/long 0 44 90, cape/red 0 50 90     | cape/red + coat/long + body/pale
            boy 0 40 100, girl 0 38 96, hat 60 30 20, pet 300 10 10     | pet + hat + boy
            """)
    void partsAreCombinedAndAlternativesAreNot(String given, String shown) throws IOException {
        List<String> slots = new ArrayList<>();
        List<String> skins = new ArrayList<>();
        for (String skin : given.split(", ", -1)) {
            Object[] words = skin.split(" ", -1);
            slots.add("{'name': '%1$s', 'bone': 'root', 'attachment': '%1$s'}".formatted(words[0]));
            skins.add("""
                    {'name': '%1$s', 'attachments': {'%1$s': {'%1$s':
                      {'path': 'red', 'y': %2$s, 'width': %3$s, 'height': %4$s}}}}""".formatted(words));
        }
        write(String.join(",", slots), String.join(",", skins), "");
        assertThat(page()).contains(", in " + shown + "<");
    }

    /** The other frames are as large as the visible one, and are clear or hold a speck. */
    @ParameterizedTest
    @CsvSource({"clear, idle", "clear, burst", "speck, idle", "speck, burst"})
    void findsTheOneFullFrameOfAFlipBook(String filler, String animation) throws IOException {
        Files.writeString(
                skeleton.resolveSibling("blocks.atlas"),
                "clear\nbounds: 2,2,0,0\noffsets: 0,0,4,4\nspeck\nbounds: 2,2,1,1\noffsets: 20,20,40,40\n",
                StandardOpenOption.APPEND);
        write(
                "{'name': 's', 'bone': 'root', 'attachment': '%s'}".formatted(filler),
                """
                {'name': 'default', 'attachments': {'s': {
                  '%s': {'width': 9, 'height': 9}, 'blue': {'width': 9, 'height': 9}}}}""".formatted(filler),
                """
                '%2$s': {'slots': {'s': {'attachment': [
                  {'time': 0.7, 'name': 'blue'}, {'time': 0.75, 'name': '%1$s'}, {'time': 6, 'name': '%1$s'}]}}}
                """.formatted(filler, animation));
        assertThat(page()).contains(animation + " at 0.7 s");
    }

    @ParameterizedTest
    @CsvSource({"button, 2", "walk2, 1"})
    void anAtlasOfAssortedSpritesShowsThemAll(String second, int colors) throws IOException {
        Files.writeString(skeleton, """
                {"meta": {"image": "blocks.png"}, "frames": {"walk1": {"frame": {"x": 2, "y": 2, "w": 4, "h": 4}},
                  "%s": {"frame": {"x": 10, "y": 2, "w": 4, "h": 3}}}}
                """.formatted(second));
        page();
        Pixels picture = Kiln.picture(gallery.resolve("blocks.json.png"));
        assertThat(IntStream.range(0, 16)
                        .map(x -> picture.get(x, 7))
                        .filter(it -> (it & 0xff) == 0xff)
                        .distinct())
                .hasSize(colors);
    }

    @Test
    void anAtlasNamedAsTextIsFoundAndFoldedIntoItsSkeleton() throws IOException {
        Files.move(skeleton.resolveSibling("blocks.atlas"), skeleton.resolveSibling("blocks.txt"));
        assertThat(Kiln.ok("thumbnails", skeleton.getParent(), "--size 8 -o", gallery)
                        .out())
                .contains("1 asset, 1 drawn");
    }

    @Test
    void findsTheVisibleImageInAFolderOfClearOnes() throws IOException {
        Path frames = Files.createDirectory(folder.resolve("frames"));
        for (int frame = 0; frame < 40; frame++) {
            Files.write(
                    frames.resolve(frame + ".png"),
                    frame == 23
                            ? Files.readAllBytes(Fixtures.path("render/blocks.png"))
                            : Png.encode(new Pixels(32, 8, AlphaMode.STRAIGHT), Effort.FAST));
        }
        assertThat(Kiln.ok("render", frames, "--size 16 --renderer software -o", folder.resolve("still.png"))
                        .out())
                .contains("at 1.15 s");
    }

    @Test
    void theRestIsDrawnWhenARegionIsMissingAndEveryRunFails() throws IOException {
        write(
                "{'name': 'a', 'bone': 'root', 'attachment': 'blue'}, {'name': 'b', 'bone': 'root', 'attachment': 'x'}",
                """
                {'name': 'default', 'attachments': {
                  'a': {'blue': {'width': 9, 'height': 9}}, 'b': {'x': {'width': 9, 'height': 9}}}}""",
                "");
        Files.writeString(folder.resolve("kiln.json"), """
                {"steps": [{"thumbnails": "art", "output": "out/gallery", "size": 16, "renderer": "software"}]}
                """);
        String options = "--size 16 --renderer software -o";
        for (int run = 0; run < 2; run++) {
            assertThat(Kiln.run("thumbnails", skeleton.getParent(), options, gallery)
                            .exitsWith(1)
                            .err())
                    .contains("region-missing");
            Kiln.run("build", folder).exitsWith(1);
        }
        Kiln.run("render", skeleton, options, folder.resolve("still.png")).exitsWith(1);
        for (String picture : List.of("gallery/blocks.json.png", "out/gallery/blocks.json.png", "still.png")) {
            assertThat(Kiln.picture(folder.resolve(picture)).get(8, 8))
                    .as(picture)
                    .isEqualTo(0x0000ffff);
        }
        assertThat(gallery.resolve("index.html")).content().contains("src=\"blocks.json.png\"", "region-missing");
        assertThat(gallery.resolve("blocks.atlas.png")).doesNotExist();
        Kiln.run("convert", skeleton, "-o", folder.resolve("game")).exitsWith(1);
        assertThat(folder.resolve("game")).doesNotExist();
    }
}
