package dev.kiln.rig;

import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Limit;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** The skins' and attachments' part of {@link RigIntegrity}. */
final class SkinIntegrity {
    /** Editors link one deep. The bound keeps {@link Rig#geometryOf} quick. */
    private static final int MOST_LINKS = 64;

    private static final int MOST_SEQUENCE_DIGITS = 32;

    private final Rig rig;
    private long sequenceFrames;

    SkinIntegrity(Rig rig) {
        this.rig = rig;
    }

    static boolean exists(Rig rig, AttachmentRef ref) {
        return ref.skin() >= 0
                && ref.skin() < rig.skins().size()
                && ref.entry() >= 0
                && ref.entry() < rig.skins().get(ref.skin()).entries().size();
    }

    static boolean refersTo(Rig rig, AttachmentRef ref, IntegrityScope subject) {
        return subject.refersTo("skin", ref.skin(), rig.skins())
                && subject.refersTo(
                        "attachment", ref.entry(), rig.skins().get(ref.skin()).entries());
    }

    /** Returns whether every attachment is sound. */
    boolean check(IntegrityScope whole) {
        boolean sound = true;
        for (Skin skin : rig.skins()) {
            IntegrityScope owner = whole.part("skin", skin.name(), skin);
            owner.refersToAll("bone", skin.bones(), rig.bones());
            owner.refersToAll("constraint", skin.constraints(), rig.constraints());
            Set<Map.Entry<Integer, String>> taken = new HashSet<>();
            for (Skin.Entry entry : skin.entries()) {
                IntegrityScope subject = owner.part("attachment", entry.key(), entry.attachment());
                if (subject.refersTo("slot", entry.slot(), rig.slots())
                        && !taken.add(Map.entry(entry.slot(), entry.key()))) {
                    String slot = rig.slots().get(entry.slot()).name();
                    subject.fault(Rule.NAME_DUPLICATE, "is there twice for slot \"" + slot + "\"", "Rename one.");
                }
                checkAttachment(entry.attachment(), subject);
                sound &= subject.isSound();
            }
        }
        return sound;
    }

    private void checkAttachment(Attachment attachment, IntegrityScope subject) {
        if (attachment instanceof Attachment.Textured textured) {
            checkPicture(textured.picture(), subject);
        }
        if (attachment instanceof Attachment.Shaped shaped) {
            checkVertices(shaped.vertices(), subject);
        }
        if (attachment instanceof Attachment.Quad quad) {
            subject.finite("placement", quad.x(), quad.y(), quad.rotation(), quad.scaleX(), quad.scaleY());
            subject.finite("size", quad.width(), quad.height());
        } else if (attachment instanceof Attachment.Mesh mesh) {
            checkMesh(mesh, subject);
        } else if (attachment instanceof Attachment.LinkedMesh link) {
            checkLink(link, subject);
        } else if (attachment instanceof Attachment.Spline spline) {
            checkSpline(spline, subject);
        } else if (attachment instanceof Attachment.Point point) {
            subject.finite("placement", point.x(), point.y(), point.rotation());
        } else if (attachment instanceof Attachment.Clipping clipping && clipping.endSlot() != -1) {
            subject.refersTo("end slot", clipping.endSlot(), rig.slots());
        }
    }

    private void checkPicture(Picture picture, IntegrityScope subject) {
        subject.finite(picture.color());
        Picture.Sequence sequence = picture.sequence();
        if (sequence == null) {
            return;
        }
        if (sequence.count() < 1 || sequence.count() > Limit.COUNT.most()) {
            subject.fault(
                    Rule.MALFORMED_FILE,
                    "has a sequence of " + sequence.count() + " frames",
                    "Give it between 1 and " + Limit.COUNT.most() + ".");
        } else if (sequence.digits() < 0 || sequence.digits() > MOST_SEQUENCE_DIGITS) {
            subject.fault(
                    Rule.MALFORMED_FILE,
                    "pads its frame numbers to " + sequence.digits() + " digits",
                    "Use between 0 and " + MOST_SEQUENCE_DIGITS + ".");
        } else if (sequence.setupFrame() < 0) {
            subject.fault(Rule.MALFORMED_FILE, "starts on frame " + sequence.setupFrame(), "Count frames from 0.");
        } else {
            sequenceFrames += sequence.count();
            Limit.FRAMES.check(sequenceFrames, subject.where());
        }
    }

    private void checkVertices(Vertices vertices, IntegrityScope subject) {
        if (vertices.count() > Limit.COUNT.most()) {
            Limit.COUNT.check(vertices.count(), subject.where());
        }
        long influences = 0;
        for (int vertex = 0; vertex < vertices.influenceCounts().size(); vertex++) {
            int count = vertices.influenceCounts().get(vertex);
            if (count < 0) {
                subject.fault(
                        Rule.MESH_INVALID,
                        "binds vertex " + vertex + " to " + count + " bones",
                        IntegrityScope.EXPORT_AGAIN);
            }
            influences += count;
        }
        long points = vertices.isWeighted() ? influences : vertices.count();
        subject.size(Rule.MESH_INVALID, "coordinates", vertices.positions().size(), 2 * points);
        subject.size(Rule.MESH_INVALID, "bone indexes", vertices.bones().size(), influences);
        subject.size(Rule.MESH_INVALID, "weights", vertices.weights().size(), influences);
        checkIndexes("is weighted to bone", vertices.bones(), rig.bones().size(), subject);
        subject.finite("vertices", vertices.positions());
        subject.finite("weights", vertices.weights());
    }

    private static void checkMesh(Attachment.Mesh mesh, IntegrityScope subject) {
        int count = mesh.vertices().count();
        subject.size(Rule.MESH_INVALID, "texture coordinates", mesh.uvs().size(), 2L * count);
        subject.finite("texture coordinates", mesh.uvs());
        if (mesh.triangles().size() % 3 != 0) {
            subject.fault(
                    Rule.MESH_INVALID,
                    "has " + mesh.triangles().size() + " triangle corners, which is no multiple of 3",
                    IntegrityScope.EXPORT_AGAIN);
        }
        checkIndexes("has a triangle on vertex", mesh.triangles(), count, subject);
        if (mesh.hull() < 0 || mesh.hull() > count) {
            subject.fault(
                    Rule.MESH_INVALID,
                    "has a hull of " + mesh.hull() + " vertices out of " + count,
                    IntegrityScope.EXPORT_AGAIN);
        }
    }

    private static void checkIndexes(String use, Ints indexes, int count, IntegrityScope subject) {
        for (int i = 0; i < indexes.size(); i++) {
            int index = indexes.get(i);
            if (index < 0 || index >= count) {
                subject.fault(
                        Rule.MESH_INVALID,
                        use + " " + index + ", but there " + IntegrityScope.howMany(count),
                        IntegrityScope.EXPORT_AGAIN);
                return;
            }
        }
    }

    private static void checkSpline(Attachment.Spline spline, IntegrityScope subject) {
        int count = spline.vertices().count();
        if (count % 3 != 0) {
            subject.fault(
                    Rule.MESH_INVALID,
                    "has " + count + " vertices, but a path has three for each knot",
                    IntegrityScope.EXPORT_AGAIN);
        }
        subject.size(Rule.MESH_INVALID, "lengths", spline.lengths().size(), count / 3);
        subject.finite("lengths", spline.lengths());
    }

    private void checkLink(Attachment.LinkedMesh link, IntegrityScope subject) {
        if (!refersTo(rig, link.source(), subject)) {
            return;
        }
        Skin.Entry source = rig.entry(link.source());
        Attachment next = source.attachment();
        if (!(next instanceof Attachment.Mesh || next instanceof Attachment.LinkedMesh)) {
            subject.fault(
                    Rule.REFERENCE_MISSING,
                    "is linked to \"" + source.key() + "\", which is no mesh",
                    "Link it to a mesh.");
        }
        // A broken link further on is reported by the mesh that holds it.
        for (int links = 1; next instanceof Attachment.LinkedMesh further && exists(rig, further.source()); links++) {
            if (links == MOST_LINKS) {
                subject.fault(
                        Rule.HIERARCHY_INVALID,
                        "is linked to meshes that form a cycle, or a chain of more than " + MOST_LINKS,
                        "Link it to a mesh that has vertices of its own.");
                return;
            }
            next = rig.entry(further.source()).attachment();
        }
    }
}
