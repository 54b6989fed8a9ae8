package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.container.ByteSlice;
import dev.kiln.flax.container.FileFaults;
import dev.kiln.flax.container.FlaxInput;
import dev.kiln.flax.container.FlaxOutput;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.container.TextMask;
import java.util.Optional;

/**
 * A typed value in a graph.
 *
 * @param payload as stored
 */
@Internal
public record GraphValue(int type, ByteSlice payload) {
    static final int NULL = 0;
    static final int VOID = 1;
    static final int BOOL = 2;
    public static final int INT = 3;
    public static final int FLOAT = 7;
    public static final int STRING = 10;
    static final int OBJECT = 11;
    static final int ASSET = 13;
    static final int BLOB = 14;
    static final int VEC2 = 16;
    static final int VEC3 = 17;
    static final int VEC4 = 18;
    static final int GUID = 20;
    static final int TYPE_NAME = 31;

    private static final int STRUCTURE = 12;
    private static final int ARRAY = 28;
    private static final int DICTIONARY = 29;
    private static final int MANAGED_OBJECT = 30;

    /** Stands where old files have the length of a UTF-16 type name, and says that a narrow one follows. */
    private static final int NARROW_NAME = Integer.MAX_VALUE;

    private static final int DEEPEST = 32;

    static GraphValue of(boolean value) {
        return new GraphValue(BOOL, new FlaxOutput().bool(value).toBytes());
    }

    public static GraphValue of(int value) {
        return new GraphValue(INT, new FlaxOutput().i32(value).toBytes());
    }

    static GraphValue of(float value) {
        return new GraphValue(FLOAT, new FlaxOutput().floats(value).toBytes());
    }

    static GraphValue of(Guid value) {
        return new GraphValue(GUID, new FlaxOutput().guid(value).toBytes());
    }

    public Optional<Guid> guid() {
        return type == GUID || type == ASSET || type == OBJECT
                ? Optional.of(new Guid(payload.i32(0), payload.i32(4), payload.i32(8), payload.i32(12)))
                : Optional.empty();
    }

    /** A string or a type's name; a whole number in digits, as old files have for a type; else empty. */
    String text() {
        if (type != STRING && type != TYPE_NAME) {
            return type == INT ? Integer.toString(payload.i32(0)) : "";
        }
        StringBuilder text = new StringBuilder();
        for (int at = 4; at < payload.size(); at += type == STRING ? 2 : 1) {
            int unit = TextMask.VARIANT_TEXT.apply(type == STRING ? payload.u16(at) : payload.u8(at));
            text.append((char) (type == STRING ? unit : unit & 0xff));
        }
        return text.toString();
    }

    /** Reads a type's code, and passes over its name. */
    static int readType(FlaxInput in) {
        int code = in.u8();
        int length = in.i32();
        if (length == NARROW_NAME) {
            in.blob();
        } else {
            in.skip(2L * length);
        }
        return code;
    }

    static FlaxOutput writeType(int code, FlaxOutput out) {
        return out.u8(code).i32(NARROW_NAME).text8("", TextMask.VARIANT_TYPE);
    }

    static GraphValue read(FlaxInput in) {
        return read(in, 0);
    }

    void write(FlaxOutput out) {
        writeType(type, out).bytes(payload);
    }

    private static GraphValue read(FlaxInput in, int depth) {
        int typePosition = in.position();
        if (depth > DEEPEST) {
            throw in.stop(
                    Rule.GRAPH_INVALID,
                    typePosition,
                    "values are nested over " + DEEPEST + " deep",
                    FileFaults.DAMAGED);
        }
        int type = readType(in);
        int start = in.position();
        switch (type) {
            case STRING -> in.text16(TextMask.VARIANT_TEXT);
            case BLOB, TYPE_NAME -> in.blob();
            case STRUCTURE, MANAGED_OBJECT -> {
                if (in.u8() == 1) {
                    in.blob();
                }
            }
            case ARRAY, DICTIONARY ->
                in.repeat(in.count(5, "values") * (type == ARRAY ? 1 : 2), () -> read(in, depth + 1));
            default -> in.skip(fixedSize(type, in, typePosition));
        }
        return new GraphValue(type, in.since(start));
    }

    private static int fixedSize(int type, FlaxInput in, int typePosition) {
        return switch (type) {
            case NULL, VOID -> 0;
            case BOOL -> 1;
            case 35, 36 -> 2;
            case INT, 4, FLOAT -> 4;
            case 5, 6, 8, 9, 15, VEC2, 32 -> 8;
            case VEC3, 33 -> 12;
            case OBJECT, ASSET, GUID, VEC4, 19, 22, 23, 25, 34, 37 -> 16;
            case 21, 26, 38 -> 24;
            case 39 -> 32;
            case 24 -> 40;
            case 27 -> 64;
            default ->
                throw in.stop(
                        Rule.GRAPH_INVALID, typePosition, "a value has the unknown type " + type, FileFaults.DAMAGED);
        };
    }
}
