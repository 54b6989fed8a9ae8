package dev.kiln.renderer.movie;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kiln.diagnostic.Location;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.Source;
import dev.kiln.renderer.PictureComparison;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.junit.jupiter.api.Test;

/** The files are read back by the JDK's GIF and PNG decoders and by TwelveMonkeys' WebP decoder. */
class MovieWriterTest {
    private interface Format {
        MovieWriter open(Movie movie, OutputStream out) throws IOException;
    }

    private static Pixels painted(int side, IntBinaryOperator colorAt) {
        Pixels pixels = new Pixels(side, side, AlphaMode.STRAIGHT);
        for (int i = 0; i < side * side; i++) {
            pixels.set(i % side, i / side, colorAt.applyAsInt(i % side, i / side));
        }
        return pixels;
    }

    /** A square that moves over transparency, and whose red rises by one step a frame. */
    private static List<Pixels> movingSquare(int alpha) {
        return IntStream.range(0, 6)
                .mapToObj(n -> painted(24, (x, y) -> x / 4 == n && y > 7 ? 100 + n << 24 | y << 16 | alpha : 0))
                .toList();
    }

    private static byte[] write(Format format, List<Pixels> frames, double fps) throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        int side = frames.get(0).width();
        try (MovieWriter writer = format.open(new Movie(side, side, frames.size(), fps, true), file)) {
            for (int frame = 0; frame < frames.size(); frame++) {
                writer.append(writer.encode(frame, frames.get(frame)));
            }
            writer.finish();
        }
        return file.toByteArray();
    }

    private static ImageReader reader(String format, byte[] file) {
        List<ImageReader> readers = new ArrayList<>();
        ImageIO.getImageReadersByFormatName(format).forEachRemaining(readers::add);
        readers.get(0).setInput(new MemoryCacheImageInputStream(new ByteArrayInputStream(file)));
        return readers.get(0);
    }

    private static PictureComparison compare(Pixels expected, BufferedImage image) {
        return PictureComparison.of(
                expected, painted(image.getWidth(), (x, y) -> Integer.rotateLeft(image.getRGB(x, y), 8)));
    }

    /** The data of each chunk with this tag, and all that follows it. */
    private static List<ByteBuffer> chunks(byte[] file, String tag) {
        return Pattern.compile(tag)
                .matcher(new String(file, StandardCharsets.ISO_8859_1))
                .results()
                .map(found -> ByteBuffer.wrap(file).position(found.end()).slice())
                .toList();
    }

    @Test
    void gifKeepsSmallColourChangesClearsEachFrameAndSpreadsItsDelays() throws IOException {
        List<Pixels> frames = movingSquare(255);
        ImageReader gif = reader("gif", write(MovieWriter::gif, frames, 30));
        List<String> delays = new ArrayList<>();
        for (int frame = 0; frame < gif.getNumImages(true); frame++) {
            assertThat(compare(frames.get(frame), gif.read(frame)).worstError()).isZero();
            IIOMetadataNode tree =
                    (IIOMetadataNode) gif.getImageMetadata(frame).getAsTree("javax_imageio_gif_image_1.0");
            IIOMetadataNode control = (IIOMetadataNode)
                    tree.getElementsByTagName("GraphicControlExtension").item(0);
            assertThat(control.getAttribute("disposalMethod")).isEqualTo("restoreToBackgroundColor");
            delays.add(control.getAttribute("delayTime"));
        }
        assertThat(delays).containsExactly("3", "4", "3", "3", "4", "3");
    }

    @Test
    void gifIsExactAtEveryLengthOfItsCodeTable() throws IOException {
        Random random = new Random(1);
        for (int side = 1; side < 100; side++) {
            Pixels noise = painted(side, (x, y) -> random.nextInt(255) * 0x01030500 | 0xff);
            BufferedImage read =
                    reader("gif", write(MovieWriter::gif, List.of(noise), 10)).read(0);
            assertThat(compare(noise, read).worstError()).as("side %d", side).isZero();
        }
    }

    @Test
    void gifIsExactWhereLongClearRunsMeetNoise() throws IOException {
        Random random = new Random(2);
        for (int period : new int[] {3, 50, 700, 9000}) {
            Pixels picture = painted(
                    300,
                    (x, y) -> (300 * y + x) % period < period * 0.8 + random.nextInt(3) - 1
                            ? 0
                            : random.nextInt(255) * 0x01030500 | 0xff);
            picture.set(0, 0, 0xff);
            picture.set(0, 299, 0xff);
            picture.set(299, 0, 0xff);
            BufferedImage read =
                    reader("gif", write(MovieWriter::gif, List.of(picture), 10)).read(0);
            assertThat(compare(picture, read).worstError())
                    .as("period %d", period)
                    .isZero();
        }
    }

    @Test
    void gifStaysCloseOnThousandsOfColoursAndExactOnAFlatArea() throws IOException {
        Pixels picture = painted(128, (x, y) -> y < 32 ? 0x315577ff : 2 * x << 24 | y << 16 | 0x77ff);
        BufferedImage read =
                reader("gif", write(MovieWriter::gif, List.of(picture), 10)).read(0);
        assertThat(compare(picture, read).meanError()).isLessThan(1.5);
        assertThat(read.getRGB(5, 5)).isEqualTo(0xff315577);
    }

    @Test
    void gifTakesAClearFrame() throws IOException {
        Pixels clear = painted(3, (x, y) -> 0);
        assertThat(reader("gif", write(MovieWriter::gif, List.of(clear), 10))
                                .read(0)
                                .getRGB(1, 1)
                        >>> 24)
                .isZero();
    }

    @Test
    void webpIsLosslessAndSpreadsItsDelays() throws IOException {
        List<Pixels> frames = movingSquare(200);
        byte[] file = write((movie, out) -> MovieWriter.webp(movie, 100, out), frames, 30);
        // libwebp decodes the first frame, so the frames are taken off the front one by one.
        int headers = 44;
        byte[] rest = file;
        for (Pixels frame : frames) {
            assertThat(PictureComparison.of(frame, Images.decode(new Source(Path.of("a.webp"), rest)))
                            .worstError())
                    .isZero();
            int next = headers
                    + 8
                    + ByteBuffer.wrap(rest).order(ByteOrder.LITTLE_ENDIAN).getInt(headers + 4);
            rest = ByteBuffer.allocate(rest.length - next + headers)
                    .put(rest, 0, headers)
                    .put(rest, next, rest.length - next)
                    .array();
        }
        assertThat(rest).hasSize(headers);
        assertThat(chunks(file, "ANMF").stream()
                        .map(it -> it.order(ByteOrder.LITTLE_ENDIAN).getInt(16) & 0xffffff))
                .containsExactly(33, 34, 33, 33, 34, 33);
        assertThat(ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN).getInt(4))
                .isEqualTo(file.length - 8);
    }

    @Test
    void lossyWebpFramesKeepTheirAlpha() throws IOException {
        byte[] file = write((movie, out) -> MovieWriter.webp(movie, 80, out), movingSquare(200), 30);
        assertThat(chunks(file, "ALPH")).hasSize(6);
        assertThat(chunks(file, "VP8 ")).hasSize(6);
    }

    @Test
    void apngHoldsWholeFramesInSequenceWithAnExactDelay() throws IOException {
        List<Pixels> frames = movingSquare(200);
        byte[] file = write(MovieWriter::apng, frames, 29.97);
        assertThat(compare(frames.get(0), reader("png", file).read(0)).worstError())
                .isZero();
        assertThat(chunks(file, "acTL").get(0).getInt()).isEqualTo(6);
        assertThat(chunks(file, "fcTL").stream().map(it -> it.getInt(0))).containsExactly(0, 1, 3, 5, 7, 9);
        assertThat(chunks(file, "fcTL")).allMatch(it -> it.getShort(20) == 100 && it.getShort(22) == 2997);
        List<ByteBuffer> later = chunks(file, "fdAT");
        assertThat(later.stream().map(it -> it.getInt(0))).containsExactly(2, 4, 6, 8, 10);
        for (int frame = 1; frame < 6; frame++) {
            byte[] data = QuickPng.imageData(frames.get(frame));
            assertThat(later.get(frame - 1).slice(4, data.length)).isEqualTo(ByteBuffer.wrap(data));
        }
    }

    @Test
    void aContactSheetPutsEachFrameAboveItsOwnTime() {
        ContactSheet sheet = new ContactSheet(3, 40, 40, Location.of(Path.of("hero.json")));
        for (int frame = 0; frame < 3; frame++) {
            int color = frame << 8 | 0xff;
            sheet.put(frame, painted(40, (x, y) -> color), frame == 1 ? 0.25 : 0);
        }
        Pixels picture = sheet.picture();
        assertThat(List.of(picture.width(), picture.height())).containsExactly(80, 102);
        assertThat(List.of(picture.get(0, 0), picture.get(79, 39), picture.get(0, 51), picture.get(79, 101)))
                .containsExactly(0xff, 0x1ff, 0x2ff, 0);
        byte[] firstLabel = picture.crop(0, 40, 40, 11).rgba();
        assertThat(firstLabel).isEqualTo(picture.crop(0, 91, 40, 11).rgba());
        assertThat(firstLabel).isNotEqualTo(picture.crop(40, 40, 40, 11).rgba());
    }
}
