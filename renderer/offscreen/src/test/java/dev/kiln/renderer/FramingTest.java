package dev.kiln.renderer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.Pixels;
import dev.kiln.rig.Blend;
import org.junit.jupiter.api.Test;

class FramingTest {
    private static final Pixels DOT = Sketch.painted(100, 100, (x, y) -> x / 10 == 2 && y / 10 == 1 ? -1 : 0xffffff00);

    @Test
    void clearMarginsAndFadedDrawsAreNotVisible() {
        Sketch sketch = new Sketch().page(DOT, Blend.NORMAL).box(0, 0, 200, 200);
        sketch.tint(1, 1, 1, 0, 0, 0, 0).box(500, 500, 100, 100);
        assertThat(sketch.visibleBounds()).isEqualTo(new Bounds(39, 159, 61, 181));
        assertThat(Bounds.of(sketch.list)).isEqualTo(new Bounds(0, 0, 600, 600));
    }

    @Test
    void aTurnedPictureIsFollowed() {
        Sketch sketch = new Sketch().page(DOT, Blend.NORMAL).quad(0, 0, -100, 0, -100, 100, 0, 100);
        assertThat(sketch.visibleBounds()).isEqualTo(new Bounds(-90.5, 19.5, -79.5, 30.5));
    }

    @Test
    void blackAddsNoLight() {
        Sketch sketch = new Sketch().page(0x000000ff, Blend.ADDITIVE).box(0, 0, 10, 10);
        assertThat(sketch.visibleBounds().isEmpty()).isTrue();
    }

    @Test
    void aFittedCameraCentresTheBoundsInsideItsMargin() {
        Camera camera = Camera.fitting(new Bounds(10, 0, 30, 90), 200, 100, 5);
        assertThat(camera).isEqualTo(new Camera(-80, -5, 200, 100, 200, 100));
        assertThat(camera.pixelX(20)).isEqualTo(100);
        assertThat(camera.pixelY(90)).isEqualTo(5);
    }

    @Test
    void nothingToFitGivesAUnitAPixel() {
        assertThat(Camera.fitting(Bounds.EMPTY, 8, 4, 1)).isEqualTo(new Camera(-4, -2, 8, 4, 8, 4));
    }
}
