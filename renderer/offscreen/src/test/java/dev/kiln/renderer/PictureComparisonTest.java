package dev.kiln.renderer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.Pixels;
import org.junit.jupiter.api.Test;

class PictureComparisonTest {
    private static final Pixels GREY = Sketch.painted(10, 10, (x, y) -> 0x808080ff);
    private static final Pixels SPOTTED = Sketch.painted(10, 10, (x, y) -> x == 3 && y == 7 ? 0x80bc80ff : 0x808080ff);

    @Test
    void findsTheWorstPixel() {
        PictureComparison comparison = PictureComparison.of(GREY, SPOTTED);
        assertThat(comparison).isEqualTo(new PictureComparison(0.2, 0.01, 60, 3, 7));
        assertThat(comparison.matches()).isFalse();
        assertThat(PictureComparison.of(GREY, GREY).matches()).isTrue();
    }

    @Test
    void colourUnderAlphaZeroDoesNotCountButAlphaDoes() {
        Pixels clear = Sketch.painted(2, 2, (x, y) -> 0);
        assertThat(PictureComparison.of(clear, Sketch.painted(2, 2, (x, y) -> 0xff00ff00))
                        .worstError())
                .isZero();
        assertThat(PictureComparison.of(clear, Sketch.painted(2, 2, (x, y) -> 0xff))
                        .meanError())
                .isEqualTo(255);
    }

    @Test
    void theDifferencePictureMarksThePlaceInRed() {
        Pixels difference = PictureComparison.difference(GREY, SPOTTED);
        assertThat(difference.get(3, 7)).isEqualTo(0xe00000ff);
        assertThat(difference.get(0, 0)).isEqualTo(0xe0e0e0ff);
    }
}
