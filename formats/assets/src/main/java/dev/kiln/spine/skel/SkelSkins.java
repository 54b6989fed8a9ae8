package dev.kiln.spine.skel;

import dev.kiln.diagnostic.Location;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.ConstraintKind;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.draft.DraftSkins;
import dev.kiln.spine.draft.EditorData;
import dev.kiln.spine.draft.VerticesBuilder;
import dev.kiln.spine.version.AttachmentType;
import dev.kiln.spine.version.VersionTrait;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the skins and attachments of a binary export. Since 4.2 a byte of flags stands for several fields. */
final class SkelSkins {
    private final SkelInput in;
    private final DraftSkins skins;
    private final boolean packed;

    /** Of the attachment being read. */
    private SkelFlags flags = new SkelFlags(0);

    private Map<String, Object> editorFields = new HashMap<>();
    private String skinName = Skin.DEFAULT;

    SkelSkins(SkelInput in) {
        this.in = in;
        skins = in.draft.skins;
        packed = in.has(VersionTrait.PACKED_RECORDS);
    }

    void readAll() {
        Location where = in.location();
        int slotCount = in.count();
        if (slotCount > 0) {
            skins.begin(Skin.DEFAULT, Ints.EMPTY, Ints.EMPTY, where);
            entries(slotCount);
        }
        in.repeat(() -> {
            head();
            entries(in.count());
        });
        skins.resolveLinks();
    }

    private void head() {
        Location where = in.location();
        String name = packed ? in.string() : in.shared();
        skinName = name;
        if (in.has(VersionTrait.EDITOR_LOOKS)) {
            in.editorColor(in.editorData(EditorData.Part.SKIN, name), EditorData.SKIN_COLOR);
        }
        Ints bones = Ints.EMPTY;
        IntStream.Builder constraints = IntStream.builder();
        if (in.has(VersionTrait.SKIN_PARTS)) {
            bones = in.ints(in::bone);
            List<ConstraintKind> kinds = in.draft.version.constraintKinds();
            for (ConstraintKind kind : in.has(VersionTrait.CONSTRAINT_LIST) ? kinds.subList(0, 1) : kinds) {
                in.repeat(() -> constraints.add(in.constraint(kind, in.varint())));
            }
        }
        skins.begin(name, bones, in.draft.constraints.enabledBy(constraints.build()), where);
    }

    private void entries(int slotCount) {
        for (int i = 0; i < slotCount; i++) {
            int slot = in.slot();
            in.repeat(() -> entry(slot));
        }
    }

    private void entry(int slot) {
        Location where = in.location();
        String key = in.shared();
        editorFields = in.editorData(
                EditorData.Part.ATTACHMENT, skinName, in.draft.slots.get(slot).name(), key);
        flags = packed ? in.flags() : flags;
        String name = present(3) ? in.sharedOr(key) : key;
        int type = packed ? flags.field(0, 3) : in.u8();
        if (!in.has(VersionTrait.PATHS)) {
            EarlySkelAttachments early = new EarlySkelAttachments(in);
            if (early.isLink(type)) {
                skins.addLink(slot, key, link(name, slot, where));
            } else {
                skins.add(slot, key, early.attachment(type, name, this::edgesAndSize), where);
            }
            return;
        }
        switch (in.constant(AttachmentType.values(), type, "attachment type")) {
            case REGION -> skins.add(slot, key, quad(name), where);
            case MESH -> skins.add(slot, key, packed ? packedMesh(name) : mesh(name), where);
            case LINKEDMESH ->
                skins.addLink(slot, key, packed ? packedLink(name, slot, where) : link(name, slot, where));
            case BOUNDINGBOX -> addOutline(slot, key, new Attachment.BoundingBox(name, vertices(in.count(), 4)), where);
            case PATH -> addOutline(slot, key, spline(name), where);
            case POINT -> addOutline(slot, key, point(name), where);
            case CLIPPING -> addOutline(slot, key, clipping(name), where);
        }
    }

    /** An attachment with no image ends with its colour in the editor. */
    private void addOutline(int slot, String key, Attachment attachment, Location where) {
        in.editorColor(editorFields, "");
        skins.add(slot, key, attachment, where);
    }

    /** Whether a field follows that only a packed record may leave out. */
    private boolean present(int bit) {
        return !packed || flags.has(bit);
    }

    /** A switch that is a bit of a packed record, and a byte of any other. */
    private boolean on(int bit) {
        return packed ? flags.has(bit) : in.bool();
    }

    private Picture packedPicture(String name) {
        return new Picture(flags.has(4) ? in.sharedOr(name) : name, flags.has(5) ? in.rgba() : Color.WHITE, sequence());
    }

    private Picture.@Nullable Sequence sequence() {
        return in.has(VersionTrait.SEQUENCES) && on(6)
                ? new Picture.Sequence(in.varint(), in.varint(), in.varint(), in.varint())
                : null;
    }

    private Attachment quad(String name) {
        Picture early = packed ? packedPicture(name) : new Picture(in.sharedOr(name));
        float rotation = in.f32If(present(7), 0);
        float[] box = in.floats(6);
        Picture picture = packed ? early : new Picture(early.path(), in.rgba(), sequence());
        return new Attachment.Quad(name, picture, box[0], box[1], rotation, box[2], box[3], box[4], box[5]);
    }

    private Attachment mesh(String name) {
        String path = in.sharedOr(name);
        Color color = in.rgba();
        int count = in.count();
        Floats uvs = Floats.of(in.floats(2L * count));
        Ints triangles = in.shorts();
        Vertices vertices = vertices(count, 7);
        int hull = in.varint();
        Picture picture = new Picture(path, color, sequence());
        edgesAndSize(in::shorts);
        return new Attachment.Mesh(name, picture, vertices, uvs, triangles, hull);
    }

    private Attachment packedMesh(String name) {
        Picture picture = packedPicture(name);
        int hull = in.varint();
        int count = in.count();
        Vertices vertices = vertices(count, 7);
        Floats uvs = Floats.of(in.floats(2L * count));
        Ints triangles = in.ints(in.checked(3 * (2L * count - hull - 2)), in::varint);
        if (in.has(VersionTrait.LINKS_ACROSS_SLOTS)) {
            // The slots of the meshes that follow this one's timelines, which their links tell again.
            in.repeat(in::slot);
        }
        edgesAndSize(() -> in.ints(in::varint));
        // A writer may state any hull that makes the count of triangles come out.
        return new Attachment.Mesh(name, picture, vertices, uvs, triangles, Math.max(0, Math.min(hull, count)));
    }

    private void edgesAndSize(Supplier<Ints> edges) {
        if (in.hasEditorData()) {
            SkelInput.note(editorFields, "edges", edges.get(), Ints.EMPTY);
        }
        size();
    }

    private void size() {
        SkelInput.note(editorFields, "width", in.f32If(in.hasEditorData(), 0), 0f);
        SkelInput.note(editorFields, "height", in.f32If(in.hasEditorData(), 0), 0f);
    }

    private DraftSkins.Link link(String name, int slot, Location where) {
        String path = in.sharedOr(name);
        Color color = in.rgba();
        String skin = in.sharedOr(Skin.DEFAULT);
        String source = in.shared();
        boolean inherits = in.bool();
        Picture picture = new Picture(path, color, sequence());
        size();
        IntSupplier skinIndex = () -> skins.named(skin, "linked mesh \"" + name + "\"", where);
        return new DraftSkins.Link(name, picture, skinIndex, slot, source, inherits, where);
    }

    private DraftSkins.Link packedLink(String name, int ownSlot, Location where) {
        Picture picture = packedPicture(name);
        int slot = in.has(VersionTrait.LINKS_ACROSS_SLOTS) ? in.slot() : ownSlot;
        int skin = in.varint();
        String source = in.shared();
        size();
        IntSupplier skinIndex = () -> in.inRange(skin, skins.count(), "skin");
        return new DraftSkins.Link(name, picture, skinIndex, slot, source, flags.has(7), where);
    }

    private Attachment spline(String name) {
        boolean closed = on(4);
        boolean constantSpeed = on(5);
        int count = in.count();
        return new Attachment.Spline(name, vertices(count, 6), Floats.of(in.floats(count / 3)), closed, constantSpeed);
    }

    private Attachment point(String name) {
        float rotation = in.f32();
        return new Attachment.Point(name, in.f32(), in.f32(), rotation);
    }

    private Attachment clipping(String name) {
        int end = in.slot();
        boolean modes = in.has(VersionTrait.CLIPPING_MODES);
        return new Attachment.Clipping(name, vertices(in.count(), 4), end, modes && on(5), modes && on(6));
    }

    private Vertices vertices(int count, int weightedBit) {
        if (!on(weightedBit)) {
            return Vertices.plain(Floats.of(in.floats(2L * count)));
        }
        if (in.has(VersionTrait.REVISED_RECORDS)) {
            // How many counts and bones follow.
            in.varint();
        }
        VerticesBuilder weighted = new VerticesBuilder();
        for (int vertex = 0; vertex < count; vertex++) {
            int influences = in.count();
            weighted.vertex(influences);
            for (int i = 0; i < influences; i++) {
                weighted.influence(in.bone(), in.f32(), in.f32(), in.f32());
            }
        }
        return weighted.build();
    }
}
