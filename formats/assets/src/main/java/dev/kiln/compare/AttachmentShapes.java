package dev.kiln.compare;

import dev.kiln.atlas.Region;
import dev.kiln.geometry.Affine;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The points and triangles of any attachment, whether a slot shows it or not. Points are pairs of x and y. */
final class AttachmentShapes {
    /** In the order of {@link Pose#worldVertices}. */
    private static final double[] QUAD_UVS = {0, 1, 0, 0, 1, 0, 1, 1};

    private static final Ints QUAD_TRIANGLES = Ints.of(0, 1, 2, 2, 3, 0);

    private AttachmentShapes() {}

    /** Each vertex's place in the untrimmed image, also where the rig's engine ignores what was trimmed. */
    static double[] uvs(Rig rig, Attachment textured, @Nullable Region region) {
        if (textured instanceof Attachment.Quad) {
            return QUAD_UVS.clone();
        }
        Floats stored = rig.geometryOf(textured).uvs();
        double[] uvs = new double[stored.size()];
        Arrays.setAll(uvs, stored::get);
        if (region == null || !region.isTrimmed() || !rig.has(Behaviour.MESH_IGNORES_TRIM)) {
            return uvs;
        }
        Region.Trim trim = region.trim();
        double width = Math.max(1, trim.sourceWidth());
        double height = Math.max(1, trim.sourceHeight());
        Affine toUntrimmed = new Affine(
                region.width() / width, 0, 0, region.height() / height, trim.left() / width, trim.top() / height);
        return TexelComparison.transformed(toUntrimmed, uvs);
    }

    static Ints triangles(Rig rig, Attachment textured) {
        return textured instanceof Attachment.Quad
                ? QUAD_TRIANGLES
                : rig.geometryOf(textured).triangles();
    }

    /** Their order counts, since triangles can overlap; that of one triangle's corners does not. */
    static boolean sameTriangles(Ints expected, Ints actual) {
        return Arrays.equals(withSortedCorners(expected), withSortedCorners(actual));
    }

    private static int[] withSortedCorners(Ints triangles) {
        int[] corners = triangles.toArray();
        for (int at = 0; at + 3 <= corners.length; at += 3) {
            Arrays.sort(corners, at, at + 3);
        }
        return corners;
    }

    /** The point of each corner in turn. */
    static double[] corners(double[] points, Ints triangles) {
        double[] corners = new double[2 * triangles.size()];
        Arrays.setAll(corners, at -> points[2 * triangles.get(at / 2) + at % 2]);
        return corners;
    }

    /** A bone that the skins leave out stands at the origin, so that its attachments still have a shape. */
    static Affine worldOf(Pose pose, int bone) {
        return pose.isActive(bone)
                ? new Affine(pose.a(bone), pose.c(bone), pose.b(bone), pose.d(bone), pose.x(bone), pose.y(bone))
                : Affine.IDENTITY;
    }

    /** With no deform. */
    static double[] worldVertices(Rig rig, Skin.Entry entry, IntFunction<Affine> worldOfBone) {
        Affine slotBone = worldOfBone.apply(rig.slots().get(entry.slot()).bone());
        Vertices vertices = rig.verticesOf(entry.attachment());
        if (vertices == null) {
            return TexelComparison.transformed(slotBone, rigidPoints(entry.attachment()));
        }
        double[] points = new double[2 * vertices.count()];
        boolean weighted = vertices.isWeighted();
        for (int vertex = 0, next = 0; vertex < vertices.count(); vertex++) {
            for (int end = next + (weighted ? vertices.influenceCounts().get(vertex) : 1); next < end; next++) {
                Affine bone = weighted ? worldOfBone.apply(vertices.bones().get(next)) : slotBone;
                double weight = weighted ? vertices.weights().get(next) : 1;
                double x = vertices.positions().get(2 * next);
                double y = vertices.positions().get(2 * next + 1);
                points[2 * vertex] += weight * bone.mapX(x, y);
                points[2 * vertex + 1] += weight * bone.mapY(x, y);
            }
        }
        return points;
    }

    private static double[] rigidPoints(Attachment attachment) {
        if (attachment instanceof Attachment.Point point) {
            return new double[] {point.x(), point.y()};
        }
        Attachment.Quad quad = (Attachment.Quad) attachment;
        double cos = StrictMath.cos(Math.toRadians(quad.rotation()));
        double sin = StrictMath.sin(Math.toRadians(quad.rotation()));
        double width = (double) quad.width() * quad.scaleX();
        double height = (double) quad.height() * quad.scaleY();
        Affine toBone = new Affine(cos, sin, -sin, cos, quad.x(), quad.y())
                .times(new Affine(width, 0, 0, -height, -width / 2, height / 2));
        return TexelComparison.transformed(toBone, QUAD_UVS);
    }

    /** Over the points that both have. */
    static double farthestApart(double[] expected, double[] actual) {
        double worst = 0;
        for (int at = 0; at < Math.min(expected.length, actual.length); at += 2) {
            worst = Math.max(worst, Affine.length(expected[at] - actual[at], expected[at + 1] - actual[at + 1]));
        }
        return worst;
    }

    static String nameOf(Rig rig, Skin skin, Skin.Entry entry) {
        return "the attachment \"" + entry.key() + "\" of slot \""
                + rig.slots().get(entry.slot()).name() + "\""
                + (skin.name().equals(Skin.DEFAULT) ? "" : " in skin \"" + skin.name() + "\"");
    }
}
