package dev.kiln.spine.skel;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Color;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.version.AttachmentType;
import dev.kiln.spine.version.VersionTrait;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the skins and attachments of a binary skeleton; the mirror of {@link SkelSkins}. */
final class SkelSkinWriter {
    /** Some runtimes keep vertex indices as signed 16-bit numbers. */
    private static final int MOST_MESH_VERTICES = 32_768;

    private final SkelOutput out;
    private final Rig rig;
    private final boolean packed;
    /** The skin that goes first and needs no name; -1 if there is none. An empty one would be lost there. */
    private final int defaultSkin;
    /** For a mesh, the other slots in which linked meshes follow its timelines. */
    private final Map<AttachmentRef, Set<Integer>> followingSlots = new HashMap<>();

    SkelSkinWriter(SkelOutput out) {
        this.out = out;
        rig = out.rig;
        packed = out.has(VersionTrait.PACKED_RECORDS);
        defaultSkin = rig.skin(Skin.DEFAULT)
                .filter(skin -> !skin.entries().isEmpty())
                .map(rig.skins()::indexOf)
                .orElse(-1);
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.LinkedMesh link
                        && link.inheritsTimelines()
                        && rig.entry(link.source()).slot() != entry.slot()) {
                    followingSlots
                            .computeIfAbsent(link.source(), source -> new TreeSet<>())
                            .add(entry.slot());
                }
            }
        }
    }

    /** The number by which the file knows one of the rig's skins. */
    int skinNumber(int skin) {
        return skin == defaultSkin ? 0 : skin < defaultSkin ? skin + 1 : skin;
    }

    void writeAll() {
        if (defaultSkin < 0) {
            out.varint(0);
        } else {
            Skin skin = rig.skins().get(defaultSkin);
            if (!skin.bones().isEmpty() || !skin.constraints().isEmpty()) {
                out.warnDropped(skin, "the bones and constraints of the default skin", "List them in a named skin.");
            }
            entries(defaultSkin);
        }
        List<Integer> named = IntStream.range(0, rig.skins().size())
                .filter(skin -> skin != defaultSkin)
                .boxed()
                .toList();
        out.list(named, skin -> {
            head(rig.skins().get(skin));
            entries(skin);
        });
    }

    private void head(Skin skin) {
        if (packed) {
            out.string(skin.name());
        } else {
            out.shared(skin.name());
        }
        if (out.has(VersionTrait.EDITOR_LOOKS)) {
            out.editorColor(out.editor.fields(EditorData.Part.SKIN, skin.name()), EditorData.SKIN_COLOR);
        }
        out.varints(skin.bones());
        if (out.has(VersionTrait.CONSTRAINT_LIST)) {
            out.varints(skin.constraints());
            return;
        }
        for (ConstraintKind kind : out.version.constraintKinds()) {
            out.varints(Ints.of(skin.constraints().stream()
                    .filter(index -> ConstraintKind.of(rig.constraints().get(index)) == kind)
                    .map(out::constraintNumber)
                    .toArray()));
        }
    }

    private void entries(int skin) {
        Map<Integer, List<AttachmentRef>> bySlot = IntStream.range(
                        0, rig.skins().get(skin).entries().size())
                .mapToObj(entry -> new AttachmentRef(skin, entry))
                .collect(Collectors.groupingBy(ref -> rig.entry(ref).slot(), LinkedHashMap::new, Collectors.toList()));
        out.list(bySlot.entrySet(), slot -> {
            out.varint(slot.getKey());
            out.list(slot.getValue(), this::entry);
        });
    }

    private void entry(AttachmentRef ref) {
        Skin.Entry entry = rig.entry(ref);
        out.shared(entry.key());
        Attachment attachment = entry.attachment();
        if (attachment instanceof Attachment.Quad quad) {
            quad(entry, quad);
        } else if (attachment instanceof Attachment.Mesh mesh) {
            mesh(ref, mesh);
        } else if (attachment instanceof Attachment.LinkedMesh link) {
            link(entry, link);
        } else if (attachment instanceof Attachment.Spline spline) {
            spline(entry, spline);
        } else if (attachment instanceof Attachment.Clipping clipping) {
            clipping(entry, clipping);
        } else if (attachment instanceof Attachment.BoundingBox box) {
            start(
                    entry,
                    AttachmentType.BOUNDINGBOX,
                    SkelFlags.of().with(4, box.vertices().isWeighted()));
            countedVertices(box.vertices());
        } else if (attachment instanceof Attachment.Point point) {
            start(entry, AttachmentType.POINT, SkelFlags.of());
            out.floats(point.rotation(), point.x(), point.y());
        }
        if (out.hasEditorData) {
            editorData(attachment, editorFields(ref));
        }
    }

    private Map<String, Object> editorFields(AttachmentRef ref) {
        Skin.Entry entry = rig.entry(ref);
        return out.editor.fields(
                EditorData.Part.ATTACHMENT,
                rig.skins().get(ref.skin()).name(),
                rig.slots().get(entry.slot()).name(),
                entry.key());
    }

    /** The end of an attachment's record. The colours are those that the editor gives each type. */
    private void editorData(Attachment attachment, Map<String, Object> fields) {
        if (attachment instanceof Attachment.Mesh) {
            Ints edges = (Ints) fields.getOrDefault("edges", Ints.EMPTY);
            if (packed) {
                out.varints(edges);
            } else {
                out.shorts(edges);
            }
            size(fields);
        } else if (attachment instanceof Attachment.LinkedMesh link) {
            size(fields.isEmpty() ? editorFields(link.source()) : fields);
        } else if (attachment instanceof Attachment.Spline) {
            out.editorColor(fields, "ff7f00ff");
        } else if (attachment instanceof Attachment.Clipping) {
            out.editorColor(fields, "ce3a3aff");
        } else if (attachment instanceof Attachment.BoundingBox) {
            out.editorColor(fields, "60f000ff");
        } else if (attachment instanceof Attachment.Point) {
            out.editorColor(fields, "f1f100ff");
        }
    }

    private void size(Map<String, Object> fields) {
        out.editorNumber(fields, "width", 0);
        out.editorNumber(fields, "height", 0);
    }

    /** The type and name. Only a packed record has a place for {@code flags}. */
    private void start(Skin.Entry entry, AttachmentType type, SkelFlags flags) {
        String name = entry.attachment().name();
        boolean ownName = !name.equals(entry.key());
        if (!packed) {
            out.shared(ownName ? name : null);
            out.u8(type.ordinal());
            return;
        }
        out.flags(flags.withField(0, type.ordinal()).with(3, ownName));
        if (ownName) {
            out.shared(name);
        }
    }

    /** As {@link #start}, and then the path; in a packed record, the whole picture. */
    private void startTextured(Skin.Entry entry, AttachmentType type, boolean lastFlag) {
        Picture picture = ((Attachment.Textured) entry.attachment()).picture();
        boolean ownPath = !picture.path().equals(entry.attachment().name());
        boolean tinted = picture.color().toRgba() != Color.WHITE.toRgba();
        start(
                entry,
                type,
                SkelFlags.of()
                        .with(4, ownPath)
                        .with(5, tinted)
                        .with(6, picture.sequence() != null)
                        .with(7, lastFlag));
        if (ownPath || !packed) {
            out.shared(ownPath ? picture.path() : null);
        }
        if (packed) {
            if (tinted) {
                out.i32(picture.color().toRgba());
            }
            sequence((Attachment.Textured) entry.attachment());
        }
    }

    private void sequence(Attachment.Textured attachment) {
        Picture.Sequence sequence = attachment.picture().sequence();
        require(sequence == null || out.has(VersionTrait.SEQUENCES), attachment, "the sequence");
        if (out.has(VersionTrait.SEQUENCES) && !packed) {
            out.bool(sequence != null);
        }
        if (sequence != null) {
            IntStream.of(sequence.count(), sequence.start(), sequence.digits(), sequence.setupFrame())
                    .forEach(out::varint);
        }
    }

    private void require(boolean possible, Attachment attachment, String what) {
        out.require(possible, attachment, what + " of attachment \"" + attachment.name() + "\"");
    }

    private void quad(Skin.Entry entry, Attachment.Quad quad) {
        startTextured(entry, AttachmentType.REGION, quad.rotation() != 0);
        out.floatIf(!packed || quad.rotation() != 0, quad.rotation());
        out.floats(quad.x(), quad.y(), quad.scaleX(), quad.scaleY(), quad.width(), quad.height());
        if (!packed) {
            out.i32(quad.picture().color().toRgba());
            sequence(quad);
        }
    }

    private void mesh(AttachmentRef ref, Attachment.Mesh mesh) {
        int count = mesh.vertices().count();
        require(count <= MOST_MESH_VERTICES, mesh, "the " + count + " vertices");
        startTextured(rig.entry(ref), AttachmentType.MESH, mesh.vertices().isWeighted());
        if (!packed) {
            out.i32(mesh.picture().color().toRgba());
            out.varint(count);
            out.floats(mesh.uvs());
            out.shorts(mesh.triangles());
            vertices(mesh.vertices());
            out.varint(mesh.hull());
            sequence(mesh);
            return;
        }
        // The count of triangles is not stored but taken to be 2n - hull - 2. Where hand-made data breaks that rule,
        // the hull gives way, since no pose depends on it, and triangles of no area make up any rest.
        int hull = Math.min(count, 2 * count - 2 - mesh.triangles().size() / 3);
        out.varint(hull);
        countedVertices(mesh.vertices());
        out.floats(mesh.uvs());
        Arrays.stream(Arrays.copyOf(mesh.triangles().toArray(), 3 * (2 * count - hull - 2)))
                .forEach(out::varint);
        if (out.has(VersionTrait.LINKS_ACROSS_SLOTS)) {
            out.list(followingSlots.getOrDefault(ref, Set.of()), out::varint);
        }
    }

    private void link(Skin.Entry entry, Attachment.LinkedMesh link) {
        Skin.Entry source = rig.entry(link.source());
        boolean acrossSlots = out.has(VersionTrait.LINKS_ACROSS_SLOTS);
        require(acrossSlots || source.slot() == entry.slot(), link, "the link to another slot");
        startTextured(entry, AttachmentType.LINKEDMESH, link.inheritsTimelines());
        int skin = link.source().skin();
        if (packed) {
            if (acrossSlots) {
                out.varint(source.slot());
            }
            out.varint(skinNumber(skin));
            out.shared(source.key());
            return;
        }
        out.i32(link.picture().color().toRgba());
        out.shared(skin == defaultSkin ? null : rig.skins().get(skin).name());
        out.shared(source.key());
        out.bool(link.inheritsTimelines());
        sequence(link);
    }

    private void spline(Skin.Entry entry, Attachment.Spline spline) {
        SkelFlags flags = SkelFlags.of().with(4, spline.closed()).with(5, spline.constantSpeed());
        start(entry, AttachmentType.PATH, flags.with(6, spline.vertices().isWeighted()));
        if (!packed) {
            out.bool(spline.closed());
            out.bool(spline.constantSpeed());
        }
        countedVertices(spline.vertices());
        out.floats(spline.lengths());
    }

    private void clipping(Skin.Entry entry, Attachment.Clipping clipping) {
        require(
                out.has(VersionTrait.CLIPPING_MODES) || !(clipping.convex() || clipping.inverse()),
                clipping,
                "the mode");
        SkelFlags flags = SkelFlags.of().with(5, clipping.convex()).with(6, clipping.inverse());
        start(entry, AttachmentType.CLIPPING, flags.with(4, clipping.vertices().isWeighted()));
        // A mask that ends at its own slot lasts to the last slot, as one with no end does.
        out.varint(clipping.endSlot() < 0 ? entry.slot() : clipping.endSlot());
        countedVertices(clipping.vertices());
    }

    private void countedVertices(Vertices vertices) {
        out.varint(vertices.count());
        vertices(vertices);
    }

    private void vertices(Vertices vertices) {
        if (!packed) {
            out.bool(vertices.isWeighted());
        }
        Floats positions = vertices.positions();
        if (!vertices.isWeighted()) {
            out.floats(positions);
            return;
        }
        if (out.has(VersionTrait.REVISED_RECORDS)) {
            out.varint(vertices.count() + vertices.bones().size());
        }
        int influence = 0;
        for (int count : vertices.influenceCounts().toArray()) {
            out.varint(count);
            for (int end = influence + count; influence < end; influence++) {
                out.varint(vertices.bones().get(influence));
                out.floats(
                        positions.get(2 * influence),
                        positions.get(2 * influence + 1),
                        vertices.weights().get(influence));
            }
        }
    }
}
