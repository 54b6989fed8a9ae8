package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilteringTest {
    @Test
    void bleedingReachesEveryClearPixelWithTheNearestColour() {
        Pixels pixels = new Pixels(100, 40, AlphaMode.STRAIGHT);
        pixels.set(10, 20, 0xff000080);
        pixels.set(89, 20, 0x0000ffff);
        Bleed.spread(pixels);
        for (int y = 0; y < 40; y++) {
            for (int x = 0; x < 100; x++) {
                assertThat(pixels.get(x, y) >>> 8).isEqualTo(x < 50 ? 0xff0000 : 0x0000ff);
            }
        }
        assertThat(List.of(pixels.get(10, 20) & 0xff, pixels.get(11, 20) & 0xff))
                .containsExactly(0x80, 0);
    }

    @Test
    void bleedingLeavesPremultipliedPixelsAlone() {
        Pixels pixels = new Pixels(2, 1, AlphaMode.PREMULTIPLIED);
        pixels.set(0, 0, 0xff0000ff);
        Bleed.spread(pixels);
        assertThat(pixels.get(1, 0)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5, 40})
    void resizingNeverMixesInHiddenColour(int size) {
        Pixels pixels = new Pixels(16, 16, AlphaMode.STRAIGHT);
        for (int i = 0; i < 256; i++) {
            pixels.set(i % 16, i / 16, i % 16 < 8 ? 0xc80000ff : 0x00ff0000);
        }
        Pixels resized = Resampler.resize(pixels, size, size);
        double coverage = 0;
        for (int x = 0; x < size; x++) {
            int color = resized.get(x, size / 2);
            assertThat(color >>> 8).isEqualTo((color & 0xff) == 0 ? 0 : 0xc80000);
            coverage += (color & 0xff) / 255.0 / size;
        }
        assertThat(coverage).isBetween(0.48, 0.52);
    }
}
