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
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.Consumer;
import javax.imageio.IIOImage;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Encodes WebP through libwebp, and writes the chunks of its container. */
@Internal
public final class Webp {
    /** A flag of the {@link #header}. */
    public static final int HAS_ALPHA = 0x10;

    /** In pixels. */
    public static final int LONGEST_SIDE = 16383;

    private static final int CHUNK_HEAD = 8;

    /** The byte of a lossless chunk that has the {@link #HAS_ALPHA} bit. */
    private static final int LOSSLESS_FLAGS = 12;

    private Webp() {}

    /** An animation frame's chunks. Lossless at {@code quality} 100, with little effort since frames are many. */
    public static byte[] frame(Pixels picture, int quality) {
        return quality == 100 ? encode(picture, true, 20, 1, it -> {}) : encode(picture, false, quality, 2, it -> {});
    }

    /** An atlas page that keeps every value, of clear pixels too. {@code exact} is for its {@link PageMark}. */
    public static byte[] losslessPage(Pixels picture, boolean exact, Effort effort) {
        int quality = effort == Effort.FAST ? 25 : effort == Effort.NORMAL ? 75 : 100;
        int method = effort == Effort.FAST ? 2 : effort == Effort.NORMAL ? 4 : 6;
        return page(picture, exact, new byte[0], encode(picture, true, quality, method, it -> it.setExact(true)));
    }

    /** The picture's alpha, without loss, for {@link #lossyPage}. Empty if it is opaque. */
    public static byte[] alphaChunk(Pixels picture, Effort effort) {
        byte[] chunks = encode(picture, false, 0, effort == Effort.MAX ? 6 : 4, it -> {});
        return Arrays.copyOf(chunks, colorStart(chunks));
    }

    /** An atlas page with the picture's colours, except where it is clear, and with the alpha of the chunk. */
    public static byte[] lossyPage(Pixels picture, byte[] alphaChunk, int quality, Effort effort) {
        byte[] chunks = encode(picture, false, quality, effort == Effort.MAX ? 6 : 4, it -> {
            it.setUseSharpYUV(true);
            it.setAlphaCompressionAlgorithm(0);
        });
        return page(picture, false, alphaChunk, Arrays.copyOfRange(chunks, colorStart(chunks), chunks.length));
    }

    /** Where a lossy picture's colour follows its alpha. */
    private static int colorStart(byte[] chunks) {
        int length = ByteBuffer.wrap(chunks).order(ByteOrder.LITTLE_ENDIAN).getInt(4);
        return chunks[0] == 'A' ? CHUNK_HEAD + length + length % 2 : 0;
    }

    private static byte[] page(Pixels picture, boolean exact, byte[] alpha, byte[] color) {
        byte[] mark = chunk("KILN", tag(new PageMark(picture.alpha(), exact).text()));
        boolean hasAlpha = alpha.length > 0 || color[3] == 'L' && (color[LOSSLESS_FLAGS] & HAS_ALPHA) != 0;
        ImageSize size = new ImageSize(picture.width(), picture.height());
        return header(size, hasAlpha ? HAS_ALPHA : 0, (long) alpha.length + color.length + mark.length)
                .bytes(alpha)
                .bytes(color)
                .bytes(mark)
                .toByteArray();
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

    /** The picture's chunks, without a container. */
    private static byte[] encode(
            Pixels picture, boolean lossless, int quality, int method, Consumer<WebPWriteParam> more) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (ImageOutputStream out = new MemoryCacheImageOutputStream(file)) {
            WebPWriter writer = new WebPWriter(new WebPImageWriterSpi());
            WebPWriteParam settings = writer.getDefaultWriteParam();
            settings.setCompressionType(lossless ? CompressionType.Lossless : CompressionType.Lossy);
            settings.setCompressionQuality(quality / 100f);
            settings.setMethod(method);
            more.accept(settings);
            writer.setOutput(out);
            try {
                writer.write(null, new IIOImage(asImage(picture), null, null), settings);
            } finally {
                // Its native part is freed once it is unreachable, even while libwebp reads it.
                Reference.reachabilityFence(settings);
            }
        } catch (IOException e) {
            throw new UncheckedIOException("cannot encode a WebP: " + e.getMessage(), e);
        } catch (LinkageError | IllegalStateException e) {
            throw new EncoderUnavailableException("libwebp cannot be loaded on this system; choose another format", e);
        }
        return new WebpDecoder(new Source(Path.of("picture"), file.toByteArray())).pictureChunks();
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
