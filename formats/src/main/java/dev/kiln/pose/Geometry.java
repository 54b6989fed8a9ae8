package dev.kiln.pose;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Vertices;
import org.jspecify.annotations.Nullable;

/** The points of an attachment, ready to be moved into the world. */
final class Geometry {
    final int count;
    /** For weighted points, the bone of each influence; else empty. */
    final int[] bones;

    private final float[] positions;
    private final int[] influenceCounts;
    /** For each influence: x and y times the weight, then the weight. */
    private final double[] weighted;

    Geometry(Vertices vertices) {
        count = vertices.count();
        positions = vertices.positions().toArray();
        influenceCounts = vertices.influenceCounts().toArray();
        bones = vertices.bones().toArray();
        weighted = new double[3 * bones.length];
        for (int i = 0; i < bones.length; i++) {
            double weight = vertices.weights().get(i);
            weighted[3 * i] = positions[2 * i] * weight;
            weighted[3 * i + 1] = positions[2 * i + 1] * weight;
            weighted[3 * i + 2] = weight;
        }
    }

    /**
     * The corners of part of a quad's image: bottom left, top left, top right, bottom right. The edges are fractions
     * of the untrimmed image from its top left.
     */
    static Geometry ofQuad(Attachment.Quad quad, double left, double top, double right, double bottom) {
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
        return new Geometry(Vertices.plain(Floats.of(points)));
    }

    /** How many numbers a deform of these points has. */
    int deformSize() {
        return positions.length;
    }

    /** Writes x, y for each point. {@code bone} is the slot's. */
    void toWorld(double[] world, int bone, float @Nullable [] deform, float[] out) {
        if (influenceCounts.length == 0) {
            plainToWorld(world, Joints.at(bone), deform, out);
        } else {
            weightedToWorld(world, deform, out);
        }
    }

    private void plainToWorld(double[] world, int at, float @Nullable [] deform, float[] out) {
        double a = world[at + Joints.A];
        double b = world[at + Joints.B];
        double c = world[at + Joints.C];
        double d = world[at + Joints.D];
        double originX = world[at + Joints.X];
        double originY = world[at + Joints.Y];
        for (int i = 0; i < positions.length; i += 2) {
            double x = deform == null ? positions[i] : positions[i] + deform[i];
            double y = deform == null ? positions[i + 1] : positions[i + 1] + deform[i + 1];
            out[i] = (float) (a * x + b * y + originX);
            out[i + 1] = (float) (c * x + d * y + originY);
        }
    }

    private void weightedToWorld(double[] world, float @Nullable [] deform, float[] out) {
        int influence = 0;
        for (int point = 0; point < influenceCounts.length; point++) {
            double sumX = 0;
            double sumY = 0;
            for (int end = influence + influenceCounts[point]; influence < end; influence++) {
                int at = Joints.at(bones[influence]);
                double x = weighted[3 * influence];
                double y = weighted[3 * influence + 1];
                double weight = weighted[3 * influence + 2];
                if (deform != null) {
                    x += deform[2 * influence] * weight;
                    y += deform[2 * influence + 1] * weight;
                }
                sumX += world[at + Joints.A] * x + world[at + Joints.B] * y + world[at + Joints.X] * weight;
                sumY += world[at + Joints.C] * x + world[at + Joints.D] * y + world[at + Joints.Y] * weight;
            }
            out[2 * point] = (float) sumX;
            out[2 * point + 1] = (float) sumY;
        }
    }
}
