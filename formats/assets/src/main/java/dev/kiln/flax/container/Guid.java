package dev.kiln.flax.container;

import dev.kiln.Internal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** An asset's id, as the engine's four words. */
@Internal
public record Guid(int a, int b, int c, int d) {
    public static final Guid NONE = new Guid(0, 0, 0, 0);

    /** The same id for the same name, on every run. */
    public static Guid derivedFrom(String name) {
        ByteBuffer hash = ByteBuffer.wrap(
                ByteSlice.of(("kiln:" + name).getBytes(StandardCharsets.UTF_8)).sha256());
        return new Guid(hash.getInt(), hash.getInt(), hash.getInt(), hash.getInt());
    }

    /** With the last word made from the other three. The editor's random ids, as of a duplicate, have no such mark. */
    public Guid marked() {
        return new Guid(a, b, c, derivedFrom(a + " " + b + " " + c).d());
    }

    /** The engine's text form: 32 hex digits. */
    @Override
    public String toString() {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits(a) + hex.toHexDigits(b) + hex.toHexDigits(c) + hex.toHexDigits(d);
    }
}
