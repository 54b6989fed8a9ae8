package dev.kiln.image;

import com.luciad.imageio.webp.WebPImageReaderSpi;
import com.luciad.imageio.webp.WebPReadParam;
import com.luciad.imageio.webp.WebPReader;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.jspecify.annotations.Nullable;

/** Finds a WebP's picture, or the first frame of its animation, and has libwebp decode it. */
final class WebpDecoder implements ImageDecoder {
    private static final int FIRST_CHUNK = 12;
    private static final int CHUNK_HEAD = 8;
    private static final int SIDE_MASK = 0x3fff;

    /** In bytes: the place, size, duration and flags that come before the chunks of a frame. */
    private static final int FRAME_HEAD = 16;

    /** The chunks of one picture, from its alpha if it has any to the end of its colour. */
    private record Frame(int start, int end, ImageSize size) {}

    private final Source source;
    private final ByteReader in;
    private final Frame frame;
    private @Nullable ImageSize canvas;
    private Orientation orientation = Orientation.UPRIGHT;
    private int left;
    private int top;

    /** Reads the chunks, but no pixels. Throws {@link AssetException}. */
    WebpDecoder(Source source) {
        this.source = source;
        in = new ByteReader(source, ByteOrder.LITTLE_ENDIAN, Rule.MALFORMED_FILE);
        frame = readChunks();
        ImageSize whole = storedSize();
        if (left + frame.size.width() > whole.width() || top + frame.size.height() > whole.height()) {
            throw damaged(frame.start, "the WebP is " + whole + ", but holds a frame of " + frame.size);
        }
    }

    private Frame readChunks() {
        in.seek(4);
        long end = CHUNK_HEAD + in.u32();
        Frame first = null;
        int alpha = 0;
        for (int at = FIRST_CHUNK; at <= Math.min(end, source.bytes().length) - CHUNK_HEAD; ) {
            in.seek(at);
            String tag = new String(in.bytes(4), StandardCharsets.ISO_8859_1);
            int length = in.i32();
            if (length < 0 || length > in.remaining()) {
                throw damaged(at, "the WebP ends early");
            }
            int data = in.position();
            int next = data + length + length % 2;
            if (tag.equals("EXIF")) {
                orientation = Orientation.inExif(source.bytes(), data, length);
            } else if (first == null) {
                switch (tag) {
                    case "VP8X" -> {
                        in.skip(4);
                        canvas = new ImageSize(1 + u24(), 1 + u24());
                    }
                    case "ANMF" -> {
                        left = 2 * u24();
                        top = 2 * u24();
                        next = data + FRAME_HEAD;
                    }
                    case "ALPH" -> alpha = at;
                    case "VP8 " -> first = new Frame(alpha > 0 ? alpha : at, data + length, lossySize());
                    case "VP8L" -> first = new Frame(at, data + length, losslessSize());
                    default -> {}
                }
            }
            at = next;
        }
        if (first == null || first.size.width() == 0 || first.size.height() == 0) {
            throw damaged(FIRST_CHUNK, "the WebP holds no picture");
        }
        return first;
    }

    boolean isLossy() {
        return !source.hasSignature(frame.start, "VP8L");
    }

    /** The chunks of the picture, as a frame of an animation holds them. Their length is even. */
    byte[] pictureChunks() {
        return Arrays.copyOfRange(source.bytes(), frame.start, frame.end + (frame.end - frame.start) % 2);
    }

    private int u24() {
        return in.u16() | in.u8() << 16;
    }

    private ImageSize lossySize() {
        in.skip(6);
        return new ImageSize(in.u16() & SIDE_MASK, in.u16() & SIDE_MASK);
    }

    private ImageSize losslessSize() {
        in.skip(1);
        int sides = in.i32();
        return new ImageSize(1 + (sides & SIDE_MASK), 1 + (sides >> 14 & SIDE_MASK));
    }

    private ImageSize storedSize() {
        return canvas != null ? canvas : frame.size;
    }

    @Override
    public ImageSize size() {
        return orientation.shownSize(storedSize());
    }

    @Override
    public Pixels decode() {
        ImageSize whole = storedSize();
        Images.checkSize(whole.width(), whole.height(), source.location());
        // The library's own copy of the pixels, and ours.
        Limit.checkHeap(8L * frame.size.width() * frame.size.height(), source.location());
        return orientation.apply(Images.placed(decodeFrame(), left, top, whole));
    }

    private Pixels decodeFrame() {
        try (ImageInputStream still = new MemoryCacheImageInputStream(new ByteArrayInputStream(frameAsFile()))) {
            WebPReader reader = new WebPReader(new WebPImageReaderSpi());
            reader.setInput(still);
            WebPReadParam settings = reader.getDefaultReadParam();
            try {
                return StoredSamples.of(reader.read(0, settings));
            } finally {
                // Its native part is freed once it is unreachable, even while libwebp reads it.
                Reference.reachabilityFence(settings);
            }
        } catch (IOException | OutOfMemoryError e) {
            // libwebp reports damaged alpha as a lack of memory. Only the JVM's own error has a message.
            if (e instanceof OutOfMemoryError real && real.getMessage() != null) {
                throw real;
            }
            throw damaged(frame.start, "the WebP's data does not decode to its " + frame.size + " pixels");
        } catch (LinkageError e) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "libwebp cannot be loaded on this system",
                    "Save the image as PNG.");
        }
    }

    /** A still WebP of the frame alone, as libwebp's plain decoder refuses animations. */
    private byte[] frameAsFile() {
        byte[] chunks = pictureChunks();
        return Webp.header(frame.size, Webp.HAS_ALPHA, chunks.length)
                .bytes(chunks)
                .toByteArray();
    }

    private AssetException damaged(int at, String problem) {
        return Images.damaged(Location.atByte(source.file(), at), problem);
    }
}
