package dev.kiln.image;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import com.luciad.imageio.webp.WebPWriter;
import dev.kiln.Internal;
import dev.kiln.io.ByteWriter;
import dev.kiln.io.Source;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.DataBufferByte;
import java.awt.image.Raster;
import java.awt.image.WritableRaster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import javax.imageio.IIOImage;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes WebP through libwebp, and writes the chunks of its container. */
@Internal
public final class Webp {
    /** A flag of the {@link #header}. */
    public static final int HAS_ALPHA = 0x10;

    private Webp() {}

    /** An animation frame's chunks. Lossless at {@code quality} 100, with little effort since frames are many. */
    public static byte[] frame(Pixels picture, int quality) {
        byte[] still = quality == 100 ? encode(picture, true, 20, 1) : encode(picture, false, quality, 2);
        return new WebpDecoder(new Source(Path.of("frame"), still)).pictureChunks();
    }

    /** The start of an extended file, which {@code rest} more bytes complete. */
    public static ByteWriter header(ImageSize canvas, int flags, long rest) {
        byte[] features = chunk(
                "VP8X",
                u24(new ByteWriter(ByteOrder.LITTLE_ENDIAN).i32(flags), canvas.width() - 1, canvas.height() - 1));
        return tag("RIFF")
                .i32((int) (4 + features.length + rest))
                .bytes(tag("WEBP").toByteArray())
                .bytes(features);
    }

    /** The body's length must be even. */
    public static byte[] chunk(String tag, ByteWriter body) {
        return tag(tag).i32(body.size()).bytes(body.toByteArray()).toByteArray();
    }

    public static ByteWriter u24(ByteWriter out, int... values) {
        for (int value : values) {
            out.u16(value & 0xffff).u8(value >>> 16);
        }
        return out;
    }

    private static ByteWriter tag(String tag) {
        return new ByteWriter(ByteOrder.LITTLE_ENDIAN).bytes(tag.getBytes(StandardCharsets.US_ASCII));
    }

    private static byte[] encode(Pixels picture, boolean lossless, int quality, int method) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            WebPWriter writer = new WebPWriter(new WebPImageWriterSpi());
            WebPWriteParam settings = writer.getDefaultWriteParam();
            settings.setCompressionType(lossless ? CompressionType.Lossless : CompressionType.Lossy);
            settings.setCompressionQuality(quality / 100f);
            settings.setMethod(method);
            writer.setOutput(out);
            writer.write(null, new IIOImage(asImage(picture), null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot encode a WebP: " + e.getMessage(), e);
        } catch (LinkageError | IllegalStateException e) {
            throw new EncoderUnavailableException("libwebp cannot be loaded on this system; choose another format", e);
        }
        return file.toByteArray();
    }

    private static BufferedImage asImage(Pixels picture) {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_sRGB),
                true,
                false,
                Transparency.TRANSLUCENT,
                DataBuffer.TYPE_BYTE);
        DataBuffer bytes = new DataBufferByte(picture.rgba(), picture.rgba().length);
        WritableRaster raster = Raster.createInterleavedRaster(
                bytes, picture.width(), picture.height(), 4 * picture.width(), 4, new int[] {0, 1, 2, 3}, null);
        return new BufferedImage(model, raster, false, null);
    }
}
