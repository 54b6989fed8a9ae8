package dev.kiln.spine.skel;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Slot;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;

/** Writes Spine's binary skeleton, for the official runtimes of 3.8 to 4.3. */
@Internal
public final class SkelWriter {
    /** The first version that can be written. */
    public static final SpineVersion OLDEST = SpineVersion.V3_8;

    /** The frame rate of the editor's timeline where JSON states none. */
    private static final float USUAL_FPS = 30;

    private final SkelOutput out;
    private final Rig rig;

    private SkelWriter(SkelOutput out) {
        this.out = out;
        rig = out.rig;
    }

    /**
     * Writes a rig in the Spine version that it has; {@code VersionChange} gives it another.
     *
     * @param rig one that has passed {@link RigIntegrity}, of Spine 3.8 or later
     * @param editor empty for a file without "nonessential" data
     * @param places where its parts were read, to locate what the format cannot hold
     * @return the file; of no use if errors were added to {@code diagnostics}
     */
    public static byte[] write(Rig rig, EditorData editor, Places places, Diagnostics diagnostics) {
        SpineVersion version = SpineVersion.of(rig)
                .filter(it -> !it.isBefore(OLDEST))
                .orElseThrow(() -> new IllegalArgumentException("the rig must be of Spine " + OLDEST + " or later"));
        return new SkelWriter(new SkelOutput(rig, version, editor, places, diagnostics)).file();
    }

    /** The table of strings precedes their uses, and the hash precedes what it covers, so those come last here. */
    private byte[] file() {
        out.list(IntStream.range(0, rig.bones().size()).boxed().toList(), this::bone);
        out.list(rig.slots(), this::slot);
        SkelConstraintWriter constraints = new SkelConstraintWriter(out);
        constraints.writeAll();
        SkelSkinWriter skins = new SkelSkinWriter(out);
        skins.writeAll();
        out.list(rig.events(), this::event);
        out.list(rig.animations(), animation -> new SkelAnimationWriter(out, skins, animation).write());
        constraints.writeSliderAnimations();
        byte[] body = out.take();

        out.string(out.version.buildFor(rig));
        Floats bounds = rig.origin().bounds();
        out.floats(bounds.isEmpty() ? Floats.of(0, 0, 0, 0) : bounds);
        out.floatIf(out.has(VersionTrait.PHYSICS), rig.referenceScale());
        editorSettings();
        out.stringTable();
        out.bytes(body);
        byte[] content = out.take();

        hash(content);
        out.bytes(content);
        return out.take();
    }

    private void editorSettings() {
        out.bool(out.hasEditorData);
        if (out.hasEditorData) {
            Map<String, Object> fields = out.editor.fields(EditorData.Part.SKELETON);
            out.editorNumber(fields, "fps", USUAL_FPS);
            out.string((String) fields.get("images"));
            out.string((String) fields.get("audio"));
        }
    }

    /** Games use it to notice that a skeleton changed; nothing verifies it. */
    private void hash(byte[] content) {
        UUID digest = UUID.nameUUIDFromBytes(content);
        if (out.has(VersionTrait.NUMERIC_HASH)) {
            out.i64(digest.getMostSignificantBits());
        } else {
            out.string(digest.toString().replace("-", ""));
        }
    }

    private void bone(int index) {
        Bone bone = rig.bones().get(index);
        out.string(bone.name());
        if (index > 0) {
            out.require(bone.parent() >= 0, bone, "a second root, as bone \"" + bone.name() + "\" is");
            out.varint(bone.parent());
        }
        Bone.Local setup = bone.setup();
        out.floats(
                setup.rotation(), setup.x(), setup.y(), setup.scaleX(), setup.scaleY(), setup.shearX(), setup.shearY());
        boolean inheritFirst = out.has(VersionTrait.REVISED_RECORDS);
        out.floatIf(!inheritFirst, bone.length());
        out.u8(bone.inherit().ordinal());
        out.floatIf(inheritFirst, bone.length());
        out.bool(bone.skinRequired());
        boneLooks(out.editor.fields(EditorData.Part.BONE, bone.name()));
    }

    private void boneLooks(Map<String, Object> fields) {
        out.editorColor(fields, EditorData.BONE_COLOR);
        if (out.hasEditorData && out.has(VersionTrait.EDITOR_LOOKS)) {
            out.string((String) fields.get("icon"));
            if (out.has(VersionTrait.REVISED_RECORDS)) {
                out.editorNumber(fields, "iconSize", 1);
                out.editorNumber(fields, "iconRotation", 0);
            }
            visibility(fields);
        }
    }

    private void visibility(Map<String, Object> fields) {
        out.bool((Boolean) fields.getOrDefault("visible", true));
    }

    private void slot(Slot slot) {
        out.string(slot.name());
        out.varint(slot.bone());
        out.i32(slot.color().toRgba());
        Color dark = slot.dark();
        out.i32(dark == null ? SkelSkeleton.NO_DARK_COLOR : dark.toRgba() >>> 8);
        out.shared(slot.attachment());
        out.varint(slot.blend().ordinal());
        if (out.hasEditorData && out.has(VersionTrait.EDITOR_LOOKS)) {
            visibility(out.editor.fields(EditorData.Part.SLOT, slot.name()));
        }
    }

    private void event(Event event) {
        if (out.has(VersionTrait.PACKED_RECORDS)) {
            out.string(event.name());
        } else {
            out.shared(event.name());
        }
        out.zigzag(event.intValue());
        out.floats(event.floatValue());
        out.string(event.text());
        out.string(hasAudio(event) ? event.audio() : null);
        if (hasAudio(event)) {
            out.floats(event.volume(), event.balance());
        }
    }

    /** An empty path counts as none, since readers disagree on whether volume and balance follow it. */
    static boolean hasAudio(Event event) {
        return event.audio() != null && !event.audio().isEmpty();
    }
}
