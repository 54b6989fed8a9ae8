package dev.kiln.spine.skel;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.ByteReader;
import dev.kiln.io.Decimals;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.draft.RigDraft;
import dev.kiln.spine.version.EarlyBones;
import dev.kiln.spine.version.VersionTrait;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** Reads a binary export of any version: the header, bones, slots and events here, and the rest through its helpers. */
final class SkelSkeleton {
    /** In place of a slot's dark colour. */
    static final int NO_DARK_COLOR = -1;

    private final SkelInput in;
    private final RigDraft draft;

    private SkelSkeleton(SkelInput in) {
        this.in = in;
        draft = in.draft;
    }

    /** Reads all that follows the header, in the layout of one version. */
    static Rig read(Source source, SkelHeader header, RigDraft draft) {
        ByteReader bytes = new ByteReader(source, ByteOrder.BIG_ENDIAN, Rule.MALFORMED_FILE);
        bytes.seek(header.end());
        SkelInput in = new SkelInput(bytes, draft);
        Rig rig = new SkelSkeleton(in).rig(draft.version.originText(header.version()));
        if (bytes.remaining() > 0) {
            throw in.damaged("the skeleton ends " + Decimals.count(bytes.remaining(), "byte") + " before the file");
        }
        return rig;
    }

    private Rig rig(String versionText) {
        boolean origin = in.has(VersionTrait.BOUNDS_ORIGIN);
        Floats bounds = Floats.of(in.f32If(origin, 0), in.f32If(origin, 0), in.f32(), in.f32());
        float referenceScale = in.f32If(in.has(VersionTrait.PHYSICS), Rig.DEFAULT_REFERENCE_SCALE);
        editorSettings();
        if (in.has(VersionTrait.STRING_TABLE)) {
            in.readStringTable();
        }
        parts(draft.bones, this::bone);
        SkelConstraints constraints = new SkelConstraints(in);
        if (in.has(VersionTrait.PATHS)) {
            parts(draft.slots, this::slot);
            constraints.readAll();
        } else {
            constraints.readAll();
            parts(draft.slots, this::slot);
        }
        new SkelSkins(in).readAll();
        parts(draft.events, this::event);
        parts(draft.animations, () -> SkelAnimation.read(in));
        constraints.readSliderAnimations();
        return draft.finish(versionText, bounds, referenceScale);
    }

    /** The frame rate, and the folders of images and audio. */
    private void editorSettings() {
        in.readEditorDataSwitch();
        if (in.hasEditorData()) {
            Map<String, Object> fields = in.editorData(EditorData.Part.SKELETON);
            SkelInput.note(fields, "fps", in.f32If(in.has(VersionTrait.FRAME_RATE), 0), 0f);
            SkelInput.note(fields, "images", in.stringOrNull(), null);
            if (in.has(VersionTrait.AUDIO)) {
                SkelInput.note(fields, "audio", in.stringOrNull(), null);
            }
        }
    }

    private <T> void parts(List<T> parts, Supplier<T> part) {
        in.repeat(() -> {
            Location where = in.location();
            Limit.COUNT.check(parts.size() + 1L, where);
            parts.add(draft.places.put(part.get(), where));
        });
    }

    private Bone bone() {
        String name = in.string();
        boolean rootImplied = in.has(VersionTrait.COUNTED_RECORDS);
        int parent = !rootImplied ? in.varint() - 1 : draft.bones.isEmpty() ? -1 : in.varint();
        if (parent < (rootImplied && !draft.bones.isEmpty() ? 0 : -1) || parent >= draft.bones.size()) {
            throw new AssetException(
                    Rule.HIERARCHY_INVALID,
                    in.location(),
                    "bone \"" + name + "\" has bone number " + parent + " as its parent, which does not come before it",
                    "The file is damaged: export it again.");
        }
        Bone bone = in.has(VersionTrait.SHEAR) ? boneWithShear(name, parent) : boneWithoutShear(name, parent);
        boneLooks(in.editorData(EditorData.Part.BONE, name));
        return bone;
    }

    private Bone boneWithoutShear(String name, int parent) {
        float[] numbers = in.floats(6);
        boolean flips = !in.has(VersionTrait.SKEWING_BONES);
        float shearX = EarlyBones.shear(flips && in.bool());
        float shearY = EarlyBones.shear(flips && in.bool());
        Bone.Local setup = new Bone.Local(numbers[0], numbers[1], numbers[4], numbers[2], numbers[3], shearX, shearY);
        boolean inheritsScale = in.bool();
        return new Bone(name, parent, numbers[5], setup, EarlyBones.inherit(in.bool(), inheritsScale), false);
    }

    private Bone boneWithShear(String name, int parent) {
        float rotation = in.f32();
        Bone.Local setup = new Bone.Local(in.f32(), in.f32(), rotation, in.f32(), in.f32(), in.f32(), in.f32());
        boolean inheritFirst = in.has(VersionTrait.REVISED_RECORDS);
        float earlyLength = in.f32If(!inheritFirst, 0);
        Inherit inherit = in.has(VersionTrait.INHERIT_MODES)
                ? in.constant(Inherit.values(), in.u8(), "inherit mode")
                : EarlyBones.inherit(in.bool(), in.bool());
        float length = in.f32If(inheritFirst, earlyLength);
        boolean skinRequired = in.has(VersionTrait.SKIN_PARTS) && in.bool();
        return new Bone(name, parent, length, setup, inherit, skinRequired);
    }

    private void boneLooks(Map<String, Object> fields) {
        in.editorColor(fields, EditorData.BONE_COLOR);
        if (in.hasEditorData() && in.has(VersionTrait.EDITOR_LOOKS)) {
            SkelInput.note(fields, "icon", in.stringOrNull(), "");
            SkelInput.note(fields, "iconSize", in.f32If(in.has(VersionTrait.REVISED_RECORDS), 1), 1f);
            SkelInput.note(fields, "iconRotation", in.f32If(in.has(VersionTrait.REVISED_RECORDS), 0), 0f);
            SkelInput.note(fields, "visible", in.bool(), true);
        }
    }

    private Slot slot() {
        String name = in.string();
        int bone = in.bone();
        Color color = in.rgba();
        int dark = in.has(VersionTrait.DARK_COLORS) ? in.i32() : NO_DARK_COLOR;
        Slot slot = new Slot(
                name,
                bone,
                color,
                dark == NO_DARK_COLOR ? null : Color.ofRgba(dark << 8 | 0xff),
                in.sharedOrNull(),
                in.constant(Blend.values(), in.varint(), "blend mode"));
        if (in.hasEditorData() && in.has(VersionTrait.EDITOR_LOOKS)) {
            SkelInput.note(in.editorData(EditorData.Part.SLOT, name), "visible", in.bool(), true);
        }
        return slot;
    }

    private Event event() {
        String name = in.has(VersionTrait.PACKED_RECORDS) ? in.string() : in.shared();
        int intValue = in.zigzag();
        float floatValue = in.f32();
        String text = Objects.requireNonNullElse(in.stringOrNull(), "");
        String audio = in.has(VersionTrait.AUDIO) ? in.stringOrNull() : null;
        return new Event(
                name, intValue, floatValue, text, audio, in.f32If(audio != null, 1), in.f32If(audio != null, 0));
    }
}
