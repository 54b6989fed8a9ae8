package dev.kiln.io;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntFunction;

/** Reads binary fields in order. Running past the end throws an {@link AssetException} with the byte offset. */
@Internal
public class ByteReader {
    private final ByteBuffer buffer;
    private final IntFunction<Location> places;
    private final Rule truncationRule;

    public ByteReader(Source source, ByteOrder order, Rule truncationRule) {
        this(ByteBuffer.wrap(source.bytes()).order(order), at -> Location.atByte(source.file(), at), truncationRule);
    }

    /** Reads a slice of a file, or unpacked data; {@code places} tells where in the file a position of it lies. */
    protected ByteReader(ByteBuffer buffer, IntFunction<Location> places, Rule truncationRule) {
        this.buffer = buffer;
        this.places = places;
        this.truncationRule = truncationRule;
    }

    /** An independent reader over a slice of another's bytes. */
    protected ByteReader(ByteReader whole, int start, int length) {
        this(
                whole.buffer.slice(start, length).order(whole.buffer.order()),
                at -> whole.at(start + at),
                whole.truncationRule);
    }

    public int position() {
        return buffer.position();
    }

    public int remaining() {
        return buffer.remaining();
    }

    public Location location() {
        return at(position());
    }

    public Location at(int position) {
        return places.apply(position);
    }

    /** A fault at the present position, to throw. */
    public AssetException fault(Rule rule, String problem, String remedy) {
        return new AssetException(rule, location(), problem, remedy);
    }

    public void seek(long position) {
        if (position < 0 || position > buffer.limit()) {
            throw cut(
                    position(),
                    "an offset points to " + position + ", outside the " + buffer.limit() + " bytes of data");
        }
        buffer.position((int) position);
    }

    public void skip(long count) {
        need(count).position(position() + (int) count);
    }

    /** Checks a count read from the file against the bytes left, before anything is allocated for it. */
    public int count(long count, int leastBytesEach) {
        if (count < 0 || count > remaining() / leastBytesEach) {
            throw cut(position(), "a count of " + count + " does not fit the " + remaining() + " bytes left");
        }
        return (int) count;
    }

    public byte i8() {
        return need(1).get();
    }

    public int u8() {
        return i8() & 0xff;
    }

    public boolean bool() {
        return i8() != 0;
    }

    public short i16() {
        return need(2).getShort();
    }

    public int u16() {
        return i16() & 0xffff;
    }

    public int i32() {
        return need(4).getInt();
    }

    public long u32() {
        return i32() & 0xffffffffL;
    }

    public long i64() {
        return need(8).getLong();
    }

    public double f64() {
        return need(8).getDouble();
    }

    public float f32() {
        return need(4).getFloat();
    }

    /** Seven bits a byte, lowest first, in at most five bytes. */
    public int varint() {
        int value = 0;
        for (int shift = 0; shift < 35; shift += 7) {
            byte group = i8();
            value |= (group & 0x7f) << shift;
            if (group >= 0) {
                return value;
            }
        }
        throw cut(position(), "a variable-length number runs past five bytes");
    }

    public byte[] bytes(long count) {
        byte[] bytes = new byte[count(count, 1)];
        buffer.get(bytes);
        return bytes;
    }

    public float[] floats(long count) {
        float[] floats = new float[count(count, Float.BYTES)];
        for (int i = 0; i < floats.length; i++) {
            floats[i] = buffer.getFloat();
        }
        return floats;
    }

    private ByteBuffer need(long count) {
        if (count < 0 || count > remaining()) {
            throw cut(
                    position(),
                    "the data ends early: " + count + " more bytes are needed and " + remaining() + " are left");
        }
        return buffer;
    }

    protected AssetException cut(int position, String problem) {
        return new AssetException(
                truncationRule, at(position), problem, "The file is cut short or damaged; export or copy it again.");
    }
}
