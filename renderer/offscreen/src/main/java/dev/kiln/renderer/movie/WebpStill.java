package dev.kiln.renderer.movie;

import com.luciad.imageio.webp.CompressionType;
import com.luciad.imageio.webp.WebPImageWriterSpi;
import com.luciad.imageio.webp.WebPWriteParam;
import com.luciad.imageio.webp.WebPWriter;
import dev.kiln.image.Pixels;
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
import javax.imageio.IIOImage;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** One picture as a WebP file, by libwebp. */
final class WebpStill {
    static final int LOSSLESS = 100;

    /** With method 1, about the size that libwebp's default effort gives, in a fraction of its time. */
    private static final float LOSSLESS_EFFORT = 0.2f;

    private WebpStill() {}

    static byte[] encode(Pixels picture, int quality) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            WebPWriter writer = new WebPWriter(new WebPImageWriterSpi());
            WebPWriteParam settings = writer.getDefaultWriteParam();
            boolean lossless = quality == LOSSLESS;
            settings.setCompressionType(lossless ? CompressionType.Lossless : CompressionType.Lossy);
            settings.setCompressionQuality(lossless ? LOSSLESS_EFFORT : quality / 100f);
            settings.setMethod(lossless ? 1 : 2);
            writer.setOutput(out);
            writer.write(null, new IIOImage(asImage(picture), null, null), settings);
        } catch (IOException e) {
            throw new UncheckedIOException("cannot encode a WebP frame: " + e.getMessage(), e);
        } catch (LinkageError | IllegalStateException e) {
            throw new EncoderUnavailableException("libwebp cannot be loaded on this system; write APNG or GIF", e);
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
