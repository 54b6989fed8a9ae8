package dev.kiln.spine.skel;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.rig.Color;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Ints;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.VersionTrait;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The field types of the binary form. Nothing in it can be skipped, so every fault here ends the reading. */
final class SkelInput {
    private static final String DAMAGED = "The file is damaged, or not of the version it declares: export it again.";

    final RigDraft draft;

    private final ByteReader bytes;
    private final List<@Nullable String> strings = new ArrayList<>();
    private boolean editorData;

    SkelInput(ByteReader bytes, RigDraft draft) {
        this.bytes = bytes;
        this.draft = draft;
    }

    boolean has(VersionTrait trait) {
        return draft.version.has(trait);
    }

    Location location() {
        return bytes.location();
    }

    AssetException damaged(String problem) {
        return bytes.fault(Rule.MALFORMED_FILE, problem, DAMAGED);
    }

    /** Reads the switch that says whether the file has "nonessential" data, which only the editor uses. */
    void readEditorDataSwitch() {
        editorData = bool();
    }

    boolean hasEditorData() {
        return editorData;
    }

    /** Where the editor's data of one part goes. */
    Map<String, Object> editorData(EditorData.Part part, String... names) {
        return EditorData.of(draft.places).fields(part, names);
    }

    /** Reads a colour for the editor, if the file has editor data. JSON leaves out the {@code usual} one. */
    void editorColor(Map<String, Object> fields, String usual) {
        if (editorData) {
            note(fields, "color", EditorData.hex(rgba()), usual);
        }
    }

    /** Keeps an editor's value, unless it is the one that JSON leaves out, or none that JSON can hold. */
    static void note(Map<String, Object> fields, String name, @Nullable Object value, @Nullable Object usual) {
        if (value != null && !value.equals(usual) && !(value instanceof Float number && !Float.isFinite(number))) {
            fields.put(name, value);
        }
    }

    void readStringTable() {
        repeat(() -> strings.add(stringOrNull()));
    }

    int u8() {
        return bytes.u8();
    }

    int u16() {
        return bytes.u16();
    }

    boolean bool() {
        return bytes.bool();
    }

    SkelFlags flags() {
        return new SkelFlags(bytes.u8());
    }

    int i32() {
        return bytes.i32();
    }

    int varint() {
        return bytes.varint();
    }

    int zigzag() {
        int stored = varint();
        return stored >>> 1 ^ -(stored & 1);
    }

    float f32() {
        return bytes.f32();
    }

    float f32If(boolean present, float otherwise) {
        return present ? f32() : otherwise;
    }

    /** See {@link SkelFlags#withMix}. The editor sets the upper bit for a mix of 0 too. */
    float mix(SkelFlags flags, int bit) {
        return flags.has(bit) ? f32If(flags.has(bit + 1), 1) : 0;
    }

    float[] floats(long count) {
        return bytes.floats(count);
    }

    /** A count of things that take at least a byte each. */
    int count() {
        return checked(varint());
    }

    int checked(long count) {
        return bytes.count(count, 1);
    }

    /** A count, and then that many of something. */
    void repeat(Runnable item) {
        for (int left = count(); left > 0; left--) {
            item.run();
        }
    }

    Ints ints(IntSupplier item) {
        return ints(count(), item);
    }

    Ints ints(int count, IntSupplier item) {
        int[] values = new int[count];
        Arrays.setAll(values, i -> item.getAsInt());
        return Ints.of(values);
    }

    Ints shorts() {
        return ints(bytes::u16);
    }

    Color rgba() {
        return Color.ofRgba(i32());
    }

    int index(int size, String noun) {
        return inRange(varint(), size, noun);
    }

    int inRange(int index, int size, String noun) {
        if (index < 0 || index >= size) {
            throw bytes.fault(
                    Rule.REFERENCE_MISSING, noun + " number " + index + " is named, but there are " + size, DAMAGED);
        }
        return index;
    }

    int bone() {
        return index(draft.bones.size(), "bone");
    }

    int slot() {
        return index(draft.slots.size(), "slot");
    }

    /** A constraint, as its index in the rig. Before there was one list, files counted within each kind. */
    int constraint(ConstraintKind kind, int stored) {
        if (has(VersionTrait.CONSTRAINT_LIST)) {
            return inRange(stored, draft.constraints.count(), "constraint");
        }
        List<Integer> indices = draft.constraints.indicesOf(kind);
        return indices.get(inRange(stored, indices.size(), kind.key() + " constraint"));
    }

    <E extends Enum<E>> E constant(E[] constants, int code, String noun) {
        if (code < 0 || code >= constants.length) {
            throw damaged(code + " is no known " + noun);
        }
        return constants[code];
    }

    String string() {
        return required(stringOrNull());
    }

    @Nullable
    String stringOrNull() {
        int lengthPlusOne = varint();
        if (lengthPlusOne == 0) {
            return null;
        }
        return decode(
                bytes.bytes(has(VersionTrait.COUNTED_RECORDS) ? lengthPlusOne - 1L : bytesOf(lengthPlusOne - 1L)));
    }

    /** How many bytes the next {@code characters} UTF-16 units take. */
    private int bytesOf(long characters) {
        int start = bytes.position();
        for (int left = checked(characters); left > 0; ) {
            int first = bytes.u8();
            int more = first < 0xc0 ? 0 : first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
            bytes.skip(more);
            left -= more == 3 ? 2 : 1;
        }
        int length = bytes.position() - start;
        bytes.seek(start);
        return length;
    }

    /** A string from the table, where the version has one. */
    String shared() {
        return required(sharedOrNull());
    }

    String sharedOr(String fallback) {
        return Objects.requireNonNullElse(sharedOrNull(), fallback);
    }

    @Nullable
    String sharedOrNull() {
        if (!has(VersionTrait.STRING_TABLE)) {
            return stringOrNull();
        }
        int number = varint();
        return number == 0 ? null : strings.get(inRange(number - 1, strings.size(), "string"));
    }

    private String required(@Nullable String text) {
        if (text == null) {
            throw damaged("a name is missing");
        }
        return text;
    }

    private String decode(byte[] encoded) {
        // The editor writes a character beyond 16 bits as two surrogates, and other tools as one four-byte sequence.
        boolean fourBytes = IntStream.range(0, encoded.length).anyMatch(i -> (encoded[i] & 0xf8) == 0xf0);
        Charset charset = fourBytes ? StandardCharsets.UTF_8 : SkelOutput.CHARSET;
        try {
            return charset.newDecoder().decode(ByteBuffer.wrap(encoded)).toString();
        } catch (CharacterCodingException e) {
            throw damaged("a string is not valid UTF-8");
        }
    }
}
