package dev.kiln.io;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Builds binary data field by field; the mirror of {@link ByteReader}. */
@Internal
public class ByteWriter {
    private ByteBuffer buffer;

    public ByteWriter(ByteOrder order) {
        buffer = ByteBuffer.allocate(256).order(order);
    }

    public int size() {
        return buffer.position();
    }

    public ByteWriter u8(int value) {
        room(1).put((byte) value);
        return this;
    }

    public ByteWriter bool(boolean value) {
        return u8(value ? 1 : 0);
    }

    public ByteWriter u16(int value) {
        room(2).putShort((short) value);
        return this;
    }

    public ByteWriter i32(int value) {
        room(4).putInt(value);
        return this;
    }

    public ByteWriter i64(long value) {
        room(8).putLong(value);
        return this;
    }

    public ByteWriter f32(float value) {
        room(4).putFloat(value);
        return this;
    }

    public ByteWriter f64(double value) {
        room(8).putDouble(value);
        return this;
    }

    public ByteWriter varint(int value) {
        int rest = value;
        for (; (rest & ~0x7f) != 0; rest >>>= 7) {
            u8(rest & 0x7f | 0x80);
        }
        return u8(rest);
    }

    public ByteWriter bytes(byte[] bytes) {
        room(bytes.length).put(bytes);
        return this;
    }

    public ByteWriter floats(float... values) {
        for (float value : values) {
            f32(value);
        }
        return this;
    }

    public byte[] toByteArray() {
        return Arrays.copyOf(buffer.array(), size());
    }

    /** Returns all that was written so far, and empties the writer. */
    public byte[] take() {
        byte[] written = toByteArray();
        buffer.clear();
        return written;
    }

    private ByteBuffer room(int count) {
        if (buffer.remaining() < count) {
            ByteBuffer larger = ByteBuffer.allocate(Math.max(2 * buffer.capacity(), size() + count));
            buffer = larger.order(buffer.order()).put(buffer.flip());
        }
        return buffer;
    }
}
