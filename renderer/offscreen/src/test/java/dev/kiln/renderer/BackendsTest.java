package dev.kiln.renderer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kiln.image.Pixels;
import dev.kiln.io.Limit;
import dev.kiln.rig.Blend;
import java.util.Random;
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
