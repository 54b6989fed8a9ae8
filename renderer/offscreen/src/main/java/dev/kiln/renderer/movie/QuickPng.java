package dev.kiln.renderer.movie;

import dev.kiln.Internal;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.image.PngFilter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Adler32;

/**
 * Fast PNG, for frames and thumbnails. Filtered, antialiased art has hardly any repeats but runs of one pixel, so this
 * looks for no others: it is about as small as a general deflater makes it, in a third of the time.
 */
@Internal
public final class QuickPng {
    private static final int FILTER = PngFilter.AVERAGE;
    private static final int END_OF_BLOCK = 256;
    private static final int SYMBOLS = 286;
    /** In pixels: deflate copies at most 258 bytes at once. */
    private static final int LONGEST_RUN = 64;

    private static final int ZLIB_HEADER = 0x0178;
    private static final int LAST_BLOCK_WITH_OWN_CODE = 0b101;
    /** Of the distances 1 to 4. Only 4, a pixel back, is used; its code is the one bit 1. */
    private static final int[] DISTANCE_LENGTHS = {1, 0, 0, 1};
    /** The code for code lengths: no repeat symbols, and four bits for each of 0 to 15. */
    private static final HuffmanCode LENGTH_CODE =
            HuffmanCode.ofLengths(IntStream.generate(() -> 4).limit(16).toArray());

    /** The length symbol for each count of repeated pixels. */
    private static final int[] RUN_SYMBOLS = IntStream.rangeClosed(0, LONGEST_RUN)
            .map(run -> lengthSymbol(4 * Math.max(run, 1)))
            .toArray();

    private final int width;
    private final int[] counts = new int[SYMBOLS];
    private final Adler32 checksum = new Adler32();
    /** Pairs: a filtered pixel, and how many times it is repeated after itself. */
    private int[] runs = new int[1 << 14];

    private int runsEnd;
    private int[] words = {};
    private int wordCount;
    private long pendingBits;
    private int pendingCount;

    private QuickPng(int width) {
        this.width = width;
    }

    /** A whole 8-bit RGBA file. */
    public static byte[] encode(Pixels picture) {
        return Png.file(picture, imageData(picture));
    }

    /** The content of an IDAT chunk. */
    static byte[] imageData(Pixels picture) {
        QuickPng encoder = new QuickPng(picture.width());
        encoder.scan(picture);
        return encoder.deflate();
    }

    private void scan(Pixels picture) {
        IntBuffer pixels = picture.abgr();
        ByteBuffer rowBytes = ByteBuffer.allocate(4 * width).order(ByteOrder.LITTLE_ENDIAN);
        int[] row = new int[width];
        int[] above = new int[width];
        for (int y = 0; y < picture.height(); y++) {
            int[] filtered = above;
            pixels.get(row);
            PngFilter.apply(FILTER, row, above, filtered);
            rowBytes.asIntBuffer().put(filtered);
            checksum.update(FILTER);
            checksum.update(rowBytes.array());
            counts[FILTER]++;
            collectRuns(filtered);
            above = row;
            row = filtered;
        }
        counts[END_OF_BLOCK] = 1;
    }

    private void collectRuns(int[] row) {
        if (runs.length - runsEnd < 2 * width) {
            runs = Arrays.copyOf(runs, (int) Math.min(2L * runs.length + 2L * width, Integer.MAX_VALUE - 8));
        }
        for (int x = 0; x < row.length; ) {
            int pixel = row[x++];
            int start = x;
            while (x < row.length && row[x] == pixel) {
                x++;
            }
            runs[runsEnd++] = pixel;
            runs[runsEnd++] = x - start;
            counts[pixel & 0xff]++;
            counts[pixel >>> 8 & 0xff]++;
            counts[pixel >>> 16 & 0xff]++;
            counts[pixel >>> 24]++;
            for (int rest = x - start; rest > 0; rest -= LONGEST_RUN) {
                counts[RUN_SYMBOLS[rest < LONGEST_RUN ? rest : LONGEST_RUN]]++;
            }
        }
    }

    /** Deflate counts lengths from 3, in groups of four symbols that each have one extra bit more. */
    private static int extraBits(int length) {
        return Math.max(0, Integer.SIZE - 3 - Integer.numberOfLeadingZeros(length - 3));
    }

    private static int lengthSymbol(int length) {
        return END_OF_BLOCK + 1 + 4 * extraBits(length) + (length - 3 >> extraBits(length));
    }

    private byte[] deflate() {
        HuffmanCode code = HuffmanCode.forCounts(counts);
        long mostBits = 2048;
        for (int symbol = 0; symbol < SYMBOLS; symbol++) {
            mostBits += (long) counts[symbol] * (code.lengths()[symbol] + (symbol > END_OF_BLOCK ? 6 : 0));
        }
        words = new int[(int) (mostBits / Integer.SIZE)];
        putHeader(code);
        for (int at = 0; at < runsEnd; ) {
            at = putRow(at, code.bits(), code.lengths());
        }
        put(code.bits()[END_OF_BLOCK], code.lengths()[END_OF_BLOCK]);
        put(0, -pendingCount & 7);
        put(Integer.reverseBytes((int) checksum.getValue()), Integer.SIZE);

        byte[] data = new byte[4 * wordCount + pendingCount / Byte.SIZE];
        ByteBuffer.wrap(data).order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(words, 0, wordCount);
        for (int at = 4 * wordCount; at < data.length; at++, pendingBits >>>= Byte.SIZE) {
            data[at] = (byte) pendingBits;
        }
        return data;
    }

    private void putHeader(HuffmanCode code) {
        put(ZLIB_HEADER, 16);
        put(LAST_BLOCK_WITH_OWN_CODE, 3);
        put(SYMBOLS - 257, 5);
        put(DISTANCE_LENGTHS.length - 1, 5);
        // All 19 lengths of the length code follow, those of its three repeat symbols first.
        put(19 - 4, 4);
        for (int symbol = 0; symbol < 19; symbol++) {
            put(symbol < 3 ? 0 : 4, 3);
        }
        for (int[] lengths : List.of(code.lengths(), DISTANCE_LENGTHS)) {
            for (int length : lengths) {
                put(LENGTH_CODE.bits()[length], 4);
            }
        }
    }

    /** Returns where the next row's runs start. */
    private int putRow(int start, int[] bits, int[] lengths) {
        put(bits[FILTER], lengths[FILTER]);
        int at = start;
        for (int x = 0; x < width; x += 1 + runs[at + 1], at += 2) {
            int red = runs[at] & 0xff;
            int green = runs[at] >>> 8 & 0xff;
            int blue = runs[at] >>> 16 & 0xff;
            int alpha = runs[at] >>> 24;
            // Two calls of put, spelt out, since this is where the time goes.
            long pending = pendingBits | (long) (bits[red] | bits[green] << lengths[red]) << pendingCount;
            int total = pendingCount + lengths[red] + lengths[green];
            int word = wordCount;
            words[word] = (int) pending;
            word += total >>> 5;
            pending = pending >>> (total & Integer.SIZE)
                    | (long) (bits[blue] | bits[alpha] << lengths[blue]) << (total & 31);
            total = (total & 31) + lengths[blue] + lengths[alpha];
            words[word] = (int) pending;
            wordCount = word + (total >>> 5);
            pendingBits = pending >>> (total & Integer.SIZE);
            pendingCount = total & 31;
            for (int rest = runs[at + 1]; rest > 0; rest -= LONGEST_RUN) {
                int length = 4 * Math.min(rest, LONGEST_RUN);
                int extra = extraBits(length);
                int symbol = RUN_SYMBOLS[length / 4];
                put(
                        bits[symbol] | (length - 3 & (1 << extra) - 1 | 1 << extra) << lengths[symbol],
                        lengths[symbol] + extra + 1);
            }
        }
        return at;
    }

    /** Appends up to 32 bits. The word is stored whether it is full or not, which saves a branch. */
    private void put(int value, int count) {
        long pending = pendingBits | (value & 0xffffffffL) << pendingCount;
        int total = pendingCount + count;
        words[wordCount] = (int) pending;
        wordCount += total >>> 5;
        pendingBits = pending >>> (total & Integer.SIZE);
        pendingCount = total & 31;
    }
}
