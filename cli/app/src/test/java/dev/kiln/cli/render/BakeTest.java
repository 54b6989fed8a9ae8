package dev.kiln.cli.render;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.cli.Run;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Pixels;
import dev.kiln.json.Json;
import dev.kiln.renderer.PictureComparison;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BakeTest {
    private static final Path BLOCKS = Fixtures.path("render/blocks.json");

    @TempDir
    Path folder;

    private Json json(String name) {
        return Json.of(new Inputs().read(folder.resolve(name)));
    }

    @Test
    void framesShareAnOriginAndHeldOnesAreAliased() {
        Run run = Kiln.ok("bake", BLOCKS, "--animation slide,rise --fps 4 --format pixi -o", folder.resolve("sheet"));

        assertThat(run.out()).contains("8 sprites (7 aliases)");
        Json playback = json("sheet.animations.json");
        assertThat(playback.get("size").asInts()).containsExactly(54, 34);
        assertThat(playback.get("origin").asFloats()).containsExactly(2, 32);
        assertThat(playback.get("animations").get("rise").get("fps").asDouble()).isEqualTo(4);
        Json pixi = json("sheet.json");
        assertThat(pixi.get("animations").get("slide").elements()).hasSize(4);
        assertThat(pixi.get("frames").members())
                .allSatisfy(frame ->
                        assertThat(frame.get("anchor").get("x").asDouble()).isCloseTo(2 / 54.0, within(1e-4)));
    }

    @Test
    void aSheetPlayedBackIsWhatRenderDraws() {
        Path rig = Fixtures.path("demo/cinder.json");
        Kiln.ok("bake", rig, "--animation walk --fps 6 --zoom 0.25 -o", folder.resolve("sheet"));
        Kiln.ok("unpack", folder.resolve("sheet.atlas"), "-o", folder.resolve("cut"));
        Kiln.ok("render", rig, "--animation walk --fps 6 --zoom 0.25 -o", folder.resolve("direct"));

        List<Json> names = json("sheet.animations.json")
                .get("animations")
                .get("walk")
                .get("frames")
                .elements();
        List<Path> direct = new Inputs().list(folder.resolve("direct"));
        assertThat(direct).hasSameSizeAs(names).hasSizeGreaterThan(2);
        for (int frame = 0; frame < names.size(); frame++) {
            Pixels baked = Kiln.picture(folder.resolve("cut/" + names.get(frame).asString() + ".png"));
            assertThat(PictureComparison.of(Kiln.picture(direct.get(frame)), baked)
                            .worstError())
                    .isZero();
        }
    }

    @Test
    void aRigWithNoAnimationBakesItsSetupPose() {
        Kiln.ok("bake", Fixtures.path("render/blocks-wardrobe.json"), "-o", folder.resolve("sheet"));
        assertThat(folder.resolve("sheet.atlas")).content().contains("setup/0000");
    }

    @Test
    void framesTooLargeForAPageGetOneErrorWithTheZoomThatFits() {
        Run run = Kiln.run("bake", BLOCKS, "--zoom 20 --max-size 128 -o", folder.resolve("sheet"))
                .exitsWith(1);
        assertThat(run.err()).hasLineCount(1).contains("sprite-too-large", "--zoom 12 ");
        assertThat(folder).isEmptyDirectory();
    }
}
