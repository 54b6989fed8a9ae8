package dev.kiln.renderer.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Corpus;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Ktx2;
import dev.kiln.image.Pixels;
import dev.kiln.image.Webp;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.json.JsonText;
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
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The element and PixiJS in Chromium, against what {@code render --quality exact} draws. */
@EnabledIf(value = NodeScripts.BROWSER, disabledReason = NodeScripts.NO_BROWSER)
class WebFramesTest {
    private static final String PNG_URL = "data:image/png;base64,";

    private record Shot(String url, String skin, String animation, double time, int[] viewport, int[] size) {
        Object toJson() {
            return JsonText.object(
                    "url",
                    url,
                    "skin",
                    skin,
                    "animation",
                    animation,
                    "time",
                    time,
                    "viewport",
                    Arrays.stream(viewport).boxed().toList(),
                    "size",
                    List.of(size[0], size[1]));
        }
    }

    @TempDir
    Path folder;

    private final List<Shot> shots = new ArrayList<>();

    @Test
    @EnabledIf(Corpus.AVAILABLE)
    void bothMatchTheReferenceFrames() throws Exception {
        Path spine = Corpus.path("spine");
        List<Json> frames =
                Json.of(new Inputs().read(spine.resolve("frames/frames.json"))).elements();
        for (Json frame : frames) {
            Asset asset = Assets.load(
                    spine.resolve(frame.get("skeleton").asString()),
                    OpenOptions.DEFAULT.withAtlas(
                            spine.resolve(frame.get("atlas").asString())));
            Shot shot = new Shot(
                    shots.size() + "/rig.kiln",
                    frame.get("skin").asString("default"),
                    frame.get("animation").asString(),
                    frame.get("time").asDouble(),
                    frame.get("viewport").asInts(),
                    frame.get("size").asInts());
            add(shot, asset, WebFiles.imagesOf(asset));
        }

        Json pictures = takeShots();

        assertThat(shots).hasSize(15);
        for (int i = 0; i < shots.size(); i++) {
            Path bySpine = spine.resolve(frames.get(i).get("png").asString());
            for (Pixels expected : List.of(exact(shots.get(i)), Images.decode(new Inputs().read(bySpine)))) {
                assertShows(pictures.get("element"), i, expected);
                assertShows(pictures.get("pixi"), i, expected);
            }
        }
    }

    @Test
    void bothDrawEachKindOfPage() throws Exception {
        Asset demo = WebFiles.demo();
        byte[] webp = Webp.losslessPage(demo.textures().decodePage(0), true, Effort.FAST);
        for (byte[] page : List.of(WebFiles.imagesOf(demo).get(0), webp)) {
            addDemo(demo, page);
            addDemo(demo, page);
        }

        Json pictures = takeShots();

        for (int i = 0; i < shots.size(); i++) {
            assertShows(pictures.get("element"), i, exact(shots.get(i)));
            assertShows(pictures.get("pixi"), i, exact(shots.get(i)));
        }
    }

    @Test
    void pixiDrawsKtx2PagesAndTheElementSaysThatItCannot() throws Exception {
        Asset demo = WebFiles.demo();
        Pixels page = demo.textures().decodePage(0);
        // A GPU takes only whole blocks. Both sides stretch the atlas over the larger page alike.
        Pixels blocks = new Pixels(Ktx2.inWholeBlocks(page.width()), Ktx2.inWholeBlocks(page.height()), page.alpha());
        blocks.paste(page, 0, 0, page.width(), page.height(), 0, 0);
        List<Pixels> levels = List.of(blocks);
        addDemo(demo, Ktx2.etc1s(levels, 64, Effort.FAST));
        addDemo(demo, Ktx2.uastc(levels, 0, 0));

        Json pictures = takeShots();

        for (int i = 0; i < shots.size(); i++) {
            assertThat(pictures.get("element").get("value").elements().get(i).asString())
                    .contains("KTX2");
            // The GPU's own format loses a little more.
            assertThat(compare(pictures.get("pixi"), i, exact(shots.get(i))).meanError())
                    .isLessThan(0.6);
        }
    }

    private void addDemo(Asset demo, byte[] page) throws IOException {
        int[] viewport = {-240, -30, 480, 480};
        Shot shot = new Shot(shots.size() + "/rig.kiln", "cobalt", "aim", 1.1, viewport, new int[] {320, 320});
        add(shot, demo, List.of(page));
    }

    /** Every other file embeds its pages. */
    private void add(Shot shot, Asset asset, List<byte[]> images) throws IOException {
        Path file = folder.resolve(shot.url);
        boolean embedded = shots.size() % 2 == 0;
        WebFiles.write(file, asset, embedded ? images : List.of());
        for (int page = 0; !embedded && page < images.size(); page++) {
            Files.write(
                    file.resolveSibling(
                            asset.textures().atlas().pages().get(page).file()),
                    images.get(page));
        }
        shots.add(shot);
    }

    private Json takeShots() throws Exception {
        Files.writeString(
                folder.resolve("shots.json"),
                JsonText.compact(shots.stream().map(Shot::toJson).toList()));
        return NodeScripts.run("browser", "shots.js", folder);
    }

    private Pixels exact(Shot shot) {
        Asset asset = Assets.load(folder.resolve(shot.url), OpenOptions.DEFAULT);
        Rig rig = asset.rig();
        CompiledRig compiled = CompiledRig.of(rig);
        Sampler sampler = new Sampler(compiled, List.of(rig.skin(shot.skin).orElseThrow()));
        DrawList list = new Tessellator(compiled, asset.textures().atlas())
                .draw(sampler.at(rig.animation(shot.animation).orElseThrow(), shot.time));
        int[] view = shot.viewport;
        Camera camera = new Camera(view[0], view[1], view[2], view[3], shot.size[0], shot.size[1]);
        try (Renderer renderer = Renderer.open(Backend.SOFTWARE);
                Stage stage = renderer.stage(asset.textures())) {
            return stage.draw(list, camera, new Look(Quality.EXACT, 0x808080ff));
        }
    }

    private PictureComparison compare(Json result, int shot, Pixels expected) {
        String url = NodeScripts.valueOf(result).elements().get(shot).asString();
        assertThat(url).startsWith(PNG_URL);
        byte[] png = Base64.getDecoder().decode(url.substring(PNG_URL.length()));
        PictureComparison comparison = PictureComparison.of(expected, Images.decode(new Source(folder, png)));
        return comparison;
    }

    private void assertShows(Json result, int shot, Pixels expected) {
        PictureComparison comparison = compare(result, shot, expected);
        assertThat(comparison.matches())
                .as("%s, shot %d: %s", result.key(), shot, comparison)
                .isTrue();
    }
}
