package dev.kiln.reduce;

import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.RigEdits;
import dev.kiln.rig.Vertices;
import java.util.HashMap;
import java.util.Map;

/** Rounds where regions and meshes lie, and their weights. Texture coordinates, masks and paths stay as they are. */
final class SkinRounder {
    /** Weights that are further than this from adding up to 1 are meant to be, and are left alone. */
    private static final double SUM_SLACK = 1e-4;

    private static final double COARSEST_WEIGHT = 1.0 / 16;
    private static final double MOST_DECIMAL_STEPS = 1e4;

    private final VertexSensitivity sensitivity;
    private final double allowance;

    /** So that meshes that were equal stay equal, and are stored once. */
    private final Map<Vertices, Vertices> rounded = new HashMap<>();

    private SkinRounder(VertexSensitivity sensitivity, double allowance) {
        this.sensitivity = sensitivity;
        this.allowance = allowance;
    }

    /** Moves no vertex much more than {@code allowance} units. */
    static Rig round(Rig rig, VertexSensitivity sensitivity, double allowance) {
        SkinRounder rounder = new SkinRounder(sensitivity, allowance);
        return RigEdits.withAttachments(
                rig,
                (ref, attachment) -> rounder.rounded(attachment, rig.entry(ref).slot()));
    }

    private Attachment rounded(Attachment attachment, int slot) {
        if (attachment instanceof Attachment.Quad quad) {
            return quad(quad, allowance / sensitivity.scaleOf(slot, null));
        }
        if (attachment instanceof Attachment.Mesh mesh) {
            Vertices vertices = rounded.computeIfAbsent(mesh.vertices(), it -> vertices(it, slot));
            return new Attachment.Mesh(
                    mesh.name(), mesh.picture(), vertices, mesh.uvs(), mesh.triangles(), mesh.hull());
        }
        return attachment;
    }

    private static Attachment.Quad quad(Attachment.Quad quad, double step) {
        return new Attachment.Quad(
                quad.name(),
                quad.picture(),
                toDecimals(quad.x(), step),
                toDecimals(quad.y(), step),
                toDecimals(quad.rotation(), Math.toDegrees(step / VertexSensitivity.halfDiagonal(quad))),
                quad.scaleX(),
                quad.scaleY(),
                quad.width(),
                quad.height());
    }

    private static float toDecimals(float value, double step) {
        for (double perUnit = 1; perUnit <= MOST_DECIMAL_STEPS; perUnit *= 10) {
            if (step * perUnit >= 1) {
                return Rounding.toDecimal(value, perUnit);
            }
        }
        return value;
    }

    private Vertices vertices(Vertices vertices, int slot) {
        Floats positions = vertices.positions();
        Rounding rounding = Rounding.within(allowance / sensitivity.scaleOf(slot, vertices), positions.toArray());
        return new Vertices(
                rounding.apply(positions),
                vertices.influenceCounts(),
                vertices.bones(),
                vertices.isWeighted() ? weights(vertices) : vertices.weights());
    }

    /** The running sum is what is rounded, so that each vertex's weights still add up to exactly 1. */
    private Floats weights(Vertices vertices) {
        float[] weights = vertices.weights().toArray();
        Rounding rounding =
                Rounding.within(Math.min(COARSEST_WEIGHT, allowance / sensitivity.spreadOf(vertices)), weights);
        for (int vertex = 0, at = 0; vertex < vertices.count() && rounding.step() > 0; vertex++) {
            double sum = 0;
            float given = 0;
            for (int end = at + vertices.influenceCounts().get(vertex); at < end; at++) {
                sum += weights[at];
                float upToHere = at == end - 1 ? 1 : Math.min(1, rounding.apply(sum));
                weights[at] = upToHere - given;
                given = upToHere;
            }
            if (Math.abs(sum - 1) > SUM_SLACK) {
                return vertices.weights();
            }
        }
        return Floats.of(weights);
    }
}
