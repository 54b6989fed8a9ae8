package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Source;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes the merged picture of a Photoshop document, which follows its layers. */
final class PsdDecoder implements ImageDecoder {
    private static final int BITMAP = 0;
    private static final int GREY = 1;
    private static final int INDEXED = 2;
    private static final int RGB = 3;
    private static final int CMYK = 4;
    private static final int DUOTONE = 8;

    private static final int CHANNEL_NAMES_RESOURCE = 1006;
    private static final int CLEAR_INDEX_RESOURCE = 1047;
    private static final int VERSION_RESOURCE = 1057;

    /** In bytes, of a resource and of a tagged block alike. */
    private static final int SMALLEST_BLOCK = 12;

    /** Two bytes of run-length data stand for at most 128. */
    private static final int BEST_PACKBITS_RATIO = 64;

    /** Where documents of 16 bits keep their layers, and the marks of a merged picture with transparency. */
    private static final Set<String> LAYER_BLOCKS = Set.of("Layr", "Lr16");

    private static final Set<String> TRANSPARENCY_BLOCKS = Set.of("Mtrn", "Mt16");

    private final Source source;
    private final ByteReader in;
    private final boolean large;
    private final int channels;
    private final int width;
    private final int height;
    private final int depth;
    private final int mode;
    private int clearIndex = -1;
    private boolean namesChannels;
    private @Nullable Location noMergedFlag;

    /** Reads the header. Throws {@link AssetException}. */
    PsdDecoder(Source source) {
        this.source = source;
        in = new ByteReader(source, ByteOrder.BIG_ENDIAN, Rule.MALFORMED_FILE);
        in.skip(4);
        large = in.u16() == 2;
        in.skip(6);
        channels = in.u16();
        height = in.i32();
        width = in.i32();
        depth = in.u16();
        mode = in.u16();
        Images.declaredSize(width, height, source.location());
    }

    @Override
    public ImageSize size() {
        return new ImageSize(width, height);
    }

    @Override
    public Pixels decode() {
        int colors = colorChannels();
        Images.checkSize(width, height, source.location());
        byte[] palette = in.bytes(in.u32());
        if (channels < colors || mode == INDEXED && palette.length < 3 * 256) {
            throw Images.damaged(source.location(), "the PSD lacks some of its colours");
        }
        readResources();
        int layers = readLayerCount();
        if (noMergedFlag != null && layers != 0) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    noMergedFlag,
                    "the PSD was saved without its merged picture, and Kiln does not flatten layers",
                    "Save it with \"Maximize Compatibility\" on, or export it as PNG.");
        }
        // A spare channel is a saved selection if it has a name, or stands beside opaque layers.
        boolean hasAlpha = (layers < 0 || layers == 0 && !namesChannels) && channels > colors && mode != INDEXED;
        byte[][] planes = readPlanes(hasAlpha ? colors + 1 : colors);
        if (hasAlpha && layers < 0) {
            removeWhiteMatte(planes);
        }
        Pixels pixels = new Pixels(width, height, AlphaMode.STRAIGHT);
        byte[] rgba = pixels.rgba();
        for (int at = 0; at < width * height; at++) {
            for (int channel = 0; channel < 3; channel++) {
                int value = planes[Math.min(channel, colors - 1)][at] & 0xff;
                rgba[4 * at + channel] = switch (mode) {
                    case INDEXED -> palette[256 * channel + value];
                    case CMYK -> (byte) StoredSamples.light(255 - value, ~planes[3][at] & 0xff);
                    default -> (byte) value;
                };
            }
            boolean clear = mode == INDEXED && (planes[0][at] & 0xff) == clearIndex;
            rgba[4 * at + 3] = hasAlpha ? planes[colors][at] : (byte) (clear ? 0 : 255);
        }
        return pixels;
    }

    private int colorChannels() {
        int colors =
                switch (mode) {
                    case BITMAP, GREY, INDEXED, DUOTONE -> 1;
                    case RGB -> 3;
                    case CMYK -> 4;
                    default -> 0;
                };
        if (colors == 0 || (mode == BITMAP ? depth != 1 : depth != 8 && depth != 16)) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    source.location(),
                    "the PSD " + (colors == 0 ? "is in Lab or multichannel mode" : "has " + depth + " bits a channel"),
                    "Convert it to RGB of 8 or 16 bits, or export it as PNG.");
        }
        return colors;
    }

    private void readResources() {
        long end = in.u32() + in.position();
        while (in.position() <= end - SMALLEST_BLOCK) {
            Location where = in.location();
            in.skip(4);
            int id = in.u16();
            in.skip(in.u8() | 1);
            long length = in.u32();
            long next = in.position() + length + length % 2;
            namesChannels |= id == CHANNEL_NAMES_RESOURCE;
            if (id == CLEAR_INDEX_RESOURCE) {
                clearIndex = in.u16();
            } else if (id == VERSION_RESOURCE && length > 4 && source.hasSignature(in.position() + 4, "\0")) {
                noMergedFlag = where;
            }
            in.seek(Math.min(next, end));
        }
        in.seek(end);
    }

    /** Negative if the merged picture has transparency. */
    private int readLayerCount() {
        long end = length(large) + in.position();
        int count = 0;
        if (in.position() < end) {
            long layers = length(large);
            long next = in.position() + layers;
            count = layers >= 2 ? in.i16() : 0;
            in.seek(next);
        }
        if (count == 0 && in.position() <= end - 4) {
            in.skip(in.u32());
            while (count == 0 && in.position() <= end - SMALLEST_BLOCK && source.hasSignature(in.position(), "8B")) {
                in.skip(4);
                String key = new String(in.bytes(4), StandardCharsets.ISO_8859_1);
                long length = length(large && (LAYER_BLOCKS.contains(key) || TRANSPARENCY_BLOCKS.contains(key)));
                long next = in.position() + (length + 3) / 4 * 4;
                count = TRANSPARENCY_BLOCKS.contains(key) ? -1 : LAYER_BLOCKS.contains(key) ? in.i16() : 0;
                in.seek(Math.min(next, end));
            }
        }
        in.seek(end);
        return count;
    }

    private long length(boolean wide) {
        long high = wide ? in.u32() : 0;
        long low = in.u32();
        if (high > 0) {
            throw Images.damaged(in.location(), "the PSD ends early");
        }
        return low;
    }

    /** The first channels, with a byte for each pixel. */
    private byte[][] readPlanes(int count) {
        int compression = in.u16();
        if (compression > 1) {
            throw Images.damaged(in.location(), "the PSD's picture has the unknown compression " + compression);
        }
        byte[] row = new byte[(width * depth + 7) / 8];
        ByteReader rowLengths = new ByteReader(source, ByteOrder.BIG_ENDIAN, Rule.MALFORMED_FILE);
        rowLengths.seek(in.position());
        in.skip(compression * (large ? 4L : 2L) * channels * height);
        if ((long) count * height * row.length / BEST_PACKBITS_RATIO > in.remaining()) {
            throw Images.damaged(in.location(), "the PSD is too short for its " + size() + " pixels");
        }
        byte[][] planes = new byte[count][width * height];
        for (byte[] plane : planes) {
            for (int y = 0; y < height; y++) {
                if (compression == 0) {
                    row = in.bytes(row.length);
                } else {
                    unpack(large ? rowLengths.u32() : rowLengths.u16(), row);
                }
                for (int x = 0; x < width; x++) {
                    // A set bit is black.
                    plane[y * width + x] =
                            depth == 1 ? (byte) ((row[x / 8] >> (7 - x % 8) & 1) - 1) : row[x * depth / 8];
                }
            }
        }
        return planes;
    }

    /** PackBits: a count below 0 repeats the next byte, and any other copies bytes. */
    private void unpack(long length, byte[] row) {
        long end = in.position() + length;
        for (int at = 0; at < row.length; ) {
            int code = in.i8();
            // Some writers let a row's last run go on past its end.
            int count = code == Byte.MIN_VALUE ? 0 : Math.min(1 + Math.abs(code), row.length - at);
            if (in.position() > end) {
                throw Images.damaged(in.location(), "a row of the PSD does not decompress to its width");
            }
            if (code >= 0) {
                System.arraycopy(in.bytes(count), 0, row, at, count);
            } else if (count > 0) {
                Arrays.fill(row, at, at + count, in.i8());
            }
            at += count;
        }
        in.seek(end);
    }

    /** Photoshop lays the merged colours over white. Other writers do not, which shows in colours too dark for that. */
    private static void removeWhiteMatte(byte[][] planes) {
        byte[] alpha = planes[planes.length - 1];
        byte[][] colors = Arrays.copyOf(planes, planes.length - 1);
        int rounding = 2;
        for (byte[] plane : colors) {
            for (int at = 0; at < plane.length; at++) {
                if ((plane[at] & 0xff) + (alpha[at] & 0xff) < 255 - rounding) {
                    return;
                }
            }
        }
        for (byte[] plane : colors) {
            for (int at = 0; at < plane.length; at++) {
                int a = alpha[at] & 0xff;
                if (a > 0) {
                    plane[at] = (byte) Math.max(0, 255 - ((~plane[at] & 0xff) * 255 + a / 2) / a);
                }
            }
        }
    }
}
