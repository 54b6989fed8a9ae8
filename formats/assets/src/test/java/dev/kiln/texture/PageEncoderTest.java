package dev.kiln.texture;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.atlas.Page;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.files.Inputs;
import dev.kiln.fixtures.Fixtures;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Bleed;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PageEncoderTest {
    private static final Pixels ART =
            Images.decode(new Inputs().read(Fixtures.path("demo/cinder.png"))).crop(0, 0, 160, 160);

    private static EncodedPage encode(Pixels pixels, TextureFormat format, Double floor) {
        Page page = new Page("p.png", pixels.width(), pixels.height(), pixels.alpha());
        return new PageEncoder(TextureSettings.of(format).withPsnr(floor), Effort.NORMAL, true)
                .encode(pixels, page, List.of(), Location.of(Path.of("p")));
    }

    private static Pixels roundTrip(Pixels pixels, TextureFormat format, Double floor) {
        return PageError.decode(encode(pixels, format, floor).bytes(), pixels.alpha());
    }

    /** The definition, written out apart from the code under test. */
    private static double psnr(Pixels source, Pixels result) {
        byte[] wanted = source.converted(AlphaMode.PREMULTIPLIED).rgba();
        byte[] found = result.converted(AlphaMode.PREMULTIPLIED).rgba();
        double sum = 0;
        int count = 0;
        for (int at = 0; at < wanted.length; at++) {
            if (wanted[at | 3] != 0) {
                sum += Math.pow((wanted[at] & 0xff) - (found[at] & 0xff), 2);
                count++;
            }
        }
        return 10 * Math.log10(255.0 * 255 * count / sum);
    }

    @ParameterizedTest
    @CsvSource({
        "PNG8, 28, STRAIGHT",
        "PNG8, 36, PREMULTIPLIED",
        "WEBP, 30, STRAIGHT",
        "WEBP, 30, PREMULTIPLIED",
        "AUTO, 35, STRAIGHT",
        "AUTO, 47, STRAIGHT",
        "AUTO, 47, PREMULTIPLIED"
    })
    void aFloorIsMetCloselyAndClearPixelsStayClear(TextureFormat format, double floor, AlphaMode alpha) {
        Pixels page = ART.converted(alpha);
        Pixels result = roundTrip(page, format, floor);
        assertThat(psnr(page, result)).isBetween(floor, floor + 6);
        int unseen = alpha == AlphaMode.STRAIGHT ? 0xff : -1;
        for (int y = 0; y < page.height(); y++) {
            for (int x = 0; x < page.width(); x++) {
                int wanted = page.get(x, y) & 0xff;
                if (wanted == 0 && (result.get(x, y) & unseen) != 0
                        || wanted == 255 && (result.get(x, y) & 0xff) != 255) {
                    throw new AssertionError("the alpha at " + x + ", " + y + " has changed");
                }
            }
        }
    }

    @Test
    void autoIsNoLargerThanItsChoicesAndShrinksWithTheFloor() {
        int auto = encode(ART, TextureFormat.AUTO, 35.0).bytes().length;
        assertThat(auto)
                .isLessThanOrEqualTo(encode(ART, TextureFormat.PNG8, 35.0).bytes().length)
                .isLessThanOrEqualTo(encode(ART, TextureFormat.WEBP, 35.0).bytes().length)
                .isLessThan(encode(ART, TextureFormat.AUTO, 42.0).bytes().length);
        assertThat(encode(ART, TextureFormat.AUTO, 100.0).summary()).endsWith("exact");
    }

    @ParameterizedTest
    @EnumSource(AlphaMode.class)
    void webpAloneKeepsEveryByteAndNotesItsAlpha(AlphaMode alpha) {
        byte[] file = encode(ART.converted(alpha), TextureFormat.WEBP, null).bytes();
        ImageSource image = ImageSource.within(Path.of("p.webp"), () -> file);
        assertThat(image.decode().rgba()).isEqualTo(ART.converted(alpha).rgba());
        assertThat(image.notedAlpha()).contains(alpha);
    }

    @ParameterizedTest
    @EnumSource(names = {"PNG8", "KTX2"})
    void aFloorOutOfReachIsAnError(TextureFormat format) {
        assertThatThrownBy(() -> encode(noise(32, 32), format, 45.0))
                .isInstanceOf(AssetException.class)
                .hasMessageContaining("reaches only");
    }

    @Test
    void ktx2TakesTheSmallCodecWhereItMeetsTheFloor() {
        Pixels page = ART.crop(32, 32, 64, 64);
        assertThat(encode(page, TextureFormat.KTX2, 22.0).summary()).contains("ETC1S");
        EncodedPage fine = encode(page, TextureFormat.KTX2, null);
        assertThat(fine.summary()).contains("UASTC");
        assertThat(psnr(page, PageError.decode(fine.bytes(), AlphaMode.STRAIGHT)))
                .isGreaterThan(33);
    }

    @Test
    void theJdkReadsAPalettePngAsKilnDoes() throws IOException {
        byte[] file = encode(ART, TextureFormat.PNG8, null).bytes();
        BufferedImage theirs = ImageIO.read(new ByteArrayInputStream(file));
        Pixels ours = PageError.decode(file, AlphaMode.STRAIGHT);
        assertThat(theirs.getType()).isEqualTo(BufferedImage.TYPE_BYTE_INDEXED);
        for (int y = 0; y < ART.height(); y++) {
            assertThat(Integer.rotateLeft(theirs.getRGB(y, y), 8)).isEqualTo(ours.get(y, y));
        }
    }

    @ParameterizedTest
    @EnumSource(TextureFormat.class)
    void aClearPageAndAFlatOneAreExact(TextureFormat format) {
        Pixels page = new Pixels(4, 4, AlphaMode.STRAIGHT);
        assertThat(roundTrip(page, format, 30.0).get(1, 1) & 0xff).isZero();
        Arrays.fill(page.rgba(), (byte) 255);
        assertThat(roundTrip(page, format, null).rgba()).isEqualTo(page.rgba());
    }

    /** Noise takes most of the palette. Undithered, the shadow would be off by up to half a band. */
    @ParameterizedTest
    @CsvSource({"PNG8,", "PNG8, 27", "AUTO, 27"})
    void aShadowBesideBusyArtDoesNotBand(TextureFormat format, Double floor) {
        Pixels page = new Pixels(400, 64, AlphaMode.STRAIGHT);
        page.paste(noise(400, 24), 0, 0, 400, 24, 0, 40);
        for (int y = 0; y < 32; y++) {
            for (int x = 0; x < 400; x++) {
                page.set(x, y, x / 2);
            }
        }
        Pixels result = roundTrip(page, format, floor);
        double before = meanAlpha(result, 0);
        for (int x = 4; x < 380; x += 4) {
            assertThat(meanAlpha(result, x) - before).as("the step at %d", x).isBetween(-1.0, 6.0);
            before = meanAlpha(result, x);
        }
    }

    @Test
    void aLowFloorDoesNotCostASmallDetailItsColour() {
        Pixels page = ART.crop(0, 0, 160, 160);
        for (int at = 0; at < 16; at++) {
            page.set(80 + at % 4, 80 + at / 4, 0xff00ffff);
        }
        assertThat(Colors.step(roundTrip(page, TextureFormat.PNG8, 20.0).get(81, 81), 0xff00ffff))
                .isLessThanOrEqualTo(44);
    }

    @Test
    void aPaletteKeepsTheBleedBesideHardEdges() {
        Pixels page = new Pixels(64, 64, AlphaMode.STRAIGHT);
        page.paste(noise(40, 16), 0, 0, 40, 16, 4, 40);
        for (int y = 4; y < 24; y++) {
            for (int x = 4; x < 24; x++) {
                page.set(x, y, 0xff0000ff);
                page.set(x + 32, y, 0x0000ffff);
            }
        }
        Bleed.spread(page);
        Pixels result = roundTrip(page, TextureFormat.PNG8, null);
        assertThat(Colors.step(result.get(3, 10), 0xff000000)).isLessThan(32);
        assertThat(Colors.step(result.get(56, 10), 0x0000ff00)).isLessThan(32);
    }

    private static double meanAlpha(Pixels picture, int left) {
        int sum = 0;
        for (int at = 0; at < 16; at++) {
            sum += picture.get(left + at % 4, 8 + at / 4) & 0xff;
        }
        return sum / 16.0;
    }

    private static Pixels noise(int width, int height) {
        Pixels pixels = new Pixels(width, height, AlphaMode.STRAIGHT);
        pixels.abgr()
                .put(new Random(1)
                        .ints(width * height)
                        .map(color -> color | Colors.OPAQUE)
                        .toArray());
        return pixels;
    }
}
