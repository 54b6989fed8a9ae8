package dev.kiln.flax.container;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Quat;
import dev.kiln.flax.math.Vec3;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Decimals;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Reads the engine's primitive types from part of a file, and reports faults at their byte offsets. */
@Internal
public final class FlaxInput extends ByteReader {
    /** Squared lengths of rotations within this of 1 are rounding. */
    private static final float UNIT_SLACK = 0.01f;

    private final ByteSlice bytes;
    private final FileFaults faults;

    /**
     * Starts at the first of the bytes.
     *
     * @param unpacked whether the bytes were decompressed, so that every place in them is {@code fileOffset}
     */
    FlaxInput(Path file, ByteSlice bytes, long fileOffset, boolean unpacked, Rule ruleWhenCut, FileFaults faults) {
        super(bytes.buffer(), at -> Location.atByte(file, unpacked ? fileOffset : fileOffset + at), ruleWhenCut);
        this.bytes = bytes;
        this.faults = faults;
    }

    /** A reader of its own over some of another's bytes. */
    public FlaxInput(FlaxInput whole, int start, int length) {
        super(whole, start, length);
        this.bytes = whole.bytes.slice(start, length);
        this.faults = whole.faults;
    }

    /** What was read since a position. */
    public ByteSlice since(int start) {
        return bytes.slice(start, position() - start);
    }

    /** A fault that ends the reading, to throw. */
    public AssetException stop(Rule rule, int position, String problem, String remedy) {
        return new AssetException(rule, at(position), problem, remedy);
    }

    public void report(Rule rule, int position, String problem, String remedy) {
        faults.add(rule, at(position), problem, remedy);
    }

    /** Reports something odd that the engine copes with, whatever the rule's own severity. */
    public void warn(Rule rule, int position, String problem, String remedy) {
        faults.add(new Diagnostic(rule, Severity.WARNING, at(position), problem, remedy));
    }

    public void expectEnd(String what) {
        if (remaining() > 0) {
            report(
                    Rule.TRAILING_BYTES,
                    position(),
                    what + " is followed by " + Decimals.count(remaining(), "unused byte"),
                    "The file may be damaged, or from a newer Flax.");
        }
    }

    /** Reads a 32-bit count of things that each take some bytes at least, and checks that they fit. */
    public int count(int leastBytesEach, String things) {
        int start = position();
        return fitting(i32(), leastBytesEach, start, things);
    }

    /** Checks a count that was read at a position against the bytes left, before anything is allocated for it. */
    public int fitting(long count, int leastBytesEach, int countPosition, String things) {
        if (count < 0 || count > remaining() / leastBytesEach) {
            String problem = count + " " + things + " do not fit the " + Decimals.count(remaining(), "byte") + " left";
            throw cut(countPosition, problem);
        }
        return (int) count;
    }

    /** A counted list. */
    public <T> List<T> list(int leastBytesEach, String things, Supplier<T> reader) {
        return repeat(count(leastBytesEach, things), reader);
    }

    public <T> List<T> repeat(int count, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(reader.get());
        }
        return List.copyOf(items);
    }

    public ByteSlice view(long count) {
        int start = position();
        skip(count);
        return since(start);
    }

    /** A size and that many bytes. */
    public ByteSlice blob() {
        return view(count(1, "bytes"));
    }

    public Guid guid() {
        return new Guid(i32(), i32(), i32(), i32());
    }

    public String text16(TextMask mask) {
        return units16(count(2, "characters"), mask);
    }

    String units16(int count, TextMask mask) {
        char[] units = new char[count(count, 2)];
        for (int i = 0; i < count; i++) {
            units[i] = (char) mask.apply(u16());
        }
        return new String(units);
    }

    public String text8(TextMask mask) {
        byte[] units = blob().toArray();
        for (int i = 0; i < units.length; i++) {
            units[i] = (byte) mask.apply(units[i]);
        }
        return new String(units, StandardCharsets.ISO_8859_1);
    }

    /** Reads numbers, and reports the first that is not finite as part of {@code what}. */
    public float[] floats(int count, String what) {
        int start = position();
        float[] values = floats(count);
        for (int i = 0; i < count; i++) {
            if (!Float.isFinite(values[i])) {
                report(Rule.VALUE_NOT_FINITE, start + 4 * i, what + " holds " + values[i], FileFaults.DAMAGED);
                break;
            }
        }
        return values;
    }

    public float f32(String what) {
        return floats(1, what)[0];
    }

    public Vec3 vec3(String what) {
        float[] v = floats(3, what);
        return new Vec3(v[0], v[1], v[2]);
    }

    public NodeTransform transform(String what) {
        int start = position();
        float[] v = floats(10, what);
        Quat rotation = new Quat(v[3], v[4], v[5], v[6]);
        checkUnit(rotation, start + 12, what);
        return new NodeTransform(new Vec3(v[0], v[1], v[2]), rotation, new Vec3(v[7], v[8], v[9]));
    }

    /** Returns whether it found nothing to report. */
    public boolean checkUnit(Quat rotation, int position, String what) {
        float squared = rotation.dot(rotation);
        if (Float.isFinite(squared) && Math.abs(squared - 1) > UNIT_SLACK) {
            report(
                    Rule.ROTATION_NOT_UNIT,
                    position,
                    what + " holds a quaternion of length " + Decimals.format(Math.sqrt(squared), 3),
                    "It distorts the mesh; normalise it.");
            return false;
        }
        return true;
    }
}
