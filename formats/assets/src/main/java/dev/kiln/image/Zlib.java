package dev.kiln.image;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateDecompressor;
import com.fulcrumgenomics.jlibdeflate.LibdeflateException;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/** Zlib streams through libdeflate, or through the JDK on a system for which libdeflate has no native library. */
final class Zlib {
    /** Below this many bytes the JDK is as fast, and the native library need not be loaded. */
    private static final int WORTH_NATIVE_INFLATING = 1 << 12;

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

    /** Compresses the first {@code length} bytes. The level is libdeflate's, 1 to 12. */
    static byte[] deflate(byte[] data, int length, int level) {
        if (!Native.AVAILABLE) {
            return deflateWithJdk(data, length, level);
        }
        try (LibdeflateCompressor compressor = new LibdeflateCompressor(level)) {
            return compressor.zlibCompress(data, 0, length);
        }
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

    /** Returns whether the stream filled {@code out}. Whatever more it holds is ignored, as PNG readers do. */
    static boolean inflate(byte[] stream, int length, byte[] out) {
        // While one thread loads the library, the others carry on without it.
        boolean worthIt = out.length >= WORTH_NATIVE_INFLATING && (loadingDone || !LOADING_BEGUN.getAndSet(true));
        return (worthIt && Native.AVAILABLE && inflateExactly(stream, length, out))
                || inflateWithJdk(stream, length, out);
    }

    private static boolean inflateExactly(byte[] stream, int length, byte[] out) {
        try (LibdeflateDecompressor decompressor = new LibdeflateDecompressor()) {
            decompressor.zlibDecompress(stream, 0, length, out, 0, out.length);
            return true;
        } catch (LibdeflateException e) {
            return false;
        }
    }

    private static boolean inflateWithJdk(byte[] stream, int length, byte[] out) {
        Inflater inflater = new Inflater();
        try {
            inflater.setInput(stream, 0, length);
            return inflater.inflate(out) == out.length;
        } catch (DataFormatException e) {
            return false;
        } finally {
            inflater.end();
        }
    }
}
