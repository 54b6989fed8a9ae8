package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Vertices;
import org.jspecify.annotations.Nullable;

/** The points of an attachment, ready to be moved into the world. */
final class AttachmentPoints {
    private static final int[] NO_BONES = {};

    final int count;

    private final float[] positions;
    /** Null unless the points are weighted. */
    private final @Nullable Influences influences;

    AttachmentPoints(Vertices vertices) {
        count = vertices.count();
        positions = vertices.positions().toArray();
        influences = vertices.influenceCounts().isEmpty() ? null : new Influences(vertices);
    }

    /**
     * The corners of part of a quad's image: bottom left, top left, top right, bottom right. The edges are fractions
     * of the untrimmed image from its top left.
     */
    static AttachmentPoints ofQuad(Attachment.Quad quad, double left, double top, double right, double bottom) {
        double cos = Angles.cos(quad.rotation());
        double sin = Angles.sin(quad.rotation());
        double[] corners = {left, bottom, left, top, right, top, right, bottom};
        float[] points = new float[corners.length];
        for (int i = 0; i < corners.length; i += 2) {
            double x = (corners[i] - 0.5) * quad.width() * quad.scaleX();
            double y = (0.5 - corners[i + 1]) * quad.height() * quad.scaleY();
            points[i] = (float) (quad.x() + x * cos - y * sin);
            points[i + 1] = (float) (quad.y() + x * sin + y * cos);
        }
        return new AttachmentPoints(Vertices.plain(Floats.of(points)));
    }

    /** How many numbers a deform of these points has. */
    int deformSize() {
        return positions.length;
    }

    /** The bones that the points are weighted to. */
    int[] bones() {
        return influences == null ? NO_BONES : influences.bones;
    }

    /** Writes x, y for each point. */
    void toWorld(WorldTransform[] worlds, WorldTransform slotBone, float @Nullable [] deform, float[] out) {
        if (influences != null) {
            influences.toWorld(worlds, deform, out);
            return;
        }
        double a = slotBone.a;
        double b = slotBone.b;
        double c = slotBone.c;
        double d = slotBone.d;
        double originX = slotBone.x;
        double originY = slotBone.y;
        for (int i = 0; i < positions.length; i += 2) {
            double x = deform == null ? positions[i] : (double) positions[i] + deform[i];
            double y = deform == null ? positions[i + 1] : (double) positions[i + 1] + deform[i + 1];
            out[i] = (float) (a * x + b * y + originX);
            out[i + 1] = (float) (c * x + d * y + originY);
        }
    }
}
