package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.nio.file.Path;

/** The most that Kiln accepts. Each is above what real projects need, and is checked before the memory is taken. */
@Internal
public enum Limit {
    FILE_BYTES(512L << 20, "bytes in a file"),
    TEXT_BYTES(64L << 20, "bytes in a text file"),
    DECOMPRESSED_BYTES(512L << 20, "decompressed bytes"),
    JSON_DEPTH(200, "levels of JSON nesting"),
    IMAGE_SIDE(32_768, "pixels along an image's side"),
    IMAGE_PIXELS(16_384L * 16_384, "pixels in an image"),
    COUNT(65_535, "bones, slots, constraints, skins, events, animations or mesh vertices"),
    KEYS(4_000_000, "keys in a rig"),
    DEFORM_VALUES(32_000_000, "deform and draw order values in a rig"),
    ANIMATION_SECONDS(3600, "seconds in an animation"),
    FRAMES(100_000, "frames to render or bake");

    private final long most;
    private final String unit;

    Limit(long most, String unit) {
        this.most = most;
        this.unit = unit;
    }

    public long most() {
        return most;
    }

    /** Throws an {@link AssetException} if {@code amount} is over the limit. */
    public void check(long amount, Location where) {
        if (amount > most) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    where,
                    amount + " " + unit + " is over Kiln's limit of " + most,
                    "Split or reduce the asset; if the figure is absurd, the file is damaged.");
        }
    }

    /** Throws an {@link AssetException} if one allocation of this size would leave the Java heap too little. */
    public static void checkHeap(long bytes, Location where) {
        long heap = Runtime.getRuntime().maxMemory();
        if (bytes > heap / 2) {
            throw heapExceeded(where, "this needs " + (bytes >> 20) + " MB at once");
        }
    }

    /** Runs work, and turns its running out of memory into an {@link AssetException} that names a file. */
    public static void withinHeap(Path subject, Runnable work) {
        try {
            work.run();
        } catch (OutOfMemoryError e) {
            throw heapExceeded(Location.of(subject), "memory ran out");
        }
    }

    private static AssetException heapExceeded(Location where, String need) {
        return new AssetException(
                Rule.LIMIT_EXCEEDED,
                where,
                need + ", and Java's heap is " + (Runtime.getRuntime().maxMemory() >> 20) + " MB",
                "Give Java more memory, for example with KILN_OPTS=-Xmx4g, or use fewer --threads.");
    }
}
