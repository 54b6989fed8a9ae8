package dev.kiln.spine.skel;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Vertices;
import dev.kiln.spine.draft.VerticesBuilder;
import dev.kiln.spine.version.VersionTrait;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads the attachments of a binary export before Spine 3.3, where weighted meshes are types of their own. */
final class EarlySkelAttachments {
    private static final int REGION = 0;
    private static final int BOUNDING_BOX = 1;
    private static final int MESH = 2;
    private static final int WEIGHTED_MESH = 3;
    private static final int LINKED_MESH = 4;
    private static final int WEIGHTED_LINKED_MESH = 5;

    private final SkelInput in;
    /** Whether vertices are counted once, and not each list's numbers. */
    private final boolean counted;

    EarlySkelAttachments(SkelInput in) {
        this.in = in;
        counted = in.has(VersionTrait.COUNTED_RECORDS);
    }

    /** A link is laid out as in later versions. */
    boolean isLink(int type) {
        return counted && (type == LINKED_MESH || type == WEIGHTED_LINKED_MESH);
    }

    /** {@code editorData} reads what a mesh has for the editor, given the reading of its edges. */
    Attachment attachment(int type, String name, Consumer<Supplier<Ints>> editorData) {
        return switch (type) {
            case REGION -> quad(name);
            case BOUNDING_BOX -> new Attachment.BoundingBox(name, Vertices.plain(Floats.of(pairs())));
            case MESH, WEIGHTED_MESH -> mesh(name, type == WEIGHTED_MESH, editorData);
            default -> throw in.damaged(type + " is no known attachment type");
        };
    }

    private Attachment quad(String name) {
        String path = in.sharedOr(name);
        boolean rotationFirst = in.has(VersionTrait.SHEAR);
        float earlyRotation = in.f32If(rotationFirst, 0);
        float[] box = in.floats(4);
        float rotation = in.f32If(!rotationFirst, earlyRotation);
        float width = in.f32();
        float height = in.f32();
        Picture picture = new Picture(path, in.rgba(), null);
        return new Attachment.Quad(name, picture, box[0], box[1], rotation, box[2], box[3], width, height);
    }

    private Attachment mesh(String name, boolean weighted, Consumer<Supplier<Ints>> editorData) {
        String path = in.sharedOr(name);
        Color earlyColor = counted ? in.rgba() : Color.WHITE;
        float[] uvs = pairs();
        Ints triangles = in.shorts();
        int count = uvs.length / 2;
        Vertices vertices = weighted
                ? counted ? influences(count) : listedInfluences(count)
                : Vertices.plain(Floats.of(counted ? in.floats(uvs.length) : pairs()));
        Picture picture = new Picture(path, counted ? earlyColor : in.rgba(), null);
        int hull = in.varint();
        editorData.accept(() -> in.ints(counted ? in::u16 : in::varint));
        return new Attachment.Mesh(name, picture, vertices, Floats.of(uvs), triangles, hull);
    }

    private float[] pairs() {
        long numbers = counted ? 2L * in.count() : in.count();
        if (numbers % 2 != 0) {
            throw in.damaged("a list of points has " + numbers + " numbers");
        }
        return in.floats(numbers);
    }

    private Vertices listedInfluences(int count) {
        return VerticesBuilder.fromNumbers(in.floats(in.count()), count)
                .orElseThrow(() -> in.damaged("a mesh's weights are not those of its " + count + " vertices"));
    }

    private Vertices influences(int count) {
        VerticesBuilder weighted = new VerticesBuilder();
        for (int vertex = 0; vertex < count; vertex++) {
            int influences = in.checked(whole());
            weighted.vertex(influences);
            for (int i = 0; i < influences; i++) {
                weighted.influence(in.inRange(whole(), in.draft.bones.size(), "bone"), in.f32(), in.f32(), in.f32());
            }
        }
        return weighted.build();
    }

    /** A count or an index that is stored as a float. */
    private int whole() {
        float number = in.f32();
        if (!VerticesBuilder.isIndex(number, Integer.MAX_VALUE)) {
            throw in.damaged(number + " stands where a count or a bone's number belongs");
        }
        return (int) number;
    }
}
