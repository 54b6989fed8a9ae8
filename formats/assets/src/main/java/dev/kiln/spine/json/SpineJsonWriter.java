package dev.kiln.spine.json;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Inherit;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigIntegrity;
import dev.kiln.rig.Slot;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * Writes Spine's JSON skeleton, for the editor and the official runtimes of 3.8 to 4.3. A field is left out only where
 * all of that version's readers agree on its default.
 */
@Internal
public final class SpineJsonWriter {
    private static final int HASH_DIGITS = 16;
    private static final int MOST_REWRITES = 4;

    private final Rig rig;
    private final SpineVersion version;
    private final EditorData editor;

    private SpineJsonWriter(Rig rig, EditorData editor) {
        this.rig = rig;
        this.editor = editor;
        version = SpineVersion.of(rig).orElseThrow();
    }

    /**
     * Writes a rig in the Spine version that it has. Reading the text and writing it again gives the same text.
     *
     * @param rig one that has passed {@link RigIntegrity}, of Spine 3.8 or later, with only what that version has
     */
    public static String write(Rig rig, EditorData editor, boolean minify) {
        SpineJsonWriter writer = new SpineJsonWriter(rig, editor);
        String text = writer.root().text(!minify);
        // Spine 3 stores curves and angles in other terms than the rig, whose rounding takes a reading to settle.
        for (int i = 0; i < MOST_REWRITES && !writer.version.has(VersionTrait.CHANNELS); i++) {
            Source source = Source.ofText(Path.of(""), text);
            Diagnostics found = new Diagnostics();
            String again = found.attempt(
                            () -> JsonSkeleton.read(Json.of(source), null, found, new Places(source.file())))
                    .map(read -> new SpineJsonWriter(read, editor).root().text(!minify))
                    .orElse(text);
            if (again.equals(text)) {
                break;
            }
            text = again;
        }
        return text;
    }

    private JsonMembers root() {
        JsonMembers header = header();
        JsonMembers root = new JsonMembers()
                .put("skeleton", header)
                .list("bones", rig.bones().stream().map(this::bone).toList())
                .list("slots", rig.slots().stream().map(this::slot).toList());
        new JsonConstraintWriter(rig, version, editor).writeAll(root);
        root.list(
                "skins",
                rig.skins().stream()
                        .map(new JsonSkinWriter(rig, version, editor)::skin)
                        .toList());
        for (Event event : rig.events()) {
            root.child("events").put(event.name(), event(event));
        }
        for (Animation animation : rig.animations()) {
            JsonMembers groups = new JsonAnimationWriter(rig, version).write(animation);
            if (version.has(VersionTrait.REVISED_RECORDS)) {
                groups.copy(editor.fields(EditorData.Part.ANIMATION, animation.name()), "color");
            }
            root.child("animations").put(animation.name(), groups);
        }
        // Games use it to notice that a skeleton changed; nothing verifies it.
        UUID digest = UUID.nameUUIDFromBytes(root.text(false).getBytes(StandardCharsets.UTF_8));
        header.put("hash", digest.toString().replace("-", "").substring(0, HASH_DIGITS));
        return root;
    }

    private JsonMembers header() {
        JsonMembers header = new JsonMembers().put("hash", "").put("spine", version.buildFor(rig));
        Floats bounds = rig.origin().bounds();
        List<String> names = List.of("x", "y", "width", "height");
        IntStream.range(0, bounds.size()).forEach(i -> header.put(names.get(i), bounds.get(i)));
        if (version.has(VersionTrait.PHYSICS)) {
            header.put("referenceScale", rig.referenceScale(), Rig.DEFAULT_REFERENCE_SCALE);
        }
        return header.copy(editor.fields(EditorData.Part.SKELETON), "fps", "images", "audio");
    }

    private JsonMembers bone(Bone bone) {
        Bone.Local setup = bone.setup();
        Map<String, Object> editorFields = editor.fields(EditorData.Part.BONE, bone.name());
        JsonMembers json = new JsonMembers()
                .put("name", bone.name())
                .put(
                        "parent",
                        bone.parent() < 0
                                ? null
                                : rig.bones().get(bone.parent()).name(),
                        null)
                .put("length", bone.length(), 0)
                .put("rotation", setup.rotation(), 0)
                .put("x", setup.x(), 0)
                .put("y", setup.y(), 0)
                .put("scaleX", setup.scaleX(), 1)
                .put("scaleY", setup.scaleY(), 1)
                .put("shearX", setup.shearX(), 0)
                .put("shearY", setup.shearY(), 0)
                .put(version.has(VersionTrait.INHERIT_KEYS) ? "inherit" : "transform", bone.inherit(), Inherit.NORMAL)
                .flag("skin", bone.skinRequired())
                .copy(editorFields, "color");
        if (version.has(VersionTrait.EDITOR_LOOKS)) {
            json.copy(editorFields, "icon", "visible");
        }
        return version.has(VersionTrait.REVISED_RECORDS) ? json.copy(editorFields, "iconSize", "iconRotation") : json;
    }

    private JsonMembers slot(Slot slot) {
        Color dark = slot.dark();
        JsonMembers json = new JsonMembers()
                .put("name", slot.name())
                .put("bone", rig.bones().get(slot.bone()).name())
                .put("color", EditorData.hex(slot.color()), EditorData.hex(Color.WHITE))
                .put("dark", dark == null ? null : EditorData.hex(dark).substring(0, 6), null)
                .put("attachment", slot.attachment(), null)
                .put("blend", slot.blend(), Blend.NORMAL);
        return version.has(VersionTrait.EDITOR_LOOKS)
                ? json.copy(editor.fields(EditorData.Part.SLOT, slot.name()), "visible")
                : json;
    }

    private static JsonMembers event(Event event) {
        JsonMembers json = JsonAnimationWriter.payload(new JsonMembers(), event, new Event(event.name()));
        return Objects.requireNonNullElse(event.audio(), "").isEmpty() ? json : json.put("audio", event.audio());
    }
}
