package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a KTX2 of ETC1S, UASTC or plain RGBA. libktx trusts a file's offsets and lengths, so all of them are checked
 * before it sees one.
 */
final class Ktx2Decoder implements ImageDecoder {
    static final String SIGNATURE = "\253KTX 20\273\r\n\032\n";

    private static final int VK_FORMAT_R8G8B8A8_UNORM = 37;
    private static final int MODEL_RGBA = 1;
    private static final int MODEL_ETC1S = 163;
    private static final int MODEL_UASTC = 166;
    private static final int SCHEME_NONE = 0;
    private static final int SCHEME_BASIS_LZ = 1;
    private static final int SCHEME_ZLIB = 3;

    /** In bytes: a data format descriptor up to its samples, and each of those. */
    private static final int DESCRIPTOR_HEAD = 28;

    private static final int SAMPLE = 16;

    /** In bytes: the entry for each level in ETC1S's global data. */
    private static final int SLICES = 20;

    private record Span(int start, int length) {}

    private final Source source;
    private final ByteReader in;
    private final ImageSize size;
    private final int levelCount;
    private final int scheme;
    private final Span global;
    private final Span firstLevel;
    private final Map<String, String> notes = new HashMap<>();
    /** Null for plain RGBA. */
    private @Nullable Ktx2Codec codec;

    private int samples;

    /** Reads all but the pixels. Throws {@link AssetException}. */
    Ktx2Decoder(Source source) {
        this.source = source;
        in = new ByteReader(source, ByteOrder.LITTLE_ENDIAN, Rule.MALFORMED_FILE);
        in.seek(SIGNATURE.length());
        int format = in.i32();
        in.skip(4);
        size = Images.declaredSize(in.i32(), in.i32(), source.location());
        Limit.IMAGE_SIDE.check(Math.max(size.width(), size.height()), source.location());
        int depth = in.i32();
        int layers = in.i32();
        int faces = in.i32();
        if (depth != 0 || layers != 0 || faces != 1) {
            throw unsupported("is a volume, an array or a cube map");
        }
        levelCount = Math.max(1, in.i32());
        require(levelCount <= 32 - Integer.numberOfLeadingZeros(size.width() | size.height()), "count of levels");
        scheme = in.i32();
        Span descriptor = span(in.u32(), in.u32());
        Span keys = span(in.u32(), in.u32());
        global = span(in.i64(), in.i64());
        int levelIndex = in.position();
        readDescriptor(descriptor, format);
        readNotes(keys);
        in.seek(levelIndex);
        firstLevel = checkLevels();
    }

    private void readDescriptor(Span descriptor, int format) {
        in.seek(descriptor.start);
        samples = (descriptor.length - DESCRIPTOR_HEAD) / SAMPLE;
        require(samples > 0 && in.i32() == descriptor.length && in.i32() == 0, "format descriptor");
        in.skip(2);
        require(in.u16() == descriptor.length - 4, "format descriptor");
        int model = in.u8();
        boolean plain = format == VK_FORMAT_R8G8B8A8_UNORM || format == Ktx2.VK_FORMAT_R8G8B8A8_SRGB;
        if (plain ? model != MODEL_RGBA : format != 0 || model != MODEL_ETC1S && model != MODEL_UASTC) {
            throw unsupported("holds neither ETC1S, UASTC nor 8-bit RGBA");
        }
        codec = plain ? null : model == MODEL_ETC1S ? Ktx2Codec.ETC1S : Ktx2Codec.UASTC;
        boolean etc1s = codec == Ktx2Codec.ETC1S;
        require(plain ? samples == 4 : samples <= (etc1s ? 2 : 1), "count of channels");
        require(scheme >= 0 && scheme <= SCHEME_ZLIB && etc1s == (scheme == SCHEME_BASIS_LZ), "supercompression");
        in.skip(3);
        require(in.i32() == (plain ? 0 : 0x0303), "block size");
        // Older files give no size for a block that is supercompressed.
        long planes = in.i64();
        long wanted = plain ? 4 : !etc1s ? 16 : samples == 2 ? 0x0808 : 8;
        require(planes == wanted || planes == 0 && scheme != SCHEME_NONE, "block size");
        for (int sample = 0; sample < samples; sample++) {
            int bits = plain ? 8 : etc1s ? 64 : 128;
            require(in.u16() == sample * bits && in.u8() == bits - 1, "channel layout");
            in.skip(SAMPLE - 3);
        }
    }

    private void readNotes(Span keys) {
        in.seek(keys.start);
        while (in.position() < keys.start + keys.length) {
            long length = in.u32();
            require(length > 0 && length <= keys.start + keys.length - in.position(), "list of keys");
            String[] pair = new String(in.bytes(length), StandardCharsets.ISO_8859_1).split("\0", 3);
            require(pair.length > 1 && !pair[0].isEmpty(), "list of keys");
            notes.put(pair[0], pair[1]);
            in.skip(-length & 3);
        }
    }

    /** Returns the largest. */
    private Span checkLevels() {
        Span[] levels = new Span[levelCount];
        for (int level = 0; level < levelCount; level++) {
            levels[level] = span(in.i64(), in.i64());
            long unpacked = in.i64();
            // The smallest level is stored first.
            boolean ordered = level == 0 || levels[level].start + levels[level].length <= levels[level - 1].start;
            require(levels[level].length > 0 && ordered, "level index");
            require(codec == Ktx2Codec.ETC1S || unpacked == gpuBytes(level), "level size");
            require(scheme != SCHEME_NONE || levels[level].length == unpacked, "level size");
        }
        require(codec == Ktx2Codec.ETC1S || global.length == 0, "global data");
        return levels[0];
    }

    private Span span(long start, long length) {
        if (start < 0 || length < 0 || start > source.bytes().length - length) {
            throw Images.damaged(in.location(), "the KTX2 ends early");
        }
        return new Span((int) start, (int) length);
    }

    private void require(boolean sound, String part) {
        if (!sound) {
            throw Images.damaged(in.location(), "the KTX2 has an invalid " + part);
        }
    }

    private AssetException unsupported(String predicate) {
        return new AssetException(
                Rule.FORMAT_UNSUPPORTED,
                source.location(),
                "the KTX2 " + predicate,
                "Save it as a flat picture in ETC1S or UASTC, or as PNG.");
    }

    @Override
    public ImageSize size() {
        return size;
    }

    /** The program that wrote it; empty if it does not say. */
    String writer() {
        return notes.getOrDefault("KTXwriter", "");
    }

    boolean isCompressed() {
        return codec != null;
    }

    /** What all its levels take on a GPU. */
    long gpuBytes() {
        long bytes = 0;
        for (int level = 0; level < levelCount; level++) {
            bytes += gpuBytes(level);
        }
        return bytes;
    }

    /** Opaque ETC1S becomes ETC1 or BC1, at 8 bytes a block. All else becomes ETC2, BC7 or ASTC, at 16. */
    private long gpuBytes(int level) {
        int width = Math.max(1, size.width() >> level);
        int height = Math.max(1, size.height() >> level);
        long inBlocks = (long) Ktx2.inWholeBlocks(width) * Ktx2.inWholeBlocks(height);
        return codec == null ? 4L * width * height : codec == Ktx2Codec.ETC1S && samples == 1 ? inBlocks / 2 : inBlocks;
    }

    @Override
    public Pixels decode() {
        Images.checkSize(size.width(), size.height(), source.location());
        if (codec == Ktx2Codec.ETC1S) {
            return decodeEtc1s();
        }
        try {
            Ktx2.load();
        } catch (LinkageError | IllegalStateException e) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "libktx cannot be loaded on this system",
                    "Save the image as PNG.");
        }
        return Ktx2.decode(source.bytes(), size)
                .orElseThrow(() -> Images.damaged(
                        source.location(), "the KTX2's data does not decode to its " + size + " pixels"));
    }

    private Pixels decodeEtc1s() {
        in.seek(global.start);
        int endpointCount = in.u16();
        int selectorCount = in.u16();
        require(endpointCount > 0 && selectorCount > 0, "codebook");
        long endpointBytes = in.u32();
        long selectorBytes = in.u32();
        long tableBytes = in.u32();
        in.skip(4);
        long start = in.position() + (long) SLICES * levelCount;
        Etc1sDecoder blocks = new Etc1sDecoder(
                endpointCount,
                section(start, endpointBytes),
                selectorCount,
                section(start + endpointBytes, selectorBytes),
                section(start + endpointBytes + selectorBytes, tableBytes));
        in.skip(4);
        Pixels pixels = new Pixels(size.width(), size.height(), AlphaMode.STRAIGHT);
        for (int slice = 0; slice < samples; slice++) {
            blocks.decode(section(firstLevel.start + in.u32(), in.u32()), pixels, slice == 1);
        }
        return pixels;
    }

    private BasisBits section(long start, long length) {
        Span span = span(start, length);
        return new BasisBits(source, span.start, span.length);
    }
}
