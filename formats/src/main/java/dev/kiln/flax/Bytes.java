package dev.kiln.flax;

import dev.kiln.io.Sha256;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A view of part of an array that nobody changes. Two are equal when their contents are. */
final class Bytes {
    static final Bytes EMPTY = of(new byte[0]);

    private final ByteBuffer content;

    private Bytes(ByteBuffer content) {
        this.content = content.order(ByteOrder.LITTLE_ENDIAN);
    }

    static Bytes of(byte[] bytes) {
        return new Bytes(ByteBuffer.wrap(bytes));
    }

    static Bytes ofText(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    int size() {
        return content.limit();
    }

    Bytes slice(int offset, int length) {
        return new Bytes(content.slice(offset, length));
    }

    /** A little-endian cursor of its own, at the start. */
    ByteBuffer buffer() {
        return content.duplicate().order(ByteOrder.LITTLE_ENDIAN);
    }

    int u8(int offset) {
        return content.get(offset) & 0xff;
    }

    int u16(int offset) {
        return content.getShort(offset) & 0xffff;
    }

    int i32(int offset) {
        return content.getInt(offset);
    }

    float f32(int offset) {
        return content.getFloat(offset);
    }

    byte[] toArray() {
        byte[] copy = new byte[size()];
        content.get(0, copy);
        return copy;
    }

    String text() {
        return new String(toArray(), StandardCharsets.UTF_8);
    }

    byte[] sha256() {
        return Sha256.of(buffer());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bytes bytes && content.equals(bytes.content);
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
