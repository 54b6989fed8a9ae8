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
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fixtures are one 24 x 16 picture, red beside grey 128 above clear rows, saved by ImageMagick and cwebp. */
class OtherFormatsTest {
    private static Source fixture(String name) {
        return new Inputs().read(Fixtures.path("images/" + name));
    }

    @ParameterizedTest
    @ValueSource(strings = {"alpha.webp", "alpha.psd", "alpha.tga", "alpha.tiff", "deep.tiff", "alpha.bmp"})
    void losslessFormatsKeepColourAndAlpha(String name) {
        Pixels pixels = Images.decode(fixture(name));
        assertThat(Images.size(fixture(name))).isEqualTo(new ImageSize(24, 16));
        assertThat(pixels.get(2, 2)).isEqualTo(0xff0000ff);
        assertThat(pixels.get(20, 2)).isEqualTo(0x808080ff);
        assertThat(pixels.get(2, 14) & 0xff).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"grey.jpg", "color.jpg", "grey.tiff", "color.gif", "lossy.webp"})
    void greyStaysAsStored(String name) {
        int color = Images.decode(fixture(name)).get(21, 2);
        assertThat(List.of(color >>> 24, color >> 16 & 0xff, color >> 8 & 0xff))
                .allSatisfy(value -> assertThat(value).isBetween(126, 130));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"alpha.webp", "alpha.psd", "alpha.tga", "alpha.tiff", "alpha.bmp", "color.jpg", "color.gif"})
    void aCutFileIsAFault(String name) {
        Source whole = fixture(name);
        for (int percent : new int[] {5, 30, 60}) {
            Source cut = new Source(whole.file(), Arrays.copyOf(whole.bytes(), whole.bytes().length * percent / 100));
            assertThatThrownBy(() -> Images.decode(cut)).as("%d%%", percent).isInstanceOf(AssetException.class);
        }
    }

    @Test
    void contentDecidesWhatIsAnImage() {
        assertThat(Images.isImage(
                        new Source(Path.of("a.txt"), fixture("color.jpg").bytes())))
                .isTrue();
        Source text = Source.ofText(Path.of("a.png"), "BMX bikes are not bitmaps, whatever they start with");
        assertThat(Images.isImage(text)).isFalse();
        Source pointer = Source.ofText(Path.of("a.png"), "version https://git-lfs.github.com/spec/v1");
        assertThatThrownBy(() -> Images.decode(pointer)).hasMessageContaining("git lfs pull");
    }
}
