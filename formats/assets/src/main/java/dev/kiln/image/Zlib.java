package dev.kiln.image;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Zlib streams through libdeflate, or through the JDK on a system for which libdeflate has no native library. */
final class Zlib {
    /** Below this many bytes the JDK is as fast, and the native library need not be loaded. */
    private static final int WORTH_NATIVE_INFLATING = 1 << 12;

    /** From this many bytes on, the size of the result is estimated from slices of the data. */
    private static final int WORTH_ESTIMATING = 1 << 21;

    private static final int SLICES = 16;
    private static final int SLICE_BYTES = 1 << 13;

    private static final AtomicBoolean LOADING_BEGUN = new AtomicBoolean();
    private static volatile boolean loadingDone;

    /** Loads the native library on first use. */
    private static final class Native {
        static final boolean AVAILABLE = load();

        private static boolean load() {
            try {
                new LibdeflateDecompressor().close();
                return true;
            } catch (LinkageError e) {
                return false;
            } finally {
                loadingDone = true;
            }
        }
    }

    private Zlib() {}

    /** Loads the native library now. */
    static boolean prepare() {
        LOADING_BEGUN.set(true);
        return Native.AVAILABLE;
    }

    /** Compresses the first {@code length} bytes. The level is libdeflate's, 1 to 12. */
    static byte[] deflate(byte[] data, int length, int level) {
        if (!Native.AVAILABLE) {
            return deflateWithJdk(data, length, level);
        }
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(level)) {
            // Room for the worst case is as large as the data, and touching that much memory takes a tenth of the time.
            byte[] room = new byte[length < WORTH_ESTIMATING ? 0 : likelyEnough(data, length)];
            int size = room.length == 0 ? 0 : compressor.zlibCompress(data, 0, length, room, 0, room.length);
            return size > 0 ? Arrays.copyOf(room, size) : compressor.zlibCompress(data, 0, length);
        }
    }

    /** Short slices at the lowest level compress worse than the whole does. */
    private static int likelyEnough(byte[] data, int length) {
        long bytes = 0;
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(1)) {
            for (int slice = 0; slice < SLICES; slice++) {
                bytes += compressor.zlibCompress(data, slice * (length / SLICES), SLICE_BYTES).length;
            }
        }
        return (int) Math.min(length, length / 16 + bytes * length / (SLICES * SLICE_BYTES));
    }

    static byte[] deflateWithJdk(byte[] data, int length, int level) {
        Deflater deflater = new Deflater(Math.min(level, Deflater.BEST_COMPRESSION));
        try {
            deflater.setInput(data, 0, length);
            deflater.finish();
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            byte[] buffer = new byte[1 << 16];
            while (!deflater.finished()) {
                out.write(buffer, 0, deflater.deflate(buffer));
            }
            return out.toByteArray();
        } finally {
            deflater.end();
        }
    }

    /**
     * Returns whether the stream filled the first {@code wanted} bytes of {@code out}. Whatever more it holds is
     * ignored, as PNG readers do.
     */
    static boolean inflate(byte[] stream, int start, int length, byte[] out, int wanted) {
        // While one thread loads the library, the others carry on without it.
        boolean worthIt = wanted >= WORTH_NATIVE_INFLATING && (loadingDone || !LOADING_BEGUN.getAndSet(true));
        return (worthIt && Native.AVAILABLE && inflateExactly(stream, start, length, out, wanted))
                || inflateWithJdk(stream, start, length, out, wanted);
    }

    private static boolean inflateExactly(byte[] stream, int start, int length, byte[] out, int wanted) {
        try (LibdeflateDecompressor decompressor = new LibdeflateDecompressor()) {
            decompressor.zlibDecompress(stream, start, length, out, 0, wanted);
            return true;
        } catch (LibdeflateException e) {
            return false;
        }
    }

    private static boolean inflateWithJdk(byte[] stream, int start, int length, byte[] out, int wanted) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stream, start, length);
            return inflater.inflate(out, 0, wanted) == wanted;
        } catch (DataFormatException e) {
            return false;
        } finally {
            inflater.end();
        }
    }
}
