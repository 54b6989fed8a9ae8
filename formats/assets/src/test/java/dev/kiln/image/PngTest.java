package dev.kiln.image;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.io.Source;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.awt.image.DataBuffer;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class PngTest {
    private static final Path FILE = Path.of("a.png");

    /** Bands of noise, flat colour and gradient, so that several filters are chosen. */
    private static Pixels varied(int width, int height) {
        Random random = new Random(1);
        Pixels pixels = new Pixels(width, height, AlphaMode.STRAIGHT);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int[] kinds = {random.nextInt(), x / 9 * 0x1b3d5f77, x * y / 8 * 0x01010100 | 0xff};
                pixels.set(x, y, kinds[y / 128 % 3]);
            }
        }
        return pixels;
    }

    @ParameterizedTest
    @EnumSource(Effort.class)
    void theJdkAndKilnBothReadBackWhatIsWritten(Effort effort) throws IOException {
        Pixels pixels = varied(61, 400);
        byte[] file = Png.encode(pixels, effort);
        BufferedImage theirs = ImageIO.read(new ByteArrayInputStream(file));
        assertThat((byte[]) theirs.getRaster().getDataElements(0, 0, 61, 400, null))
                .isEqualTo(pixels.rgba());
        assertThat(Images.decode(new Source(FILE, file)).rgba()).isEqualTo(pixels.rgba());
    }

    /** Close levels tie Paeth's distances, and the extremes would carry from one channel into the next. */
    @ParameterizedTest
    @ValueSource(ints = {PngFilter.NONE, PngFilter.SUB, PngFilter.UP, PngFilter.AVERAGE, PngFilter.PAETH})
    void eachFilterIsUndoneAsTheJdkUndoesIt(int filter) throws IOException {
        byte[] levels = {0, 0, 1, 2, 3, 4, 6, 85, 127, -128, -86, -4, -3, -2, -1, -1};
        Random random = new Random(filter);
        Pixels pixels = new Pixels(200, 200, AlphaMode.STRAIGHT);
        for (int i = 0; i < pixels.rgba().length; i++) {
            pixels.rgba()[i] = levels[random.nextInt(i < 20_000 ? 3 : levels.length)];
        }
        byte[] rows = new byte[200 * 801];
        int[] above = new int[200];
        for (int y = 0; y < 200; y++) {
            int[] row = new int[200];
            pixels.abgr().get(200 * y, row);
            PngFilter.apply(filter, row, above, above);
            rows[801 * y] = (byte) filter;
            Pixels.asInts(rows, 801 * y + 1).put(above);
            above = row;
        }
        byte[] file = Png.file(pixels, Zlib.deflate(rows, rows.length, 1));
        assertThat(StoredSamples.of(ImageIO.read(new ByteArrayInputStream(file)))
                        .rgba())
                .isEqualTo(pixels.rgba());
        assertThat(Images.decode(new Source(FILE, file)).rgba()).isEqualTo(pixels.rgba());
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 300", "3, 129", "200, 2", "61, 400"})
    void aCanvasGivesTheBytesOfAPage(int width, int height) {
        Pixels page = varied(width, height);
        PngCanvas canvas = new PngCanvas(width, height, AlphaMode.STRAIGHT);
        canvas.pixels().paste(page, 0, 0, width, height, 0, 0);

        assertThat(canvas.encode(Effort.NORMAL)).isEqualTo(Png.page(page, Effort.NORMAL));
    }

    @Test
    void dataThatCompressesWorseThanItsSlicesIsStillWhole() {
        byte[] data = new byte[1 << 21];
        new Random(1).nextBytes(data);
        for (int slice = 0; slice < data.length; slice += data.length / 16) {
            Arrays.fill(data, slice, slice + 9000, (byte) 0);
        }
        byte[] stream = Zlib.deflate(data, data.length, 2);
        byte[] back = new byte[data.length];

        assertThat(Zlib.inflate(stream, 0, stream.length, back, back.length)).isTrue();
        assertThat(back).isEqualTo(data);
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 9, 7", "2, 1, 4, 3", "8, 6, 1, 1", "0, 3, 9, 1", "3, 3, 0, 0"})
    void theMarginsOfAPaletteImageAreLeftOut(int left, int top, int width, int height) throws IOException {
        IndexColorModel palette = new IndexColorModel(
                8, 3, new int[] {0xff102030, 0x004c7047, 0x80405060}, 0, true, -1, DataBuffer.TYPE_BYTE);
        BufferedImage image = new BufferedImage(9, 7, BufferedImage.TYPE_BYTE_INDEXED, palette);
        for (int at = 0; at < 63; at++) {
            boolean inside = new Rectangle(left, top, width, height).contains(at % 9, at / 9);
            image.getRaster().setSample(at % 9, at / 9, 0, inside ? 2 * (at % 2) : 1);
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.write(image, "png", file);
        Source source = new Source(FILE, file.toByteArray());

        CroppedPixels visible = Images.decodeVisible(source);
        assertThat(visible.part().rgba()).hasSize(4 * Math.max(1, width * height));
        assertThat(visible.uncropped().premultipliedAbgr())
                .isEqualTo(Images.decode(source).premultipliedAbgr());
    }

    @Test
    void theJdkFallbackWritesAStreamThatInflates() {
        byte[] data = varied(64, 300).rgba();
        byte[] stream = Zlib.deflateWithJdk(data, data.length, 12);
        byte[] back = new byte[data.length];
        assertThat(Zlib.inflate(stream, 0, stream.length, back, back.length)).isTrue();
        assertThat(back).isEqualTo(data);
    }

    @Test
    void storedValuesAreKeptInEveryColourType() throws IOException {
        assertThat(first(png(1, 8, PngHeader.GREY, Map.of(), 0, 128))).isEqualTo(0x808080ff);
        assertThat(first(png(1, 2, PngHeader.GREY, Map.of(), 0, 0b0100_0000))).isEqualTo(0x555555ff);
        assertThat(first(png(1, 16, PngHeader.GREY_ALPHA, Map.of(), 0, 128, 255, 64, 255)))
                .isEqualTo(0x80808040);
        Map<String, byte[]> palette = new TreeMap<>(Map.of("PLTE", bytes(0, 0, 0, 1, 2, 3), "tRNS", bytes(255, 9)));
        assertThat(first(png(1, 1, PngHeader.INDEXED, palette, 0, 0x80))).isEqualTo(0x01020309);
        Map<String, byte[]> key = Map.of("tRNS", bytes(0, 1, 0, 2, 0, 3));
        Pixels keyed = Images.decode(png(2, 8, PngHeader.RGB, key, 0, 1, 2, 3, 1, 2, 4));
        assertThat(List.of(keyed.get(0, 0), keyed.get(1, 0))).containsExactly(0x01020300, 0x010204ff);
    }

    @Test
    void everyCutAndEveryDamagedByteIsRefused() {
        byte[] file = Png.encode(varied(5, 4), Effort.FAST);
        for (int length = 0; length < file.length; length++) {
            Source cut = new Source(FILE, Arrays.copyOf(file, length));
            assertThatThrownBy(() -> Images.decode(cut)).isInstanceOf(AssetException.class);
        }
        // The closing chunk's own checksum guards nothing.
        for (int at = 0; at < file.length - 4; at++) {
            byte[] damaged = file.clone();
            damaged[at] ^= 0x10;
            assertThatThrownBy(() -> Images.decode(new Source(FILE, damaged))).isInstanceOf(AssetException.class);
        }
    }

    @Test
    void aHeaderThatPromisesTooMuchIsRefused() throws IOException {
        Source wide = png(40_000, 8, PngHeader.RGBA, Map.of(), 0);
        assertThat(Images.size(wide)).isEqualTo(new ImageSize(40_000, 1));
        assertThatThrownBy(() -> Images.decode(wide)).hasMessageContaining("limit-exceeded");
        Source hollow = png(30_000, 8, PngHeader.RGBA, Map.of(), 0);
        assertThatThrownBy(() -> Images.decode(hollow)).hasMessageContaining("does not decompress");
    }

    private static int first(Source png) {
        return Images.decode(png).get(0, 0);
    }

    /** A PNG of one row, which starts with its filter byte. */
    private static Source png(int width, int depth, int colorType, Map<String, byte[]> chunks, int... row)
            throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(Png.SIGNATURE.getBytes(StandardCharsets.ISO_8859_1));
        file.write(Png.chunk(
                "IHDR",
                ByteBuffer.allocate(13)
                        .putInt(width)
                        .putInt(1)
                        .put(bytes(depth, colorType))
                        .array()));
        chunks.forEach((type, data) -> file.writeBytes(Png.chunk(type, data)));
        file.write(Png.chunk("IDAT", Zlib.deflateWithJdk(bytes(row), row.length, 1)));
        file.write(Png.chunk("IEND", bytes()));
        return new Source(FILE, file.toByteArray());
    }

    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }
}
