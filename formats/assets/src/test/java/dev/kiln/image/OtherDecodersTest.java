package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each fixture beside what Pillow 9.4, ImageMagick 6.9 or dwebp decodes from it, upright and with no profile. Neither
 * of the first two reads every PSD with alpha rightly, so some of those stand beside the picture that was saved.
 */
class OtherDecodersTest {
    private static final Path FOLDER = Fixtures.path("images/decoded");

    private final Inputs inputs = new Inputs();

    static Stream<String> fixtures() {
        return new Inputs().list(FOLDER).stream().filter(Files::isRegularFile).map(FileNames::name);
    }

    @ParameterizedTest
    @MethodSource("fixtures")
    void agreesToOneLevel(String name) {
        ImageSource image = ImageSource.onDisk(FOLDER.resolve(name), inputs);
        Pixels expected = Images.decode(inputs.read(FOLDER.resolve("expected/" + name + ".png")));
        Pixels actual = image.decode();
        assertThat(new ImageSize(expected.width(), expected.height()))
                .isEqualTo(image.size())
                .isEqualTo(new ImageSize(actual.width(), actual.height()));
        byte[] ours = actual.converted(AlphaMode.PREMULTIPLIED).rgba();
        byte[] theirs = expected.converted(AlphaMode.PREMULTIPLIED).rgba();
        assertThat(IntStream.range(0, ours.length).map(i -> Math.abs((ours[i] & 0xff) - (theirs[i] & 0xff))))
                .allMatch(difference -> difference <= 1);
    }

    @Test
    void aPsdWithoutItsMergedPictureIsRefusedByItsCause() {
        assertThatThrownBy(() -> Images.decode(inputs.read(Fixtures.path("images/no-merged.psd"))))
                .isInstanceOf(AssetException.class)
                .hasMessageContaining("Maximize Compatibility");
    }

    @Test
    void aPngsNotesAreFoundBehindLongChunks(@TempDir Path folder) throws IOException {
        Pixels pixels = new Pixels(3, 1, AlphaMode.STRAIGHT);
        byte[] file = Png.file(
                pixels,
                Png.imageData(pixels, Effort.FAST),
                Png.chunk("prVt", new byte[10_000]),
                Png.chunk(
                        "eXIf", new byte[] {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, 6, 0, 0}),
                Png.alphaChunk(AlphaMode.PREMULTIPLIED));
        ImageSource image = ImageSource.onDisk(Files.write(folder.resolve("a.png"), file), inputs);
        assertThat(image.size()).isEqualTo(new ImageSize(1, 3));
        assertThat(image.notedAlpha()).contains(AlphaMode.PREMULTIPLIED);
    }

    @ParameterizedTest
    @Timeout(60)
    @ValueSource(
            strings = {
                "lossy-alpha.webp",
                "orientation-6.webp",
                "animated-lossless.webp",
                "rgb-8.psd",
                "matted.psd",
                "p-packed.tga",
                "orientation-6.jpg"
            })
    void damageGivesPixelsOrAFaultInThatFile(String name) {
        Source whole = inputs.read(FOLDER.resolve(name));
        Random random = new Random(1);
        int faults = 0;
        for (int at = 0; at < Math.min(300, whole.bytes().length); at++) {
            byte[] changed = whole.bytes().clone();
            changed[at] ^= (byte) (1 << random.nextInt(8));
            for (byte[] bytes : new byte[][] {changed, Arrays.copyOf(whole.bytes(), at)}) {
                try {
                    Source damaged = new Source(whole.file(), bytes);
                    Pixels pixels = Images.decode(damaged);
                    assertThat(Images.size(damaged)).isEqualTo(new ImageSize(pixels.width(), pixels.height()));
                } catch (AssetException e) {
                    assertThat(e).hasMessageContaining(name);
                    faults++;
                }
            }
        }
        assertThat(faults).isGreaterThan(100);
    }
}
