package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PngRgbaRowsTest {
    /** Close levels tie Paeth's distances, and the extremes would carry from one channel into the next. */
    private static final byte[] LEVELS = {0, 0, 1, 2, 3, 4, 6, 85, 127, -128, -86, -4, -3, -2, -1, -1};

    @ParameterizedTest
    @ValueSource(ints = {PngFilter.NONE, PngFilter.SUB, PngFilter.UP, PngFilter.AVERAGE, PngFilter.PAETH})
    void undoesWhatTheFilterDoesByteByByte(int filter) {
        Random random = new Random(filter);
        byte[] original = new byte[4 * 200 * 200];
        random.nextBytes(original);
        for (int i = 0; i < original.length / 2; i++) {
            original[i] = LEVELS[random.nextInt(i < original.length / 8 ? 3 : LEVELS.length)];
        }
        Pixels restored = new Pixels(200, 200, AlphaMode.STRAIGHT);
        PngRgbaRows rows = new PngRgbaRows(restored);

        byte[] above = new byte[4 * 200];
        byte[] filtered = new byte[above.length];
        for (int at = 0; at < original.length; at += above.length) {
            byte[] row = Arrays.copyOfRange(original, at, at + above.length);
            PngFilter.apply(filter, row, above, filtered);
            rows.add(filter, filtered, 0);
            above = row;
        }

        assertThat(restored.rgba()).isEqualTo(original);
    }
}
