package dev.kiln.renderer.gdx;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.compact.KilnWriter;
import dev.kiln.image.Pixels;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.DrawList;
import dev.kiln.pose.Sampler;
import dev.kiln.pose.Tessellator;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Camera;
import dev.kiln.renderer.Look;
import dev.kiln.renderer.PictureComparison;
import dev.kiln.renderer.Quality;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.Stage;
import dev.kiln.rig.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The {@code .kiln} files that shots draw, and what {@code render --quality exact} makes of them. */
record ShotFiles(Path folder) {
    Path kiln(GdxShot shot) {
        return folder.resolve(shot.name()).resolve("rig.kiln");
    }

    static List<byte[]> imagesOf(Asset asset) {
        return asset.textures().images().stream()
                .map(image -> image.encoded().bytes())
                .toList();
    }

    void write(GdxShot shot, Rig rig, Atlas atlas, List<byte[]> images, boolean embedded) throws IOException {
        Path file = kiln(shot);
        Files.createDirectories(file.getParent());
        Files.write(file, KilnWriter.write(file, rig, atlas, embedded ? images : List.of()));
        for (int page = 0; !embedded && page < images.size(); page++) {
            Files.write(file.resolveSibling(atlas.pages().get(page).file()), images.get(page));
        }
    }

    Pixels exact(GdxShot shot) {
        Asset asset = Assets.load(kiln(shot), OpenOptions.DEFAULT);
        Rig rig = asset.rig();
        CompiledRig compiled = CompiledRig.of(rig);
        Sampler sampler = new Sampler(compiled, List.of(rig.skin(shot.skin()).orElseThrow()));
        DrawList list = new Tessellator(compiled, asset.textures().atlas())
                .draw(sampler.at(rig.animation(shot.animation()).orElseThrow(), shot.time()));
        float[] view = shot.viewport();
        Camera camera = new Camera(view[0], view[1], view[2], view[3], shot.size()[0], shot.size()[1]);
        try (Renderer renderer = Renderer.open(Backend.SOFTWARE);
                Stage stage = renderer.stage(asset.textures())) {
            return stage.draw(list, camera, new Look(Quality.EXACT, 0x808080ff));
        }
    }

    void assertShows(GdxShot shot, Pixels expected) throws IOException {
        PictureComparison comparison = PictureComparison.of(expected, shot.picture(folder));
        assertThat(comparison.matches()).as("%s: %s", shot.name(), comparison).isTrue();
    }
}
