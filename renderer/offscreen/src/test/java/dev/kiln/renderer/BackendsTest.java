package dev.kiln.renderer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.image.Pixels;
import dev.kiln.io.Limit;
import dev.kiln.renderer.gl.GlDevice;
import dev.kiln.renderer.scene.Device;
import dev.kiln.rig.Blend;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BackendsTest {
    @ParameterizedTest
    @EnumSource
    void openGlAndSoftwareAgreeOnAPileOfTintedShapes(Quality quality) {
        Random random = new Random(7);
        Pixels page =
                Sketch.painted(61, 47, (x, y) -> x * 4 << 24 | y * 5 << 16 | (x ^ y) * 4 << 8 | 255 - 2 * (x + y));
        Sketch sketch = new Sketch();
        for (int shape = 0; shape < 24; shape++) {
            float x = 100 * random.nextFloat();
            float y = 100 * random.nextFloat();
            float across = 80 * random.nextFloat() - 40;
            float up = 80 * random.nextFloat() - 40;
            sketch.page(page, Blend.values()[shape % 4])
                    .tint(random.nextFloat(), 1, random.nextFloat(), random.nextFloat(), 0, random.nextFloat(), 0)
                    .quad(x, y, x - up, y + across, x - up + across, y + across + up, x + across, y + up);
        }
        Look look = new Look(quality, Look.TRANSPARENT);
        Pixels software = sketch.draw(Backend.SOFTWARE, Sketch.camera(100, 100), look);
        PictureComparison comparison =
                PictureComparison.of(software, sketch.draw(Backend.GL, Sketch.camera(100, 100), look));
        assertThat(comparison.matches()).as("%s", comparison).isTrue();
        assertThat(software.rgba()).isNotEqualTo(new byte[4 * 100 * 100]);
    }

    @Test
    void afterADeviceErrorAutoGoesOnInSoftwareAndOpenGlFails() {
        Sketch.renderer(Backend.GL).close();
        Device real = GlDevice.shared().join();
        assumeTrue(real.maxTextureSide() < Limit.IMAGE_SIDE.most());
        // Overstating the limit lets through a page on which the real driver fails.
        Device overstated = (Device) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Device.class}, (proxy, method, arguments) -> {
                    try {
                        return method.getName().equals("maxTextureSide")
                                ? Integer.MAX_VALUE
                                : method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                });
        Sketch sketch = new Sketch()
                .page(Sketch.painted(real.maxTextureSide() + 1, 1, (x, y) -> 0x336699ff), Blend.NORMAL)
                .box(0, 0, 4, 4);

        try (Renderer auto = new Renderer(Backend.AUTO, CompletableFuture.completedFuture(overstated));
                Stage stage = auto.stage(sketch.textures())) {
            assertThat(stage.draw(sketch.list, Sketch.camera(4, 4), Sketch.EXACT)
                            .get(1, 1))
                    .isEqualTo(0x336699ff);
            assertThat(auto.openGlProblem()).contains("the device failed with error 0x501");
            assertThat(auto.description()).contains("software");
        }
        try (Renderer gl = new Renderer(Backend.GL, CompletableFuture.completedFuture(overstated));
                Stage stage = gl.stage(sketch.textures())) {
            assertThatThrownBy(() -> stage.draw(sketch.list, Sketch.camera(4, 4), Sketch.EXACT))
                    .isInstanceOf(OpenGlUnavailableException.class);
        }
    }

    @Test
    void aPagePastTheDevicesLimitIsRefusedByOpenGlAndDrawnByAuto() {
        int side;
        try (Renderer renderer = Sketch.renderer(Backend.GL)) {
            side = renderer.maxPageSide() + 1;
        }
        assumeTrue(side <= Limit.IMAGE_SIDE.most());
        Sketch sketch = new Sketch()
                .page(Sketch.painted(side, 1, (x, y) -> 0x336699ff), Blend.NORMAL)
                .box(0, 0, 4, 4);
        assertThatThrownBy(() -> sketch.draw(Backend.GL, Sketch.camera(4, 4), Sketch.EXACT))
                .hasMessageContaining("a page is " + side + " pixels long");
        assertThat(sketch.draw(Backend.AUTO, Sketch.camera(4, 4), Sketch.EXACT).get(1, 1))
                .isEqualTo(0x336699ff);
    }
}
