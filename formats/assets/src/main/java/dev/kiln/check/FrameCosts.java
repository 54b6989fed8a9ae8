package dev.kiln.check;

import dev.kiln.atlas.Region;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Rig;
import java.util.Map;

/** The budgets of drawing one frame. An attachment counts even at zero alpha, since runtimes still process it. */
final class FrameCosts {
    private final Rig rig;
    private final Map<String, Region> regions;

    /** Without regions, everything counts as lying on one page. */
    FrameCosts(Rig rig, Map<String, Region> regions) {
        this.rig = rig;
        this.regions = regions;
    }

    void measure(Pose pose, SurveyedPose surveyed, Findings findings) {
        long vertices = 0;
        long triangles = 0;
        long transforms = 0;
        long clipping = 0;
        int drawCalls = 0;
        int batchPage = -1;
        Blend batchBlend = null;
        Attachment.Clipping mask = null;
        for (int place = 0; place < rig.slots().size(); place++) {
            int slot = pose.slotAt(place);
            Attachment attachment = pose.attachment(slot);
            if (attachment instanceof Attachment.Clipping started && mask == null) {
                mask = started;
                continue;
            }
            if (attachment instanceof Attachment.Textured textured) {
                Attachment.Mesh mesh = textured instanceof Attachment.Quad ? null : rig.geometryOf(textured);
                int count = mesh == null ? 4 : mesh.vertices().count();
                vertices += count;
                triangles += mesh == null ? 2 : mesh.triangles().size() / 3;
                transforms += mesh == null ? 4 : mesh.vertices().positions().size() / 2;
                clipping += mask == null ? 0 : (long) mask.vertices().count() * count;
                Region region = regions.get(textured.picture().regionName(pose.frame(slot)));
                int page = region == null ? 0 : region.page();
                Blend blend = rig.slots().get(slot).blend();
                drawCalls += page != batchPage || blend != batchBlend ? 1 : 0;
                batchPage = page;
                batchBlend = blend;
            }
            if (mask != null && mask.endSlot() == slot) {
                mask = null;
            }
        }
        findings.measure(Budget.VERTICES, (double) vertices, surveyed::describe);
        findings.measure(Budget.TRIANGLES, (double) triangles, surveyed::describe);
        findings.measure(Budget.VERTEX_TRANSFORMS, (double) transforms, surveyed::describe);
        findings.measure(Budget.CLIPPING, (double) clipping, surveyed::describe);
        findings.measure(Budget.DRAW_CALLS, drawCalls, surveyed::describe);
    }
}
