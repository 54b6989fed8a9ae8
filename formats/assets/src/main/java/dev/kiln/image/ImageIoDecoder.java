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
record ImageIoDecoder(Source source, ImageFormat format) implements ImageDecoder {
    private interface Reading<T> {
        T from(ImageReader reader) throws IOException;
    }

    @Override
    public ImageSize size() {
        if (format == ImageFormat.JPEG) {
            JpegFile jpeg = new JpegFile(source);
            return jpeg.orientation().shownSize(read(jpeg.plain(), this::sizeOf));
        }
        return read(source.bytes(), reader -> switch (format) {
            case GIF -> gifScreen(reader);
            case TIFF -> tiffOrientation().shownSize(sizeOf(reader));
            default -> sizeOf(reader);
        });
    }

    @Override
    public Pixels decode() {
        if (format == ImageFormat.JPEG) {
            JpegFile jpeg = new JpegFile(source);
            return jpeg.orientation().apply(read(jpeg.plain(), reader -> jpeg(reader, jpeg)));
        }
        return read(source.bytes(), reader -> switch (format) {
            case GIF -> gif(reader);
            case TIFF -> tiffOrientation().apply(stored(reader));
            default -> stored(reader);
        });
    }

    /** Asked for any type but the file's own, a reader converts the colours. */
    private Pixels stored(ImageReader reader) throws IOException {
        checkLimits(sizeOf(reader));
        ImageReadParam settings = reader.getDefaultReadParam();
        ImageTypeSpecifier type = reader.getRawImageType(0);
        settings.setDestination(type.createBufferedImage(reader.getWidth(0), reader.getHeight(0)));
        return StoredSamples.of(reader.read(0, settings));
    }

    private Pixels jpeg(ImageReader reader, JpegFile jpeg) throws IOException {
        checkLimits(sizeOf(reader));
        return jpeg.isCmyk() ? jpeg.fromCmyk(reader.readRaster(0, null)) : StoredSamples.of(reader.read(0));
    }

    private Orientation tiffOrientation() {
        return Orientation.inExif(source.bytes(), 0, source.bytes().length);
    }

    private Pixels gif(ImageReader reader) throws IOException {
        ImageSize screen = gifScreen(reader);
        checkLimits(screen);
        Point corner = gifCorner(reader);
        return Images.placed(StoredSamples.of(reader.read(0)), corner.x, corner.y, screen);
    }

    /** The size in the header, which browsers enlarge to hold the first frame. */
    private ImageSize gifScreen(ImageReader reader) throws IOException {
        ImageSize frame = sizeOf(reader);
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

    private void checkLimits(ImageSize size) {
        Images.checkSize(size.width(), size.height(), source.location());
    }

    private ImageSize sizeOf(ImageReader reader) throws IOException {
        return Images.declaredSize(reader.getWidth(0), reader.getHeight(0), source.location());
    }

    private <T> T read(byte[] bytes, Reading<T> reading) {
        ImageReader reader = newReader();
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
            // On damaged data the readers also throw unchecked exceptions, whose messages are of no use.
            String reason = e instanceof IOException && e.getMessage() != null ? " (" + e.getMessage() + ")" : "";
            throw Images.damaged(source.location(), "the " + format + " image cannot be decoded" + reason);
        } finally {
            reader.dispose();
        }
    }

    private ImageReader newReader() {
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
