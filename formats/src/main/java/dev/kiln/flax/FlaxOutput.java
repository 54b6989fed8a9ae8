package dev.kiln.flax;

import dev.kiln.io.ByteWriter;
import java.nio.ByteOrder;
import java.util.List;
import java.util.function.Consumer;

/** Writes the engine's primitive types; the mirror of {@link FlaxInput}. */
final class FlaxOutput {
    private final ByteWriter out = new ByteWriter(ByteOrder.LITTLE_ENDIAN);

    FlaxOutput u8(int value) {
        out.u8(value);
        return this;
    }

    FlaxOutput bool(boolean value) {
        out.bool(value);
        return this;
    }

    FlaxOutput u16(int value) {
        out.u16(value);
        return this;
    }

    FlaxOutput i32(int value) {
        out.i32(value);
        return this;
    }

    FlaxOutput i64(long value) {
        out.i64(value);
        return this;
    }

    FlaxOutput f64(double value) {
        out.f64(value);
        return this;
    }

    FlaxOutput floats(float... values) {
        out.floats(values);
        return this;
    }

    FlaxOutput zeros(int count) {
        out.bytes(new byte[count]);
        return this;
    }

    FlaxOutput bytes(Bytes bytes) {
        out.bytes(bytes.toArray());
        return this;
    }

    FlaxOutput blob(Bytes bytes) {
        return i32(bytes.size()).bytes(bytes);
    }

    <T> FlaxOutput list(List<T> items, Consumer<T> writer) {
        i32(items.size());
        items.forEach(writer);
        return this;
    }

    FlaxOutput guid(Guid id) {
        return i32(id.a()).i32(id.b()).i32(id.c()).i32(id.d());
    }

    FlaxOutput text16(String text, TextMask mask) {
        return i32(text.length()).units16(text, mask);
    }

    FlaxOutput units16(String text, TextMask mask) {
        text.chars().forEach(unit -> out.u16(mask.apply(unit)));
        return this;
    }

    FlaxOutput text8(String text, TextMask mask) {
        i32(text.length());
        text.chars().forEach(unit -> out.u8(mask.apply(unit)));
        return this;
    }

    FlaxOutput vec3(Vec3 vector) {
        return floats(vector.toArray());
    }

    FlaxOutput transform(Transform transform) {
        return vec3(transform.position()).floats(transform.rotation().toArray()).vec3(transform.scale());
    }

    int size() {
        return out.size();
    }

    Bytes toBytes() {
        return Bytes.of(out.toByteArray());
    }
}
