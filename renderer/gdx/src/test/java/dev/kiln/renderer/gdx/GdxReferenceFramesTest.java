package dev.kiln.renderer.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.Images;
import dev.kiln.json.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Real libGDX against Kiln's exact renderer, and against the pictures that Spine's own WebGL renderer drew. */
@EnabledIf(Corpus.AVAILABLE)
class GdxReferenceFramesTest {
    @Test
    @EnabledIf(GdxProcess.AVAILABLE)
    void matchesEveryFrame(@TempDir Path folder) throws Exception {
        Path spine = Corpus.path("spine");
        ShotFiles files = new ShotFiles(folder);
        List<GdxShot> shots = new ArrayList<>();
        for (Json frame :
                Json.of(new Inputs().read(spine.resolve("frames/frames.json"))).elements()) {
            GdxShot shot = new GdxShot(
                    frame.get("png").asString(),
                    frame.get("skin").asString("default"),
                    frame.get("animation").asString(),
                    frame.get("time").asDouble(),
                    frame.get("viewport").asFloats(),
                    frame.get("size").asInts(),
                    GdxShot.Way.WHOLE);
            Asset asset = Assets.load(
                    spine.resolve(frame.get("skeleton").asString()),
                    OpenOptions.DEFAULT.withAtlas(
                            spine.resolve(frame.get("atlas").asString())));
            files.write(shot, asset.rig(), asset.textures().atlas(), ShotFiles.imagesOf(asset), shots.size() % 2 == 0);
            shots.add(shot);
        }

        GdxShot.takeAll(shots, folder);

        assertThat(shots).hasSize(15);
        for (GdxShot shot : shots) {
            files.assertShows(shot, files.exact(shot));
            files.assertShows(shot, Images.decode(new Inputs().read(spine.resolve(shot.name()))));
        }
    }
}
