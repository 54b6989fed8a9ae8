package dev.kiln.pose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class AnglesTest {
    @Test
    void agreesWithTheJdkOverSeveralTurns() {
        for (double degrees = -1000; degrees < 1000; degrees += 0.37) {
            double radians = degrees * 3.1415927 / 180;
            assertThat(Angles.sin(degrees)).isCloseTo(Math.sin(radians), within(1e-10));
            assertThat(Angles.cos(degrees)).isCloseTo(Math.cos(radians), within(1e-10));
            double x = 3 * Math.cos(radians);
            double y = 3 * Math.sin(radians);
            assertThat(Angles.of(x, y)).isCloseTo(Math.atan2(y, x) * 180 / 3.1415927, within(1e-8));
        }
    }

    @Test
    void foldTakesOneTurnAtMost() {
        assertThat(Angles.fold(600)).isEqualTo(240);
        assertThat(Angles.wrap(600)).isEqualTo(-120);
        assertThat(Angles.wrap(180)).isEqualTo(-180);
    }
}
