package dev.kiln.compare;

import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.List;

/** A pose by names, so that it can be compared with one of another rig or from a file. It can be filled again. */
final class PoseRecord {
    /** What one slot shows. */
    static final class Draw {
        String slot = "";
        String attachment = "";
        /** The atlas region; empty if unknown or if nothing is drawn. */
        String region = "";

        Blend blend = Blend.NORMAL;
        /** False for masks, paths, points and bounding boxes. */
        boolean textured = true;
        /** -1 without a sequence. */
        int frame = -1;
        /** See {@link Pose#tint}. */
        final float[] tint = new float[7];

        boolean twoColors;
        float[] vertices = new float[8];
        int vertexCount;

        float alpha() {
            return tint[3];
        }
    }

    /** a, b, c, d, x, y. */
    static final int BONE_SIZE = 6;

    /** The active bones. */
    final List<String> boneNames = new ArrayList<>();

    double[] bones = new double[0];
    /** Back to front. */
    final List<Draw> draws = new ArrayList<>();

    private final List<Draw> spare = new ArrayList<>();

    /** Takes the active bones, and every attachment shown on one. */
    PoseRecord fill(Pose pose) {
        Rig rig = pose.rig();
        boneNames.clear();
        if (bones.length < BONE_SIZE * rig.bones().size()) {
            bones = new double[BONE_SIZE * rig.bones().size()];
        }
        for (int bone = 0, at = 0; bone < rig.bones().size(); bone++) {
            if (pose.isActive(bone)) {
                boneNames.add(rig.bones().get(bone).name());
                bones[at++] = pose.a(bone);
                bones[at++] = pose.b(bone);
                bones[at++] = pose.c(bone);
                bones[at++] = pose.d(bone);
                bones[at++] = pose.x(bone);
                bones[at++] = pose.y(bone);
            }
        }
        draws.clear();
        for (int place = 0; place < rig.slots().size(); place++) {
            int slot = pose.slotAt(place);
            Attachment attachment = pose.attachment(slot);
            if (attachment != null) {
                add(pose, slot, attachment);
            }
        }
        return this;
    }

    private void add(Pose pose, int slot, Attachment attachment) {
        if (spare.size() == draws.size()) {
            spare.add(new Draw());
        }
        Draw draw = spare.get(draws.size());
        draws.add(draw);
        Slot setup = pose.rig().slots().get(slot);
        Picture picture = attachment instanceof Attachment.Textured textured ? textured.picture() : null;
        draw.slot = setup.name();
        draw.attachment = attachment.name();
        draw.blend = setup.blend();
        draw.twoColors = setup.dark() != null;
        draw.textured = picture != null;
        draw.region = picture == null ? "" : picture.regionName(pose.frame(slot));
        draw.frame = picture == null || picture.sequence() == null ? -1 : pose.frame(slot);
        pose.tint(slot, draw.tint);
        Vertices vertices = pose.rig().verticesOf(attachment);
        if (vertices != null && draw.vertices.length < 2 * vertices.count()) {
            draw.vertices = new float[2 * vertices.count()];
        }
        draw.vertexCount = pose.worldVertices(slot, draw.vertices);
    }
}
