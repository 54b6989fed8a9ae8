package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.files.Sha256;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A view of part of an array that nobody changes. Two are equal when their contents are. */
@Internal
public final class ByteSlice {
    public static final ByteSlice EMPTY = of(new byte[0]);

    private final ByteBuffer content;

    private ByteSlice(ByteBuffer content) {
        this.content = content.order(ByteOrder.LITTLE_ENDIAN);
    }

    public static ByteSlice of(byte[] bytes) {
        return new ByteSlice(ByteBuffer.wrap(bytes));
    }

    public static ByteSlice ofText(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public int size() {
        return content.limit();
    }

    public ByteSlice slice(int offset, int length) {
        return new ByteSlice(content.slice(offset, length));
    }

    /** A little-endian cursor of its own, at the start. */
    ByteBuffer buffer() {
        return content.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    public int u8(int offset) {
        return content.get(offset) & 0xff;
    }

    public int u16(int offset) {
        return content.getShort(offset) & 0xffff;
    }

    public int i32(int offset) {
        return content.getInt(offset);
    }

    public float f32(int offset) {
        return content.getFloat(offset);
    }

    public byte[] toArray() {
        byte[] copy = new byte[size()];
        content.get(0, copy);
        return copy;
    }

    public String text() {
        return new String(toArray(), StandardCharsets.UTF_8);
    }

    public byte[] sha256() {
        return Sha256.of(buffer());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ByteSlice bytes && content.equals(bytes.content);
    }

    @Override
    public int hashCode() {
        return content.hashCode();
    }

    @Override
    public String toString() {
        return size() + " bytes";
    }
}
