package dev.kiln.renderer.movie;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.InflaterInputStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** The JDK's decoder reads the files back, and its inflater checks each stream's end and checksum. */
class QuickPngTest {
    private static void assertReadsBack(Pixels picture) throws IOException {
        byte[] rows = new InflaterInputStream(new ByteArrayInputStream(QuickPng.imageData(picture))).readAllBytes();
        assertThat(rows).hasSize(picture.height() * (1 + 4 * picture.width()));
        BufferedImage read = ImageIO.read(new ByteArrayInputStream(QuickPng.encode(picture)));
        assertThat(read.getRaster().getDataElements(0, 0, picture.width(), picture.height(), null))
                .isEqualTo(picture.rgba());
    }

    @Test
    void runsOfEveryLengthReadBack() throws IOException {
        for (int width = 1; width < 140; width++) {
            Pixels picture = new Pixels(width, 3, AlphaMode.STRAIGHT);
            Arrays.fill(picture.rgba(), 4 * width, 12 * width, (byte) (37 * width));
            assertReadsBack(picture);
        }
    }

    @Test
    void noiseReadsBack() throws IOException {
        Pixels picture = new Pixels(301, 200, AlphaMode.STRAIGHT);
        new Random(3).nextBytes(picture.rgba());
        assertReadsBack(picture);
    }

    @Test
    void countsThatDoubleStillGiveACompleteCodeOfFifteenBits() {
        int[] lengths = HuffmanCode.forCounts(
                        IntStream.range(0, 30).map(n -> 1 << n).toArray())
                .lengths();
        assertThat(Arrays.stream(lengths).max()).hasValue(15);
        assertThat(Arrays.stream(lengths).map(length -> 1 << 15 - length).sum()).isEqualTo(1 << 15);
    }
}
