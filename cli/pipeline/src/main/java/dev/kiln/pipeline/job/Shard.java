package dev.kiln.pipeline.job;

import dev.kiln.Internal;
import java.nio.charset.StandardCharsets;
import java.util.zip.CRC32;

/**
 * One of several machines' shares of a batch.
 *
 * @param index from 1 to {@code count}
 */
@Internal
public record Shard(int index, int count) {
    public static final Shard ALL = new Shard(1, 1);

    /** From {@code I/N}. Throws an {@link IllegalArgumentException} that says what is expected. */
    public static Shard parse(String text) {
        if (text.matches("\\d{1,6}/\\d{1,6}")) {
            String[] parts = text.split("/");
            Shard shard = new Shard(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]));
            if (shard.index >= 1 && shard.index <= shard.count) {
                return shard;
            }
        }
        throw new IllegalArgumentException("expected I/N with I from 1 to N, such as 2/4");
    }

    /** Whether an item is this shard's. It depends on the key alone, so adding items moves no others. */
    public boolean owns(String key) {
        // A CRC is linear, so similar names would fall together without the multiplication.
        CRC32 crc = new CRC32();
        crc.update(key.getBytes(StandardCharsets.UTF_8));
        long scattered = crc.getValue() * 0x9E3779B97F4A7C15L >>> 32;
        return scattered % count == index - 1;
    }

    @Override
    public String toString() {
        return index + "/" + count;
    }
}
