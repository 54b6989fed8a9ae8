package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.awt.Point;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.w3c.dom.Element;

/** Decodes JPEG, TIFF, BMP and GIF through ImageIO and the TwelveMonkeys readers. */
final class ImageIoDecoder {
    private interface Reading<T> {
        T from(ImageReader reader) throws IOException;
    }

    private ImageIoDecoder() {}

    static ImageSize size(Source source, ImageFormat format) {
        if (format == ImageFormat.JPEG) {
            JpegFile jpeg = new JpegFile(source);
            return jpeg.orientation().shownSize(read(source, jpeg.plain(), format, reader -> sizeOf(reader, source)));
        }
        return read(source, source.bytes(), format, reader -> switch (format) {
            case GIF -> gifScreen(reader, source);
            case TIFF -> tiffOrientation(source).shownSize(sizeOf(reader, source));
            default -> sizeOf(reader, source);
        });
    }

    static Pixels decode(Source source, ImageFormat format) {
        if (format == ImageFormat.JPEG) {
            JpegFile jpeg = new JpegFile(source);
            return jpeg.orientation().apply(read(source, jpeg.plain(), format, reader -> jpeg(reader, source, jpeg)));
        }
        return read(source, source.bytes(), format, reader -> switch (format) {
            case GIF -> gif(reader, source);
            case TIFF -> tiffOrientation(source).apply(stored(reader, source));
            default -> stored(reader, source);
        });
    }

    /** Asked for any type but the file's own, a reader converts the colours. */
    private static Pixels stored(ImageReader reader, Source source) throws IOException {
        requireRoom(sizeOf(reader, source), source);
        ImageReadParam settings = reader.getDefaultReadParam();
        ImageTypeSpecifier type = reader.getRawImageType(0);
        settings.setDestination(type.createBufferedImage(reader.getWidth(0), reader.getHeight(0)));
        return StoredSamples.of(reader.read(0, settings));
    }

    private static Pixels jpeg(ImageReader reader, Source source, JpegFile jpeg) throws IOException {
        requireRoom(sizeOf(reader, source), source);
        return jpeg.holdsInks() ? jpeg.fromInks(reader.readRaster(0, null)) : StoredSamples.of(reader.read(0));
    }

    private static Orientation tiffOrientation(Source source) {
        return Orientation.inExif(source.bytes(), 0, source.bytes().length);
    }

    private static Pixels gif(ImageReader reader, Source source) throws IOException {
        ImageSize screen = gifScreen(reader, source);
        requireRoom(screen, source);
        Point corner = gifCorner(reader);
        return Images.placed(StoredSamples.of(reader.read(0)), corner.x, corner.y, screen);
    }

    /** The size in the header, which browsers enlarge to hold the first frame. */
    private static ImageSize gifScreen(ImageReader reader, Source source) throws IOException {
        ImageSize frame = sizeOf(reader, source);
        Point corner = gifCorner(reader);
        ByteBuffer header = ByteBuffer.wrap(source.bytes()).order(ByteOrder.LITTLE_ENDIAN);
        return new ImageSize(
                Math.max(header.getChar(6), corner.x + frame.width()),
                Math.max(header.getChar(8), corner.y + frame.height()));
    }

    private static Point gifCorner(ImageReader reader) throws IOException {
        IIOMetadata facts = reader.getImageMetadata(0);
        Element tree = (Element) facts.getAsTree(facts.getNativeMetadataFormatName());
        Element frame = (Element) tree.getElementsByTagName("ImageDescriptor").item(0);
        return new Point(
                Integer.parseInt(frame.getAttribute("imageLeftPosition")),
                Integer.parseInt(frame.getAttribute("imageTopPosition")));
    }

    private static void requireRoom(ImageSize size, Source source) {
        Images.checkSize(size.width(), size.height(), source.location());
    }

    private static ImageSize sizeOf(ImageReader reader, Source source) throws IOException {
        ImageSize size = new ImageSize(reader.getWidth(0), reader.getHeight(0));
        if (size.width() <= 0 || size.height() <= 0) {
            throw Images.damaged(source.location(), "the image's size is given as " + size);
        }
        return size;
    }

    private static <T> T read(Source source, byte[] bytes, ImageFormat format, Reading<T> reading) {
        ImageReader reader = readerFor(format, source);
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes))) {
            reader.setInput(in);
            // The JPEG reader only warns of missing data, and fills the rest of the picture with grey.
            List<String> warnings = new ArrayList<>();
            reader.addIIOReadWarningListener((from, warning) -> warnings.add(warning));
            T result = reading.from(reader);
            if (warnings.stream().anyMatch(warning -> warning.matches("(?is).*(truncated|premature end).*"))) {
                throw new EOFException();
            }
            return result;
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
}
