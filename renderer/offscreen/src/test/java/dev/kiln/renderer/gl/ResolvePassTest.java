package dev.kiln.renderer.gl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.fixtures.Corpus;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.renderer.Backend;
import dev.kiln.renderer.Renderer;
import dev.kiln.renderer.scene.DrawTint;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.renderer.scene.TextureLevel;
import dev.kiln.renderer.scene.Tile;
import dev.kiln.renderer.software.SoftwareDevice;
import dev.kiln.rig.Blend;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Takes the path of a GPU on any device. */
class ResolvePassTest {
    private static final int SAMPLES = 600;

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void theDeviceResolvesToTheSameBytesAsSoftware(int side) {
        try (Renderer renderer = Renderer.open(Backend.GL)) {
            assumeTrue(renderer.openGlProblem().isEmpty() || Corpus.inCi(), "this machine has no OpenGL");
            Pixels page = new Pixels(SAMPLES, SAMPLES, AlphaMode.PREMULTIPLIED);
            Random random = new Random(3);
            for (int at = 0; at < page.rgba().length; at++) {
                page.rgba()[at] = (byte) (random.nextInt(256) >> at / (4 * 70 * SAMPLES));
            }
            // One texel for each sample, so that only resolving can differ.
            float[] corners = {0, 0, 0, 0, 2 * SAMPLES, 0, 2 * SAMPLES, 0, 0, 2 * SAMPLES, 0, 2 * SAMPLES};
            Scene.Run run =
                    new Scene.Run(TextureLevel.of(page), true, Blend.NORMAL, new DrawTint(1, 1, 1, 1, 0, 0, 0), 0, 3);
            Scene scene = new Scene(corners, List.of(run), 0, side);
            List<Tile> tiles =
                    List.of(new Tile(0, 0, 100, 250), new Tile(100, 0, 500, 250), new Tile(0, 250, 600, 350));
            Pixels expected = new Pixels(SAMPLES / side, SAMPLES / side, AlphaMode.STRAIGHT);
            Pixels actual = new Pixels(SAMPLES / side, SAMPLES / side, AlphaMode.STRAIGHT);

            new SoftwareDevice().draw(scene, tiles, expected);
            GlDevice.shared().join().drawAndResolve(scene, tiles, actual);

            assertThat(expected.get(5, 5)).isNotZero();
            assertThat(Arrays.mismatch(actual.rgba(), expected.rgba())).isEqualTo(-1);
        }
    }
}
