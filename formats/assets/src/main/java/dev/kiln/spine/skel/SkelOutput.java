package dev.kiln.spine.skel;

import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteWriter;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The field types of the binary form, for writing; the mirror of {@link SkelInput}. */
final class SkelOutput extends ByteWriter {
    /** UTF-8 with each surrogate encoded by itself, because the official readers know no four-byte sequences. */
    static final Charset CHARSET = Charset.forName("CESU-8");

    final Rig rig;
    final SpineVersion version;
    final EditorData editor;
    /** Whether the file gets "nonessential" data: for all of its parts, or for none. */
    final boolean hasEditorData;

    private final Places places;
    private final Diagnostics diagnostics;
    private final Map<String, Integer> strings = new LinkedHashMap<>();
    private final int[] constraintNumbers;

    SkelOutput(Rig rig, SpineVersion version, EditorData editor, Places places, Diagnostics diagnostics) {
        super(ByteOrder.BIG_ENDIAN);
        this.rig = rig;
        this.version = version;
        this.editor = editor;
        hasEditorData = !editor.isEmpty();
        this.places = places;
        this.diagnostics = diagnostics;
        int[] seen = new int[ConstraintKind.values().length];
        constraintNumbers = new int[rig.constraints().size()];
        for (int i = 0; i < constraintNumbers.length; i++) {
            int kind = ConstraintKind.of(rig.constraints().get(i)).ordinal();
            constraintNumbers[i] = has(VersionTrait.CONSTRAINT_LIST) ? i : seen[kind]++;
        }
    }

    boolean has(VersionTrait trait) {
        return version.has(trait);
    }

    /** Reports an error unless the file can hold what {@code part} has. Writing goes on, to find the other errors. */
    void require(boolean possible, Object part, String what) {
        if (!possible) {
            diagnostics.add(
                    Rule.FEATURE_UNSUPPORTED,
                    places.of(part),
                    "a binary skeleton of Spine " + version + " cannot hold " + what,
                    "Change the source, or convert to .kiln.");
        }
    }

    void warnDropped(Object part, String what, String remedy) {
        diagnostics.add(Rule.FEATURE_DROPPED, places.of(part), "a binary skeleton has no place for " + what, remedy);
    }

    /** The number by which the file knows one of the rig's constraints. */
    int constraintNumber(int index) {
        return constraintNumbers[index];
    }

    /** A part's colour in the editor, if the file has editor data. {@code usual} is RRGGBBAA. */
    void editorColor(Map<String, Object> fields, String usual) {
        if (hasEditorData) {
            i32(HexFormat.fromHexDigits((String) fields.getOrDefault("color", usual)));
        }
    }

    /** One of the editor's numbers, if the file has editor data. */
    void editorNumber(Map<String, Object> fields, String name, float usual) {
        floatIf(hasEditorData, (Float) fields.getOrDefault(name, usual));
    }

    void flags(SkelFlags flags) {
        u8(flags.bits());
    }

    void zigzag(int value) {
        varint(value << 1 ^ value >> 31);
    }

    void floats(Floats values) {
        floats(values.toArray());
    }

    void floatIf(boolean present, float value) {
        if (present) {
            f32(value);
        }
    }

    /** The float that {@link SkelFlags#withMix} may promise. */
    void mix(float mix) {
        floatIf(mix != 0 && mix != 1, mix);
    }

    <T> void list(Collection<T> items, Consumer<T> item) {
        varint(items.size());
        items.forEach(item);
    }

    void varints(Ints values) {
        varint(values.size());
        values.stream().forEach(this::varint);
    }

    void shorts(Ints values) {
        varint(values.size());
        values.stream().forEach(this::u16);
    }

    void string(@Nullable String text) {
        byte[] encoded = text == null ? new byte[0] : text.getBytes(CHARSET);
        varint(text == null ? 0 : encoded.length + 1).bytes(encoded);
    }

    /** A string by its number in the table. */
    void shared(@Nullable String text) {
        varint(text == null ? 0 : strings.computeIfAbsent(text, it -> strings.size() + 1));
    }

    /** The table of every string that {@link #shared} has been given. */
    void stringTable() {
        list(strings.keySet(), this::string);
    }
}
