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

    static boolean refersTo(Rig rig, AttachmentRef ref, IntegrityScope scope) {
        return scope.refersTo("skin", ref.skin(), rig.skins())
                && scope.refersTo(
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
                IntegrityScope scope = owner.part("attachment", entry.key(), entry.attachment());
                if (scope.refersTo("slot", entry.slot(), rig.slots())
                        && !taken.add(Map.entry(entry.slot(), entry.key()))) {
                    String slot = rig.slots().get(entry.slot()).name();
                    scope.fault(Rule.NAME_DUPLICATE, "is there twice for slot \"" + slot + "\"", "Rename one.");
                }
                checkAttachment(entry.attachment(), scope);
                sound &= scope.isSound();
            }
        }
        return sound;
    }

    private void checkAttachment(Attachment attachment, IntegrityScope scope) {
        if (attachment instanceof Attachment.Textured textured) {
            checkPicture(textured.picture(), scope);
        }
        if (attachment instanceof Attachment.Shaped shaped) {
            checkVertices(shaped.vertices(), scope);
        }
        if (attachment instanceof Attachment.Quad quad) {
            scope.finite("placement", quad.x(), quad.y(), quad.rotation(), quad.scaleX(), quad.scaleY());
            scope.finite("size", quad.width(), quad.height());
        } else if (attachment instanceof Attachment.Mesh mesh) {
            checkMesh(mesh, scope);
        } else if (attachment instanceof Attachment.LinkedMesh link) {
            checkLink(link, scope);
        } else if (attachment instanceof Attachment.Spline spline) {
            checkSpline(spline, scope);
        } else if (attachment instanceof Attachment.Point point) {
            scope.finite("placement", point.x(), point.y(), point.rotation());
        } else if (attachment instanceof Attachment.Clipping clipping && clipping.endSlot() != -1) {
            scope.refersTo("end slot", clipping.endSlot(), rig.slots());
        }
    }

    private void checkPicture(Picture picture, IntegrityScope scope) {
        scope.finite(picture.color());
        Picture.Sequence sequence = picture.sequence();
        if (sequence == null) {
            return;
        }
        if (sequence.count() < 1 || sequence.count() > Limit.COUNT.most()) {
            scope.fault(
                    Rule.MALFORMED_FILE,
                    "has a sequence of " + sequence.count() + " frames",
                    "Give it between 1 and " + Limit.COUNT.most() + ".");
        } else if (sequence.digits() < 0 || sequence.digits() > MOST_SEQUENCE_DIGITS) {
            scope.fault(
                    Rule.MALFORMED_FILE,
                    "pads its frame numbers to " + sequence.digits() + " digits",
                    "Use between 0 and " + MOST_SEQUENCE_DIGITS + ".");
        } else if (sequence.setupFrame() < 0) {
            scope.fault(Rule.MALFORMED_FILE, "starts on frame " + sequence.setupFrame(), "Count frames from 0.");
        } else {
            sequenceFrames += sequence.count();
            Limit.FRAMES.check(sequenceFrames, scope.where());
        }
    }

    private void checkVertices(Vertices vertices, IntegrityScope scope) {
        if (vertices.count() > Limit.COUNT.most()) {
            Limit.COUNT.check(vertices.count(), scope.where());
        }
        long influences = 0;
        for (int vertex = 0; vertex < vertices.influenceCounts().size(); vertex++) {
            int count = vertices.influenceCounts().get(vertex);
            if (count < 0) {
                scope.fault(Rule.MESH_INVALID, "binds vertex " + vertex + " to " + count + " bones");
            }
            influences += count;
        }
        long points = vertices.isWeighted() ? influences : vertices.count();
        scope.size(Rule.MESH_INVALID, "coordinates", vertices.positions().size(), 2 * points);
        scope.size(Rule.MESH_INVALID, "bone indexes", vertices.bones().size(), influences);
        scope.size(Rule.MESH_INVALID, "weights", vertices.weights().size(), influences);
        checkIndexes("is weighted to bone", vertices.bones(), rig.bones().size(), scope);
        scope.finite("vertices", vertices.positions());
        scope.finite("weights", vertices.weights());
    }

    private static void checkMesh(Attachment.Mesh mesh, IntegrityScope scope) {
        int count = mesh.vertices().count();
        scope.size(Rule.MESH_INVALID, "texture coordinates", mesh.uvs().size(), 2L * count);
        scope.finite("texture coordinates", mesh.uvs());
        if (mesh.triangles().size() % 3 != 0) {
            scope.fault(
                    Rule.MESH_INVALID,
                    "has " + mesh.triangles().size() + " triangle corners, which is no multiple of 3");
        }
        checkIndexes("has a triangle on vertex", mesh.triangles(), count, scope);
        if (mesh.hull() < 0 || mesh.hull() > count) {
            scope.fault(Rule.MESH_INVALID, "has a hull of " + mesh.hull() + " vertices out of " + count);
        }
    }

    private static void checkIndexes(String use, Ints indexes, int count, IntegrityScope scope) {
        for (int i = 0; i < indexes.size(); i++) {
            int index = indexes.get(i);
            if (index < 0 || index >= count) {
                scope.fault(Rule.MESH_INVALID, use + " " + index + ", but there " + IntegrityScope.howMany(count));
                return;
            }
        }
    }

    private static void checkSpline(Attachment.Spline spline, IntegrityScope scope) {
        int count = spline.vertices().count();
        if (count % 3 != 0) {
            scope.fault(Rule.MESH_INVALID, "has " + count + " vertices, but a path has three for each knot");
        }
        scope.size(Rule.MESH_INVALID, "lengths", spline.lengths().size(), count / 3);
        scope.finite("lengths", spline.lengths());
    }

    private void checkLink(Attachment.LinkedMesh link, IntegrityScope scope) {
        if (!refersTo(rig, link.source(), scope)) {
            return;
        }
        Skin.Entry source = rig.entry(link.source());
        Attachment next = source.attachment();
        if (!(next instanceof Attachment.Mesh || next instanceof Attachment.LinkedMesh)) {
            scope.fault(
                    Rule.REFERENCE_MISSING,
                    "is linked to \"" + source.key() + "\", which is no mesh",
                    "Link it to a mesh.");
        }
        // A broken link further on is reported by the mesh that holds it.
        for (int links = 1; next instanceof Attachment.LinkedMesh further && exists(rig, further.source()); links++) {
            if (links == MOST_LINKS) {
                scope.fault(
                        Rule.HIERARCHY_INVALID,
                        "is linked to meshes that form a cycle, or a chain of more than " + MOST_LINKS,
                        "Link it to a mesh that has vertices of its own.");
                return;
            }
            next = rig.entry(further.source()).attachment();
        }
    }
}
