package dev.kiln.cli.command;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Images of one colour each, of which meshes use a triangle, so that any foreign pixel shows. */
class PolygonsTest {
    private static final int IMAGES = 8;
    private static final List<String> TRIANGLES = List.of("0,0, 1,0, 0,1", "1,1, 0,1, 1,0", "0,0, 1,1, 0,1");

    private Workspace work;

    private static int colorOf(int image) {
        return (40 + 25 * image) << 24 | (250 - 30 * image) << 16 | 0x80ff;
    }

    @BeforeEach
    void drawArt(@TempDir Path folder) {
        work = new Workspace(folder);
        List<String> attachments = new ArrayList<>();
        for (int i = 0; i < IMAGES; i++) {
            Pixels image = new Pixels(30 + 10 * (i / 4), 30 + 5 * (i % 3), AlphaMode.STRAIGHT);
            for (int at = 0; at < image.width() * image.height(); at++) {
                image.set(at % image.width(), at / image.width(), colorOf(i));
            }
            new Art(work.file("art")).add("m" + i + ".png", image);
            attachments.add(mesh("m" + i, TRIANGLES.get(i % 3)));
        }
        attachments.set(0, "\"m0\": {\"width\": 30, \"height\": 30}");
        skeleton("hero.json", attachments);
    }

    private static String mesh(String name, String uvs) {
        return """
                "%s": {"type": "mesh", "uvs": [%s], "vertices": [0,0, 30,0, 0,30], "triangles": [0,1,2], "hull": 3}
                """.formatted(name, uvs);
    }

    private void skeleton(String file, List<String> attachments) {
        work.write(file, """
                {"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root"}],
                 "slots": [{"name": "s", "bone": "root", "attachment": "m1"}],
                 "skins": [{"name": "default", "attachments": {"s": {%s}}}]}
                """.formatted(String.join(",", attachments)));
    }

    private Atlas atlas(String file) {
        return Assets.load(work.file(file), OpenOptions.DEFAULT).textures().atlas();
    }

    private long area(String file) {
        return atlas(file).pages().stream()
                .mapToLong(page -> (long) page.width() * page.height())
                .sum();
    }

    private Pixels image(String file) {
        return Images.decode(new Art(work.folder()).read(file));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--padding 2",
                "--padding 0",
                "--extrude 2 --border 3",
                "--no-rotate --no-trim",
                "--max-size 64",
                "--premultiply --format spine3"
            })
    void nestedMeshesKeepTheirPixelsAndUnpackAlone(String options) {
        work.kiln("pack @art -o @boxes/hero --skeleton @hero.json " + options).succeeds();
        work.kiln("pack @art -o @nested/hero --skeleton @hero.json --polygons --effort fast " + options)
                .succeeds();
        work.kiln("convert @hero.json -o @nested --atlas @nested/hero.atlas").succeeds();
        work.kiln("unpack @nested/hero.atlas -o @back --skeleton @hero.json").succeeds();

        assertThat(area("nested/hero.atlas")).isLessThan(area("boxes/hero.atlas") * 9 / 10);
        work.kiln("verify @hero.json @nested/hero.kiln --atlas @boxes/hero.atlas")
                .succeeds();
        assertThat(work.kiln("validate @nested/hero.kiln").succeeds().out()).doesNotContain("overlap", "outside");
        for (int i = 0; i < IMAGES; i++) {
            Pixels back = image("back/m" + i + ".png");
            int[] colors = new int[back.width() * back.height()];
            Arrays.setAll(colors, at -> back.get(at % back.width(), at / back.width()));
            assertThat(Arrays.stream(colors)
                            .filter(color -> (color & 0xff) != 0)
                            .distinct())
                    .containsExactly(colorOf(i));
        }
    }

    @Test
    void filteringAtAMeshsEdgeReadsItsOwnInk() {
        work.kiln("pack @art -o @nested/hero --skeleton @hero.json --polygons --effort fast")
                .succeeds();
        work.kiln("unpack @nested/hero.atlas -o @back --skeleton @hero.json").succeeds();

        // The mesh is the half above the diagonal x + y = 30. A pixel is read if its centre is within 1 on both axes.
        Pixels back = image("back/m3.png");
        for (int y = 0; y < 30; y++) {
            for (int x = 0; x < 30; x++) {
                assertThat((back.get(x, y) & 0xff) != 0).as("%d, %d", x, y).isEqualTo(x + y + 1 < 32);
            }
        }
    }

    @Test
    void equalImagesWithOtherMeshesStayOneAndKeepBothParts() {
        new Art(work.file("art")).add("twin.png", image("art/m1.png"));
        skeleton("other.json", List.of(mesh("m1", TRIANGLES.get(1)), mesh("twin", TRIANGLES.get(0))));
        String skeletons = " --skeleton @hero.json --skeleton @other.json";
        work.kiln("pack @art -o @boxes/hero" + skeletons).succeeds();

        assertThat(work.kiln("pack @art -o @nested/hero --polygons --effort fast" + skeletons)
                        .succeeds()
                        .out())
                .contains("1 alias");
        work.kiln("convert @other.json -o @nested --atlas @nested/hero.atlas").succeeds();
        work.kiln("verify @other.json @nested/other.kiln --atlas @boxes/hero.atlas")
                .succeeds();
    }

    @Test
    void withNothingToGainTheResultIsThatOfRectangles() {
        skeleton("one.json", List.of(mesh("m1", TRIANGLES.get(1))));
        work.kiln("pack @art/m1.png -o @boxes/hero --skeleton @one.json").succeeds();
        work.kiln("pack @art/m1.png -o @nested/hero --skeleton @one.json --polygons")
                .succeeds();

        assertThat(new Art(work.file("nested")).digests()).isEqualTo(new Art(work.file("boxes")).digests());
    }

    @Test
    void threadsChangeNoByte() {
        work.kiln("pack @art -o @one/hero --skeleton @hero.json --polygons --threads 1")
                .succeeds();
        work.kiln("pack @art -o @eight/hero --skeleton @hero.json --polygons --threads 8")
                .succeeds();

        assertThat(new Art(work.file("eight")).digests()).isEqualTo(new Art(work.file("one")).digests());
    }

    @Test
    void repackingLeavesTheNeighboursBehind() {
        work.kiln("pack @art -o @nested/hero --skeleton @hero.json --polygons --effort fast")
                .succeeds();
        assertThat(work.kiln("unpack @nested/hero.atlas -o @mixed").succeeds().out())
                .contains("8 images may hold parts of others", "--skeleton");
        assertThat(work.kiln("unpack @nested/hero.atlas -o @clean --skeleton @hero.json")
                        .succeeds()
                        .out())
                .doesNotContain("parts of others");
        work.kiln("pack @nested/hero.atlas -o @boxes/hero --skeleton @hero.json")
                .succeeds();
        work.kiln("unpack @boxes/hero.atlas -o @again").succeeds();

        assertThat(new Art(work.file("again")).looks())
                .isEqualTo(new Art(work.file("clean")).looks())
                .isNotEqualTo(new Art(work.file("mixed")).looks());
    }

    @Test
    void anAtlasOfRectanglesUnpacksWholeWithASkeleton() {
        work.kiln("pack @art -o @boxes/hero --skeleton @hero.json").succeeds();
        work.kiln("unpack @boxes/hero.atlas -o @back --skeleton @hero.json").succeeds();

        assertThat(new Art(work.file("back")).looks()).isEqualTo(new Art(work.file("art")).looks());
    }

    @Test
    void needsASkeletonAndAFormatForMeshes() {
        assertThat(work.kiln("pack @art -o @out/a --polygons").exitsWith(2).err())
                .contains("--skeleton");
        assertThat(work.kiln("pack @art -o @out/a --polygons --skeleton @hero.json --format spine,pixi")
                        .exitsWith(2)
                        .err())
                .contains("--format");
    }
}
