package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Ktx2Test {
    private static Source read(String name) {
        return new Inputs().read(Fixtures.path("ktx2/" + name));
    }

    @Test
    void decodesAsBasisuDoes() {
        Pixels expected = Images.decode(read("opaque-decoded.png")).crop(0, 0, 46, 38);
        assertThat(Images.decode(read("opaque.ktx2")).rgba()).isEqualTo(expected.rgba());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 128, 255})
    void etc1sDecodesAsLibktxDoes(int quality) {
        Pixels page = Images.decode(new Inputs().read(Fixtures.path("demo/cinder.png")));
        Pixels wide = new Pixels(400, 100, AlphaMode.STRAIGHT);
        wide.paste(page, 0, 0, 150, 100, 0, 0);
        byte[] file = Ktx2.etc1s(List.of(wide), quality, Effort.NORMAL);
        assertThat(Images.decode(new Source(Path.of("p"), file)).rgba())
                .isEqualTo(
                        Ktx2.decode(file, new ImageSize(400, 100)).orElseThrow().rgba());
    }

    @ParameterizedTest
    @CsvSource({"etc1s.ktx2, 20", "uastc.ktx2, 10"})
    void aTranslucentFileOfBasisuComesNearItsSource(String name, double mostMeanError) {
        byte[] wanted = Images.decode(read("source.png"))
                .converted(AlphaMode.PREMULTIPLIED)
                .rgba();
        byte[] found =
                Images.decode(read(name)).converted(AlphaMode.PREMULTIPLIED).rgba();
        assertThat(IntStream.range(0, wanted.length)
                        .map(at -> Math.abs((wanted[at] & 0xff) - (found[at] & 0xff)))
                        .average()
                        .orElseThrow())
                .isLessThan(mostMeanError);
    }

    /** 46 x 38 pixels are 12 x 10 blocks, and their mipmaps 30, 9, 2, 1 and 1 more. */
    @ParameterizedTest
    @CsvSource({"opaque.ktx2, 960", "uastc.ktx2, 1920", "etc1s.ktx2, 2608"})
    void gpuMemoryIsCountedInBlocks(String name, long bytes) {
        assertThat(ImageSource.onDisk(read(name).file(), new Inputs()).compressedGpuBytes())
                .hasValue(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"etc1s.ktx2", "uastc.ktx2"})
    void everyTruncationIsRefused(String name) {
        Source whole = read(name);
        for (int length = 0; length < whole.bytes().length; length++) {
            Source cut = new Source(whole.file(), Arrays.copyOf(whole.bytes(), length));
            assertThatThrownBy(() -> Images.decode(cut)).isInstanceOf(AssetException.class);
        }
    }

    /** UASTC is decoded natively, where a check that is missing would end the JVM. */
    @ParameterizedTest
    @ValueSource(strings = {"etc1s.ktx2", "uastc.ktx2", "opaque.ktx2"})
    void aDamagedFileDecodesOrIsRefused(String name) {
        Source whole = read(name);
        Random random = new Random(1);
        int refused = 0;
        int tries = 3000;
        for (int i = 0; i < tries; i++) {
            byte[] bytes = whole.bytes().clone();
            for (int changes = 1 + i % 3; changes > 0; changes--) {
                bytes[random.nextInt(i % 2 == 0 ? 400 : bytes.length)] ^= (byte) (1 << random.nextInt(8));
            }
            try {
                Images.decode(new Source(whole.file(), bytes));
            } catch (AssetException e) {
                refused++;
            }
        }
        assertThat(refused).isBetween(tries / 10, tries - 1);
    }
}
