package dev.kiln.renderer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.pose.DrawList;
import dev.kiln.rig.Blend;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What every back end must draw. The expected colours are worked out from the blend equations. */
@ParameterizedClass
@EnumSource(names = {"GL", "SOFTWARE"})
class DrawingTest {
    private static final int WHITE = 0xffffffff;
    private static final int BLACK = 0x000000ff;

    private final Backend backend;

    DrawingTest(Backend backend) {
        this.backend = backend;
    }

    private int centre(Sketch sketch, int background) {
        return sketch.draw(backend, Sketch.camera(4, 4), new Look(Quality.EXACT, background))
                .get(2, 2);
    }

    private static void assertNear(int actual, long expected) {
        for (int shift = 0; shift < 32; shift += 8) {
            assertThat(actual >>> shift & 0xff)
                    .as("%08x against %08x", actual, expected)
                    .isCloseTo((int) (expected >>> shift & 0xff), within(2));
        }
    }

    @Test
    void aPageAtItsOwnSizeComesOutUprightAndUnchanged() {
        Pixels page = Sketch.painted(7, 5, (x, y) -> x * 30 << 24 | y * 50 << 16 | 0x40ff);
        Sketch sketch = new Sketch().page(page, Blend.NORMAL).box(0, 0, 7, 5);
        assertThat(sketch.draw(backend, Sketch.camera(7, 5), Sketch.EXACT).rgba())
                .isEqualTo(page.rgba());
    }

    @ParameterizedTest
    @CsvSource({"NORMAL, 0xa0a040ff", "ADDITIVE, 0xc0ff80ff", "MULTIPLY, 0x409040ff", "SCREEN, 0xa0d080ff"})
    void blendsOverAnOpaqueBackground(Blend blend, long expected) {
        assertNear(centre(new Sketch().page(0xff800080, blend).box(0, 0, 4, 4), 0x40c080ff), expected);
    }

    @ParameterizedTest
    @CsvSource({
        "NORMAL, 0xff800080, 0xff800080",
        "ADDITIVE, 0x000000ff, 0",
        "ADDITIVE, 0x804000ff, 0xff800080",
        "SCREEN, 0x000000ff, 0",
        "SCREEN, 0x804000ff, 0xff800080",
        "MULTIPLY, 0xff8040ff, 0xff8040ff"
    })
    void noBlendModeLeavesABlackPatchOverTransparency(Blend blend, long texel, long expected) {
        assertNear(centre(new Sketch().page((int) texel, blend).box(0, 0, 4, 4), Look.TRANSPARENT), expected);
    }

    @Test
    void tintsWhiteToTheLightColourAndBlackToTheDark() {
        float[] tint = {1, 0.5f, 0, 1, 0, 0.25f, 1};
        assertNear(centre(new Sketch().page(WHITE, Blend.NORMAL).tint(tint).box(0, 0, 4, 4), 0), 0xff8000ffL);
        assertNear(centre(new Sketch().page(BLACK, Blend.NORMAL).tint(tint).box(0, 0, 4, 4), 0), 0x0040ffffL);
    }

    @Test
    void premultipliedAndStraightPagesDrawAlike() {
        Pixels straight = Sketch.painted(4, 4, (x, y) -> 0xf0902000 | x * 80);
        Function<Pixels, byte[]> draw = page -> new Sketch()
                .page(page, Blend.NORMAL)
                .box(0, 0, 16, 16)
                .draw(backend, Sketch.camera(16, 16), Look.DEFAULT)
                .rgba();
        assertThat(draw.apply(straight.converted(AlphaMode.PREMULTIPLIED))).isEqualTo(draw.apply(straight));
    }

    @Test
    void theColourUnderClearTexelsNeverShowsAsAFringe() {
        Pixels page = Sketch.painted(8, 8, (x, y) -> x > 2 && x < 6 && y > 2 && y < 6 ? 0xff0000ff : 0x00ff0000);
        Pixels picture = new Sketch()
                .page(page, Blend.NORMAL)
                .box(0, 0, 37, 37)
                .draw(backend, Sketch.camera(37, 37), Look.DEFAULT);
        Set<Integer> alphas = new HashSet<>();
        for (int i = 0; i < 37 * 37; i++) {
            int pixel = picture.get(i % 37, i / 37);
            alphas.add(pixel & 0xff);
            assertThat(pixel >>> 8).isEqualTo((pixel & 0xff) == 0 ? 0 : 0xff0000);
        }
        assertThat(alphas).hasSizeGreaterThan(5);
    }

    @Test
    void trianglesThatShareAnEdgeCoverEachSampleOnce() {
        Sketch sketch = new Sketch().page(0xffffff80, Blend.NORMAL);
        sketch.quad(0, 0, 0, 16, 8.5f, 16, 8.5f, 0).quad(8.5f, 0, 8.5f, 16, 16, 16, 16, 0);
        sketch.box(16, 0, 16, 16);
        assertThat(sketch.draw(backend, Sketch.camera(32, 16), Sketch.EXACT).rgba())
                .isEqualTo(Sketch.painted(32, 16, (x, y) -> 0xffffff80).rgba());
    }

    @Test
    void smoothSoftensAnEdgeThatExactLeavesHard() {
        Sketch sketch = new Sketch().page(WHITE, Blend.NORMAL).box(0, 0, 2.6f, 4);
        assertNear(sketch.draw(backend, Sketch.camera(4, 4), Look.DEFAULT).get(2, 1), 0xffffff80L);
        assertNear(sketch.draw(backend, Sketch.camera(4, 4), Sketch.EXACT).get(2, 1), 0xffffffffL);
    }

    @ParameterizedTest
    @ValueSource(floats = {8, 13, 16, 29, 50})
    void aFineChequerStaysGreyAsItMoves(float size) {
        Pixels chequer = Sketch.painted(128, 128, (x, y) -> (x + y) % 2 == 0 ? WHITE : BLACK);
        for (float shift = 0; shift < 1; shift += 0.23f) {
            Sketch sketch = new Sketch().page(chequer, Blend.NORMAL).box(shift - 1, -1, size, size);
            Pixels picture = sketch.draw(backend, Sketch.camera(6, 6), Look.DEFAULT);
            for (int x = 0; x < 6; x++) {
                assertNear(picture.get(x, 3), 0x808080ffL);
            }
        }
    }

    @Test
    void aReducedRegionTakesNothingFromItsNeighbours() {
        Pixels page = Sketch.painted(128, 64, (x, y) -> x > 12 && x <= 76 ? 0xff0000ff : 0x00ff00ff);
        Sketch sketch = new Sketch().page(page, Blend.NORMAL).region(Region.whole("red", 0, 13, 0, 64, 64), 4);
        assertThat(sketch.draw(backend, Sketch.camera(4, 4), Look.DEFAULT).rgba())
                .isEqualTo(Sketch.painted(4, 4, (x, y) -> 0xff0000ff).rgba());
    }

    @Test
    void aPageThatAsksForNearestKeepsHardPixelsWhenEnlarged() {
        Page.Sampling nearest = new Page.Sampling(Page.Filter.NEAREST, Page.Filter.NEAREST, false, false);
        Sketch sketch = new Sketch()
                .page(Sketch.painted(2, 1, (x, y) -> x == 0 ? WHITE : BLACK), Blend.NORMAL, nearest)
                .box(0, 0, 16, 8);
        assertThat(sketch.draw(backend, Sketch.camera(16, 8), Look.DEFAULT).rgba())
                .isEqualTo(
                        Sketch.painted(16, 8, (x, y) -> x < 8 ? WHITE : BLACK).rgba());
    }

    @Test
    void aPictureWiderThanAnyFramebufferIsTiledWithoutSeams() {
        Pixels page = Sketch.painted(2, 1, (x, y) -> x == 0 ? BLACK : WHITE);
        Sketch sketch = new Sketch().page(page, Blend.NORMAL).box(0, 0, 20_000, 2);
        Pixels picture = sketch.draw(backend, Sketch.camera(20_000, 2), Look.DEFAULT);
        for (int x = 0; x < 20_000; x += 32) {
            long grey = Math.round(255 * Math.max(0, Math.min(1, (x + 0.5 - 5000) / 10_000)));
            assertNear(picture.get(x, 1), grey * 0x01010100L | 0xff);
        }
    }

    @Test
    void wildCoordinatesLeaveTheRestOfThePictureAlone() {
        Sketch sketch = new Sketch().page(WHITE, Blend.NORMAL);
        sketch.box(Float.NaN, 0, 4, 4).box(0, 0, Float.POSITIVE_INFINITY, 4).box(1e30f, 0, 1e30f, 4);
        sketch.box(2, 2, 0, 0).box(-1e5f, -1e5f, 2e5f, 1e5f + 1);
        assertThat(sketch.draw(backend, Sketch.camera(4, 4), Sketch.EXACT).rgba())
                .isEqualTo(Sketch.painted(4, 4, (x, y) -> y == 3 ? WHITE : 0).rgba());
    }

    @Test
    void anEmptyListGivesTheBackground() {
        assertThat(centre(new Sketch(), 0x102030ff)).isEqualTo(0x102030ff);
    }

    @Test
    void anAbsurdSizeIsRefusedBeforeMemoryIsTaken() {
        // Opened outside the assertion, which would catch the skip of a machine without OpenGL.
        try (Renderer renderer = Sketch.renderer(backend);
                Stage stage = renderer.stage(new Sketch().textures())) {
            assertThatThrownBy(() -> stage.draw(new DrawList(), Sketch.camera(30_000, 30_000), Look.DEFAULT))
                    .isInstanceOf(AssetException.class)
                    .hasMessageContaining("limit-exceeded");
        }
    }
}
