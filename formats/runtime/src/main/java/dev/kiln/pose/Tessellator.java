package dev.kiln.pose;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Picture;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns poses into triangles on the pages of an atlas. One serves any number of instances, on one thread. */
public final class Tessellator {
    private static final int[] QUAD_TRIANGLES = {0, 1, 2, 2, 3, 0};

    /** One frame of one attachment, as the atlas stores it. */
    private record Patch(int page, AttachmentPoints geometry, float[] uvs, int[] triangles) {}

    private final CompiledRig compiled;
    private final Atlas atlas;
    private final Map<String, Region> regions;
    /** By attachment, then by frame. Each is made when it is first drawn. */
    private final @Nullable Patch[][] patches;

    private final DrawList list = new DrawList();
    private final TriangleClipper clipper;
    private final float[] positions;
    private final float[] tint = new float[StateLayout.SLOT_SIZE];

    public Tessellator(CompiledRig compiled, Atlas atlas) {
        this.compiled = compiled;
        this.atlas = atlas;
        list.slotEnds = new int[compiled.slotBones.length];
        regions = atlas.regionsByName();
        patches = new Patch[compiled.attachments.all.size()][0];
        positions = new float[2 * compiled.mostVertices()];
        clipper = new TriangleClipper();
    }

    /** Has a list of its own and shares all else, which saves memory and cache. Both must stay on one thread. */
    @Internal
    public Tessellator(Tessellator other) {
        compiled = other.compiled;
        atlas = other.atlas;
        list.slotEnds = new int[compiled.slotBones.length];
        regions = other.regions;
        patches = other.patches;
        positions = other.positions;
        clipper = other.clipper;
    }

    /**
     * The list, which is this tessellator's own and changes on the next call. It leaves out what has no opacity and
     * what the atlas has no region for.
     */
    public DrawList draw(Pose pose) {
        list.clear();
        Attachment.Clipping clipping = null;
        for (int place = 0; place < compiled.slotBones.length; place++) {
            int slot = pose.slotAt(place);
            CompiledAttachment shown = pose.shown(slot);
            list.slotEnds[slot] = list.indexCount();
            if (shown != null && shown.attachment() instanceof Attachment.Clipping next && clipping == null) {
                int count = pose.worldVertices(slot, positions);
                clipper.set(positions, count, next.convex(), next.inverse());
                clipping = count < 3 ? null : next;
                continue;
            }
            Picture picture = shown == null ? null : shown.picture();
            if (shown != null && picture != null) {
                drawSlot(pose, shown, picture, clipping != null);
                list.slotEnds[slot] = list.indexCount();
            }
            if (clipping != null && clipping.endSlot() == slot) {
                clipping = null;
            }
        }
        list.finish();
        return list;
    }

    private void drawSlot(Pose pose, CompiledAttachment shown, Picture picture, boolean clipped) {
        int slot = shown.slot();
        pose.tint(slot, tint);
        Patch patch = tint[StateLayout.ALPHA] > 0 ? patch(shown, picture, pose.frame(slot)) : null;
        if (patch == null) {
            return;
        }
        pose.toWorld(slot, patch.geometry, positions);
        list.use(patch.page, compiled.rig().slots().get(slot).blend());
        list.tint(tint);
        if (clipped) {
            clipper.addClipped(positions, patch.uvs, patch.triangles, list);
        } else {
            list.addMesh(positions, patch.uvs, patch.triangles);
        }
    }

    private @Nullable Patch patch(CompiledAttachment shown, Picture picture, int frame) {
        if (patches[shown.id()].length == 0) {
            patches[shown.id()] = new Patch[picture.frameCount()];
        }
        @Nullable Patch[] frames = patches[shown.id()];
        if (frames[frame] == null) {
            Region region = regions.get(picture.regionName(frame));
            if (region != null) {
                frames[frame] = shown.attachment() instanceof Attachment.Quad quad
                        ? quadPatch(quad, region)
                        : meshPatch(shown, region);
            }
        }
        return frames[frame];
    }

    /** Only the trimmed rectangle is drawn. */
    private Patch quadPatch(Attachment.Quad quad, Region region) {
        Region.Trim trim = region.trim();
        double width = Math.max(1, trim.sourceWidth());
        double height = Math.max(1, trim.sourceHeight());
        AttachmentPoints corners = AttachmentPoints.ofQuad(
                quad,
                trim.left() / width,
                trim.top() / height,
                (trim.left() + region.width()) / width,
                (trim.top() + region.height()) / height);
        float[] uvs = new float[8];
        putUv(region, 0, region.height(), uvs, 0);
        putUv(region, 0, 0, uvs, 2);
        putUv(region, region.width(), 0, uvs, 4);
        putUv(region, region.width(), region.height(), uvs, 6);
        return new Patch(region.page(), corners, uvs, QUAD_TRIANGLES);
    }

    private Patch meshPatch(CompiledAttachment shown, Region region) {
        Attachment.Mesh mesh = compiled.rig().geometryOf(shown.attachment());
        Region spanned = compiled.rig().has(Behaviour.MESH_IGNORES_TRIM) ? region.withoutTrim() : region;
        float[] uvs = spanned.pageUvs(mesh.uvs().toArray(), atlas.pages().get(region.page()));
        return new Patch(region.page(), shown.geometry(), uvs, mesh.triangles().toArray());
    }

    /** For a point in pixels of the upright, trimmed sprite. */
    private void putUv(Region region, double across, double down, float[] uvs, int at) {
        Page page = atlas.pages().get(region.page());
        uvs[at] = (float) (region.pageX(across, down) / page.width());
        uvs[at + 1] = (float) (region.pageY(across, down) / page.height());
    }
}
