package dev.kiln.renderer.gdx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import dev.kiln.asset.Asset;
import dev.kiln.asset.Assets;
import dev.kiln.asset.OpenOptions;
import dev.kiln.atlas.Atlas;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.Effort;
import dev.kiln.image.IndexedPixels;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.image.Webp;
import dev.kiln.renderer.gdx.GdxShot.Way;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Loading and drawing in real libGDX, on Kiln's own art. One process takes all the shots. */
@EnabledIf(GdxProcess.AVAILABLE)
class KilnRendererTest {
    private static final Asset CINDER = load(Fixtures.path("demo/cinder.json"), "demo/cinder.atlas");
    private static final Map<String, GdxShot> SHOTS = new LinkedHashMap<>();
    private static ShotFiles files;

    @BeforeAll
    static void takeShots(@TempDir Path folder) throws Exception {
        files = new ShotFiles(folder);
        List<byte[]> png = ShotFiles.imagesOf(CINDER);
        addCinder("beside", Way.WHOLE, png, false);
        addCinder("embedded", Way.WHOLE, png, true);
        Pixels page = CINDER.textures().decodePage(0);
        byte[] webp = Webp.losslessPage(page, true, Effort.NORMAL);
        addCinder("webp", Way.WHOLE, List.of(webp), true);
        byte[] lossy = Webp.lossyPage(page, Webp.alphaChunk(page, Effort.NORMAL), 60, Effort.NORMAL);
        addCinder("lossy", Way.WHOLE, List.of(lossy), false);
        addCinder("grey", Way.WHOLE, repainted(BufferedImage.TYPE_BYTE_GRAY), false);
        addCinder("opaque", Way.WHOLE, repainted(BufferedImage.TYPE_INT_RGB), false);
        addCinder("palette", Way.WHOLE, List.of(withPalette(page)), false);
        addCinder("restored", Way.AFTER_A_LOST_CONTEXT, png, false);
        addCinder("bar", Way.AROUND_A_BAR, png, false);
        add("blends", load(Fixtures.path("spine/gadget-4.2.json"), "spine/gadget.atlas"), "work", Way.WHOLE);
        add("crowd", load(Fixtures.path("render/blocks.json"), "render/blocks.atlas"), "slide", Way.AFTER_A_CROWD);
        add("mosaic", mosaic(folder), "still", Way.WHOLE);

        addCinder("no-page", Way.WHOLE, List.of(), false);
        addCinder("bad-page", Way.WHOLE, List.of(new byte[40]), true);
        addCinder("bad-webp", Way.WHOLE, List.of(Arrays.copyOf(webp, 99)), true);
        Path cut = files.kiln(addCinder("cut", Way.WHOLE, png, true));
        Files.write(cut, Arrays.copyOf(Files.readAllBytes(cut), 500));
        files.write(addCinder("bare", Way.WHOLE, png, true), CINDER.rig(), Atlas.EMPTY, List.of(), true);

        GdxShot.takeAll(List.copyOf(SHOTS.values()), folder);
    }

    private static Asset load(Path skeleton, String atlas) {
        return Assets.load(skeleton, OpenOptions.DEFAULT.withAtlas(Fixtures.path(atlas)));
    }

    private static GdxShot addCinder(String name, Way way, List<byte[]> images, boolean embedded) throws IOException {
        // No level edge lies on a row of pixel centres, where rasterisers may differ.
        float[] viewport = {-200.3f, -40.3f, 480, 480};
        GdxShot shot = new GdxShot(name, "cobalt", "aim", 0.9, viewport, new int[] {240, 240}, way);
        files.write(shot, CINDER.rig(), CINDER.textures().atlas(), images, embedded);
        SHOTS.put(name, shot);
        return shot;
    }

    private static void add(String name, Asset asset, String animation, Way way) throws IOException {
        GdxShot shot = new GdxShot(
                name, "default", animation, 0.25, new float[] {-65, -65, 130, 130}, new int[] {260, 260}, way);
        files.write(shot, asset.rig(), asset.textures().atlas(), ShotFiles.imagesOf(asset), true);
        SHOTS.put(name, shot);
    }

    private static List<byte[]> repainted(int type) throws IOException {
        BufferedImage page = ImageIO.read(Fixtures.path("demo/cinder.png").toFile());
        BufferedImage other = new BufferedImage(page.getWidth(), page.getHeight(), type);
        other.getGraphics().drawImage(page, 0, 0, null);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        assertThat(ImageIO.write(other, "png", file)).isTrue();
        return List.of(file.toByteArray());
    }

    private static byte[] withPalette(Pixels page) {
        byte[] rgba = page.rgba().clone();
        for (int i = 0; i < rgba.length; i++) {
            rgba[i] = (byte) (((rgba[i] & 0xff) >> 6) * 85);
        }
        Pixels coarse = new Pixels(page.width(), page.height(), page.alpha(), rgba);
        return Png.page(IndexedPixels.exactly(coarse).orElseThrow(), Effort.NORMAL);
    }

    /** 130 by 130 tiles: one batch with more vertices than 16-bit indices reach. */
    private static Asset mosaic(Path folder) throws IOException {
        String slots = each(i -> "{\"name\": \"s" + i + "\", \"bone\": \"root\", \"attachment\": \"a\"}");
        String tiles =
                each(i -> "\"s%d\": {\"a\": {\"path\": \"%s\", \"x\": %s, \"y\": %s, \"width\": 1, \"height\": 1}}"
                        .formatted(i, i % 7 < 3 ? "red" : "blue", i % 130 - 64.5, i / 130 - 64.5));
        String json = """
                {"skeleton": {"spine": "4.2.43"}, "bones": [{"name": "root"}], "slots": [%s],
                 "skins": [{"name": "default", "attachments": {%s}}], "animations": {"still": {}}}
                """.formatted(slots, tiles);
        return load(Files.writeString(folder.resolve("mosaic.json"), json), "render/blocks.atlas");
    }

    private static String each(IntFunction<String> tile) {
        return IntStream.range(0, 130 * 130).mapToObj(tile).collect(Collectors.joining(","));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "beside",
                "embedded",
                "webp",
                "lossy",
                "grey",
                "opaque",
                "palette",
                "restored",
                "blends",
                "crowd",
                "mosaic"
            })
    void matchesTheExactRenderer(String name) throws IOException {
        files.assertShows(SHOTS.get(name), files.exact(SHOTS.get(name)));
    }

    @Test
    void theGameDrawsBetweenTwoSlots() throws IOException {
        Pixels whole = SHOTS.get("beside").picture(files.folder());
        Pixels barred = SHOTS.get("bar").picture(files.folder());

        assertThat(whole.get(88, 208)).as("a boot").isNotIn(0x808080ff, 0xff);
        assertThat(barred.get(88, 208)).as("a boot, behind the bar").isEqualTo(0xff);
        assertThat(barred.get(108, 138)).as("the porthole, in front of it").isNotEqualTo(0xff);
        assertThat(barred.crop(0, 0, 240, 120).rgba())
                .isEqualTo(whole.crop(0, 0, 240, 120).rgba());
    }

    @ParameterizedTest
    @CsvSource({
        "no-page, File not found: no-page/cinder.png",
        "bad-page, Cannot load the page \"cinder.png\"",
        "bad-webp, the WebP is damaged",
        "cut, cut/rig.kiln",
        "bare, convert it without --no-textures"
    })
    void aFileThatCannotBeDrawnSaysWhy(String name, String message) {
        assertThatIOException()
                .isThrownBy(() -> SHOTS.get(name).picture(files.folder()))
                .withMessageContaining(message);
    }
}
