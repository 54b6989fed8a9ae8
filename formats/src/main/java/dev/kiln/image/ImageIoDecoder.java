package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Every format but PNG, through ImageIO and the TwelveMonkeys readers. No other class loads AWT. */
final class ImageIoDecoder {
    private interface Reading<T> {
        T from(ImageReader reader) throws IOException;
    }

    private ImageIoDecoder() {}

    static ImageSize size(Source source, ImageFormat format) {
        return read(source, new ByteArrayInputStream(source.bytes()), format, reader -> sizeOf(reader, source));
    }

    static Pixels decode(Source source, ImageFormat format) {
        InputStream bytes =
                format == ImageFormat.WEBP ? WebpFile.open(source) : new ByteArrayInputStream(source.bytes());
        return read(source, bytes, format, reader -> {
            ImageSize size = sizeOf(reader, source);
            Images.checkSize(size.width(), size.height(), source.location());
            // The JPEG reader only warns of missing data, and fills the rest of the picture with grey.
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((from, warning) -> warnings.add(warning));
            BufferedImage image = reader.read(0);
            if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature end).*"))) {
                throw new EOFException();
            }
            return toPixels(image);
        });
    }

    private static ImageSize sizeOf(ImageReader reader, Source source) throws IOException {
        ImageSize size = new ImageSize(reader.getWidth(0), reader.getHeight(0));
        if (size.width() <= 0 || size.height() <= 0) {
            throw Images.damaged(source.location(), "the image's size is given as " + size);
        }
        return size;
    }

    private static <T> T read(Source source, InputStream bytes, ImageFormat format, Reading<T> reading) {
        ImageReader reader = readerFor(format, source);
        try (ImageInputStream in = new MemoryCacheImageInputStream(bytes)) {
            reader.setInput(in);
            return reading.from(reader);
        } catch (AssetException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            // The readers meet damaged data with all manner of unchecked exceptions, whose words help nobody.
            String reason = e instanceof IOException && e.getMessage() != null ? " (" + e.getMessage() + ")" : "";
            throw Images.damaged(source.location(), "the " + format + " image cannot be decoded" + reason);
        } finally {
            reader.dispose();
        }
    }

    private static ImageReader readerFor(ImageFormat format, Source source) {
        List<ImageReader> readers = new ArrayList<>();
        ImageIO.getImageReadersByFormatName(format.name().toLowerCase(Locale.ROOT))
                .forEachRemaining(readers::add);
        return readers.stream()
                .max(Comparator.comparing(reader -> reader.getClass().getName().startsWith("com.twelvemonkeys.")))
                .orElseThrow(() -> new AssetException(
                        Rule.FORMAT_UNSUPPORTED,
                        source.location(),
                        "no " + format + " reader is on the class path",
                        "Add the TwelveMonkeys ImageIO plug-in for it, or save the image as PNG."));
    }

    private static Pixels toPixels(BufferedImage image) {
        Pixels pixels = new Pixels(image.getWidth(), image.getHeight(), AlphaMode.STRAIGHT);
        if (holdsPlainSamples(image.getColorModel())) {
            copySamples(image, pixels.rgba());
            boolean premultiplied = image.isAlphaPremultiplied();
            return premultiplied ? pixels.declared(AlphaMode.PREMULTIPLIED).converted(AlphaMode.STRAIGHT) : pixels;
        }
        int[] row = new int[pixels.width()];
        for (int y = 0; y < pixels.height(); y++) {
            image.getRGB(0, y, row.length, 1, row, 0, row.length);
            for (int x = 0; x < row.length; x++) {
                pixels.set(x, y, Integer.rotateLeft(row[x], 8));
            }
        }
        return pixels;
    }

    /** Whether the samples can be taken as stored. {@code getRGB} would brighten grey, taking it for linear light. */
    private static boolean holdsPlainSamples(ColorModel model) {
        int space = model.getColorSpace().getType();
        int type = model.getTransferType();
        return model instanceof ComponentColorModel
                && (space == ColorSpace.TYPE_GRAY || space == ColorSpace.TYPE_RGB)
                && (type == DataBuffer.TYPE_BYTE || type == DataBuffer.TYPE_USHORT);
    }

    private static void copySamples(BufferedImage image, byte[] rgba) {
        ColorModel model = image.getColorModel();
        int colors = model.getNumColorComponents();
        int width = image.getWidth();
        int[] row = new int[width];
        for (int channel = 0; channel < 4; channel++) {
            boolean opaque = channel == 3 && !model.hasAlpha();
            int band = channel == 3 ? colors : Math.min(channel, colors - 1);
            int bits = opaque ? 8 : model.getComponentSize(band);
            Arrays.fill(row, 255);
            for (int y = 0; y < image.getHeight(); y++) {
                if (!opaque) {
                    image.getRaster().getSamples(0, y, width, 1, band, row);
                }
                for (int x = 0; x < width; x++) {
                    int value = bits >= 8 ? row[x] >> (bits - 8) : row[x] * 255 / ((1 << bits) - 1);
                    rgba[4 * (y * width + x) + channel] = (byte) value;
                }
            }
        }
    }
}
