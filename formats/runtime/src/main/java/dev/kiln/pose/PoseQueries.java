package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Answers a game's questions about a pose, in arrays and transforms that it keeps for the next call. */
final class PoseQueries {
    private static final float[] NO_VERTICES = {};

    private final Pose pose;
    private final float[] scratch;
    private final float[] tint = new float[StateLayout.SLOT_SIZE];
    private final float[] bounds = new float[4];
    // By attachment. Each is made when it is first asked for.
    private final float[][] vertices;
    private final @Nullable WorldTransform[] points;

    PoseQueries(Pose pose) {
        this.pose = pose;
        scratch = new float[2 * pose.compiled.mostVertices()];
        vertices = new float[pose.compiled.attachments.all.size()][];
        Arrays.fill(vertices, NO_VERTICES);
        points = new WorldTransform[vertices.length];
    }

    float[] vertices(int slot) {
        CompiledAttachment shown = pose.shown(slot);
        if (shown == null || shown.picture() == null) {
            return NO_VERTICES;
        }
        float[] out = vertices[shown.id()];
        if (out.length != 2 * shown.geometry().count) {
            out = new float[2 * shown.geometry().count];
            vertices[shown.id()] = out;
        }
        pose.toWorld(slot, shown.geometry(), out);
        return out;
    }

    /** Null unless the skins give that key a point. */
    @Nullable
    WorldTransform point(int slot, int key) {
        CompiledAttachment found = pose.skins.attachmentOfKey[key];
        if (found == null || !(found.attachment() instanceof Attachment.Point point)) {
            return null;
        }
        WorldTransform world = points[found.id()];
        if (world == null) {
            world = new WorldTransform();
            points[found.id()] = world;
        }
        BoneState bone = pose.skeleton.all[pose.compiled.slotBones[slot]];
        double cos = Angles.cos(point.rotation());
        double sin = Angles.sin(point.rotation());
        world.setAxes(
                bone.a * cos + bone.b * sin,
                bone.b * cos - bone.a * sin,
                bone.c * cos + bone.d * sin,
                bone.d * cos - bone.c * sin);
        world.x = bone.pointX(point.x(), point.y());
        world.y = bone.pointY(point.x(), point.y());
        return world;
    }

    float[] bounds() {
        float left = Float.POSITIVE_INFINITY;
        float bottom = Float.POSITIVE_INFINITY;
        float right = Float.NEGATIVE_INFINITY;
        float top = Float.NEGATIVE_INFINITY;
        for (int slot = 0; slot < pose.compiled.slotBones.length; slot++) {
            pose.tint(slot, tint);
            boolean visible = pose.attachment(slot) instanceof Attachment.Textured && tint[StateLayout.ALPHA] > 0;
            int end = visible ? 2 * pose.worldVertices(slot, scratch) : 0;
            for (int i = 0; i < end; i += 2) {
                left = Math.min(left, scratch[i]);
                right = Math.max(right, scratch[i]);
                bottom = Math.min(bottom, scratch[i + 1]);
                top = Math.max(top, scratch[i + 1]);
            }
        }
        boolean any = left <= right;
        bounds[0] = any ? left : 0;
        bounds[1] = any ? bottom : 0;
        bounds[2] = any ? right - left : 0;
        bounds[3] = any ? top - bottom : 0;
        return bounds;
    }

    /** The name of the frontmost bounding box that a segment touches. Its ends may be the same point. */
    @Nullable
    String hitTest(double fromX, double fromY, double toX, double toY) {
        for (int place = pose.compiled.slotBones.length - 1; place >= 0; place--) {
            int slot = pose.slotAt(place);
            if (pose.attachment(slot) instanceof Attachment.BoundingBox box
                    && touches(2 * pose.worldVertices(slot, scratch), fromX, fromY, toX, toY)) {
                return box.name();
            }
        }
        return null;
    }

    /** A segment touches the polygon in the scratch if it crosses an edge, or starts inside by the even-odd rule. */
    private boolean touches(int end, double fromX, double fromY, double toX, double toY) {
        double alongX = toX - fromX;
        double alongY = toY - fromY;
        boolean inside = false;
        for (int at = 0, before = end - 2; at < end; before = at, at += 2) {
            // The edge's ends, relative to the segment's start.
            double x1 = scratch[before] - fromX;
            double y1 = scratch[before + 1] - fromY;
            double x2 = scratch[at] - fromX;
            double y2 = scratch[at + 1] - fromY;
            double area = x1 * y2 - x2 * y1;
            inside ^= (y1 > 0) != (y2 > 0) && (area > 0) == (y2 > y1);
            double side1 = alongX * y1 - alongY * x1;
            double side2 = alongX * y2 - alongY * x2;
            if ((side1 > 0) != (side2 > 0)) {
                double fraction = area / (side2 - side1);
                if (fraction >= 0 && fraction <= 1) {
                    return true;
                }
            }
        }
        return inside;
    }
}
