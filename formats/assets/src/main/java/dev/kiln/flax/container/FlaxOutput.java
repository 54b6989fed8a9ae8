package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.io.ByteWriter;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;

/** Writes the engine's primitive types; the mirror of {@link FlaxInput}. */
@Internal
public final class FlaxOutput {
    private final ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);

    public FlaxOutput u8(int value) {
        out.u8(value);
        return this;
    }

    public FlaxOutput bool(boolean value) {
        out.bool(value);
        return this;
    }

    public FlaxOutput u16(int value) {
        out.u16(value);
        return this;
    }

    public FlaxOutput i32(int value) {
        out.i32(value);
        return this;
    }

    public FlaxOutput i64(long value) {
        out.i64(value);
        return this;
    }

    public FlaxOutput f64(double value) {
        out.f64(value);
        return this;
    }

    public FlaxOutput floats(float... values) {
        out.floats(values);
        return this;
    }

    public FlaxOutput zeros(int count) {
        out.bytes(new byte[count]);
        return this;
    }

    public FlaxOutput bytes(ByteSlice bytes) {
        out.bytes(bytes.toArray());
        return this;
    }

    public FlaxOutput blob(ByteSlice bytes) {
        return i32(bytes.size()).bytes(bytes);
    }

    public <T> FlaxOutput list(List<T> items, Consumer<T> writer) {
        i32(items.size());
        items.forEach(writer);
        return this;
    }

    public FlaxOutput guid(Guid id) {
        return i32(id.a()).i32(id.b()).i32(id.c()).i32(id.d());
    }

    public FlaxOutput text16(String text, TextMask mask) {
        return i32(text.length()).units16(text, mask);
    }

    FlaxOutput units16(String text, TextMask mask) {
        text.chars().forEach(unit -> out.u16(mask.apply(unit)));
        return this;
    }

    public FlaxOutput text8(String text, TextMask mask) {
        i32(text.length());
        text.chars().forEach(unit -> out.u8(mask.apply(unit)));
        return this;
    }

    public FlaxOutput vec3(Vec3 vector) {
        return floats(vector.toArray());
    }

    public FlaxOutput transform(NodeTransform transform) {
        return vec3(transform.position()).floats(transform.rotation().toArray()).vec3(transform.scale());
    }

    public int size() {
        return out.size();
    }

    public ByteSlice toBytes() {
        return ByteSlice.of(out.toByteArray());
    }
}
