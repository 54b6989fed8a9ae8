package dev.kiln.renderer.software;

/** Arithmetic on four channels at once: each has 16 bits of a long, in the order R, B, G, A from the lowest. */
final class PackedChannels {
    private static final long LOW_BYTES = 0x00ff00ff00ff00ffL;
    private static final long HALVES = 0x0080008000800080L;
    private static final long ONES = 0x0001000100010001L;

    private PackedChannels() {}

    static long spread(int abgr) {
        long wide = abgr & 0xffffffffL;
        return (wide | wide << 24) & LOW_BYTES;
    }

    static int pack(long lanes) {
        return (int) (lanes | lanes >>> 24);
    }

    /** From {@code a} at weight 0 to {@code b} at 256. */
    static long mix(long a, long b, int weight) {
        return (a * (256 - weight) + b * weight + HALVES) >>> 8 & LOW_BYTES;
    }

    /** Times {@code factor} / 255, rounded. */
    static long scale(long lanes, int factor) {
        long product = lanes * factor + HALVES;
        return (product + (product >>> 8 & LOW_BYTES)) >>> 8 & LOW_BYTES;
    }

    /** The sum, held at 255. */
    static long add(long a, long b) {
        long sum = a + b;
        return (sum | (sum >>> 8 & ONES) * 255) & LOW_BYTES;
    }
}
