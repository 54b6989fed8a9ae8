package dev.kiln.spine.json;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Constraint;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.AttachmentType;
import dev.kiln.spine.version.SpineVersion;
import dev.kiln.spine.version.VersionTrait;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Writes the skins and attachments of a JSON skeleton; the mirror of {@link JsonSkins}. */
final class JsonSkinWriter {
    private final Rig rig;
    private final SpineVersion version;
    private final EditorData editor;

    JsonSkinWriter(Rig rig, SpineVersion version, EditorData editor) {
        this.rig = rig;
        this.version = version;
        this.editor = editor;
    }

    JsonMembers skin(Skin skin) {
        JsonMembers json = new JsonMembers().put("name", skin.name());
        if (version.has(VersionTrait.EDITOR_LOOKS)) {
            json.copy(editor.fields(EditorData.Part.SKIN, skin.name()), "color");
        }
        json.list(
                "bones",
                skin.bones().stream()
                        .mapToObj(bone -> rig.bones().get(bone).name())
                        .toList());
        for (ConstraintKind kind : version.constraintKinds()) {
            json.list(
                    kind.key(),
                    skin.constraints().stream()
                            .mapToObj(rig.constraints()::get)
                            .filter(it -> ConstraintKind.of(it) == kind)
                            .map(Constraint::name)
                            .toList());
        }
        JsonMembers bySlot = json.child("attachments");
        skin.entries().stream()
                .sorted(Comparator.comparingInt(Skin.Entry::slot))
                .forEach(entry -> bySlot.child(slot(entry.slot())).put(entry.key(), attachment(skin, entry)));
        return json;
    }

    private String slot(int index) {
        return rig.slots().get(index).name();
    }

    private Map<String, Object> editorFields(Skin skin, Skin.Entry entry) {
        return editor.fields(EditorData.Part.ATTACHMENT, skin.name(), slot(entry.slot()), entry.key());
    }

    private JsonMembers attachment(Skin skin, Skin.Entry entry) {
        Attachment attachment = entry.attachment();
        Map<String, Object> editorFields = editorFields(skin, entry);
        if (attachment instanceof Attachment.Quad it) {
            return start(entry, AttachmentType.REGION)
                    .put("x", it.x(), 0)
                    .put("y", it.y(), 0)
                    .put("scaleX", it.scaleX(), 1)
                    .put("scaleY", it.scaleY(), 1)
                    .put("rotation", it.rotation(), 0)
                    .put("width", it.width())
                    .put("height", it.height());
        } else if (attachment instanceof Attachment.Mesh it) {
            return start(entry, AttachmentType.MESH)
                    .put("uvs", it.uvs())
                    .put("triangles", it.triangles())
                    .put("vertices", numbers(it.vertices()))
                    .put("hull", it.hull())
                    .copy(editorFields, "edges", "width", "height");
        } else if (attachment instanceof Attachment.LinkedMesh it) {
            return link(entry, it, editorFields);
        } else if (attachment instanceof Attachment.Point it) {
            return start(entry, AttachmentType.POINT)
                    .put("x", it.x(), 0)
                    .put("y", it.y(), 0)
                    .put("rotation", it.rotation(), 0)
                    .copy(editorFields, "color");
        }
        Vertices vertices = ((Attachment.Shaped) attachment).vertices();
        return outline(entry)
                .put("vertexCount", vertices.count())
                .put("vertices", numbers(vertices))
                .copy(editorFields, "color");
    }

    private JsonMembers outline(Skin.Entry entry) {
        if (entry.attachment() instanceof Attachment.Spline it) {
            return start(entry, AttachmentType.PATH)
                    .flag("closed", it.closed())
                    .put("constantSpeed", it.constantSpeed(), true)
                    .put("lengths", it.lengths());
        } else if (entry.attachment() instanceof Attachment.Clipping it) {
            return start(entry, AttachmentType.CLIPPING)
                    .put("end", it.endSlot() < 0 ? null : slot(it.endSlot()), null)
                    .flag("convex", it.convex())
                    .flag("inverse", it.inverse());
        }
        return start(entry, AttachmentType.BOUNDINGBOX);
    }

    private static JsonMembers start(Skin.Entry entry, AttachmentType type) {
        String name = entry.attachment().name();
        JsonMembers json =
                new JsonMembers().put("type", type, AttachmentType.REGION).put("name", name, entry.key());
        if (entry.attachment() instanceof Attachment.Textured textured) {
            Picture picture = textured.picture();
            json.put("path", picture.path(), name)
                    .put("color", EditorData.hex(picture.color()), EditorData.hex(Color.WHITE));
            Picture.Sequence it = picture.sequence();
            if (it != null) {
                json.child("sequence")
                        .put("count", it.count())
                        .put("start", it.start(), 1)
                        .put("digits", it.digits(), 0)
                        .put("setup", it.setupFrame(), 0);
            }
        }
        return json;
    }

    /** A link that was made for a sequence's frame has the size of its source. */
    private JsonMembers link(Skin.Entry entry, Attachment.LinkedMesh link, Map<String, Object> editorFields) {
        Skin.Entry source = rig.entry(link.source());
        Skin skin = rig.skins().get(link.source().skin());
        return start(entry, AttachmentType.LINKEDMESH)
                .put("skin", skin.name(), Skin.DEFAULT)
                .put("slot", slot(source.slot()), slot(entry.slot()))
                .put(version.has(VersionTrait.LINKS_ACROSS_SLOTS) ? "source" : "parent", source.key())
                .put(version.has(VersionTrait.SEQUENCES) ? "timelines" : "deform", link.inheritsTimelines(), true)
                .copy(editorFields.isEmpty() ? editorFields(skin, source) : editorFields, "width", "height");
    }

    private static Object numbers(Vertices vertices) {
        if (!vertices.isWeighted()) {
            return vertices.positions();
        }
        List<Number> numbers = new ArrayList<>();
        int influence = 0;
        for (int count : vertices.influenceCounts().toArray()) {
            numbers.add(count);
            for (int end = influence + count; influence < end; influence++) {
                Collections.addAll(
                        numbers,
                        vertices.bones().get(influence),
                        vertices.positions().get(2 * influence),
                        vertices.positions().get(2 * influence + 1),
                        vertices.weights().get(influence));
            }
        }
        return numbers;
    }
}
