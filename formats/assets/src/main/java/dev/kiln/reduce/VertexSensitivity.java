package dev.kiln.reduce;

import dev.kiln.compare.PoseErrors;
import dev.kiln.geometry.Affine;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Vertices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far vertices move when a number changes, estimated from a few poses of each animation. It sets the first
 * rounding only: the bound itself is measured.
 */
final class VertexSensitivity {
    private static final int POSES_EACH = 6;
    private static final int MOST_ANIMATIONS = 100;

    /** In a bone's own units. A bone with nothing on it may still carry something in the game. */
    private static final double LEAST_RADIUS = 1 / PoseErrors.Measure.MATRIX.limit(1);

    /** In units for a whole step from 0 to 1, for mixes and the like. */
    private static final double CONSTRAINT_SENSITIVITY = 1000;

    private final Rig rig;
    private final double[] radius;
    private final double[] scale;
    private final double[] reach;

    /** For each pose, a, b, c, d, x and y of each bone. */
    private final List<double[]> worlds = new ArrayList<>();

    VertexSensitivity(CompiledRig compiled) {
        rig = compiled.rig();
        radius = radii(rig);
        scale = new double[radius.length];
        reach = new double[radius.length];
        Sampler sampler = new Sampler(compiled, rig.skins());
        measure(sampler.at(null, 0));
        int stride = 1 + rig.animations().size() / MOST_ANIMATIONS;
        for (int index = 0; index < rig.animations().size(); index += stride) {
            Animation animation = rig.animations().get(index);
            for (int pose = 0; pose < POSES_EACH; pose++) {
                measure(sampler.at(animation, animation.duration() * (pose + 0.5) / POSES_EACH));
            }
        }
    }

    /** Units of movement for one unit of a keyed value; infinite for values that are left alone. */
    double of(Property property, int target) {
        return switch (property) {
            case ROTATE, SHEAR, SHEAR_X, SHEAR_Y -> Math.toRadians(reach[target]);
            case SCALE, SCALE_X, SCALE_Y -> reach[target];
            case TRANSLATE, TRANSLATE_X, TRANSLATE_Y -> {
                int parent = rig.bones().get(target).parent();
                yield parent < 0 ? 1 : scale[parent];
            }
            case TRANSFORM_MIX, PATH_MIX, PATH_POSITION, PATH_SPACING -> CONSTRAINT_SENSITIVITY;
            default -> Double.POSITIVE_INFINITY;
        };
    }

    /** The most that a slot's bone, or any bone of its weighted vertices, enlarges them. */
    double scaleOf(int slot, @Nullable Vertices vertices) {
        if (vertices == null || !vertices.isWeighted()) {
            return scale[rig.slots().get(slot).bone()];
        }
        return vertices.bones().stream().mapToDouble(bone -> scale[bone]).max().orElse(1);
    }

    /** How far apart the bones of one vertex pull it, at most: how far a change of weights can move it. */
    double spreadOf(Vertices vertices) {
        double most = 0;
        for (double[] world : worlds) {
            for (int vertex = 0, first = 0; vertex < vertices.count(); vertex++) {
                int end = first + vertices.influenceCounts().get(vertex);
                for (int other = first + 1; other < end; other++) {
                    double dx = along(world, vertices, other, 0) - along(world, vertices, first, 0);
                    double dy = along(world, vertices, other, 1) - along(world, vertices, first, 1);
                    most = Math.max(most, dx * dx + dy * dy);
                }
                first = end;
            }
        }
        return Math.sqrt(most);
    }

    private static double along(double[] world, Vertices vertices, int influence, int axis) {
        int at = 6 * vertices.bones().get(influence);
        return world[at + 2 * axis] * vertices.positions().get(2 * influence)
                + world[at + 2 * axis + 1] * vertices.positions().get(2 * influence + 1)
                + world[at + 4 + axis];
    }

    private void measure(Pose pose) {
        double[] world = new double[6 * radius.length];
        double[] reachNow = new double[radius.length];
        // Children come after their parents, so each bone is complete before its parent needs it.
        for (int bone = radius.length - 1; bone >= 0; bone--) {
            double[] own = {pose.a(bone), pose.b(bone), pose.c(bone), pose.d(bone), pose.x(bone), pose.y(bone)};
            System.arraycopy(own, 0, world, 6 * bone, own.length);
            double scaleNow = Math.max(Affine.length(own[0], own[2]), Affine.length(own[1], own[3]));
            reachNow[bone] = Math.max(reachNow[bone], radius[bone] * scaleNow);
            scale[bone] = Math.max(scale[bone], scaleNow);
            reach[bone] = Math.max(reach[bone], reachNow[bone]);
            int parent = rig.bones().get(bone).parent();
            if (parent >= 0 && pose.isActive(bone)) {
                double distance = Affine.length(own[4] - pose.x(parent), own[5] - pose.y(parent));
                reachNow[parent] = Math.max(reachNow[parent], distance + reachNow[bone]);
            }
        }
        worlds.add(world);
    }

    /** For each bone, how far from it the vertices on it lie, in its own units and allowing for their weights. */
    private static double[] radii(Rig rig) {
        double[] radii = new double[rig.bones().size()];
        Arrays.fill(radii, LEAST_RADIUS);
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                int own = rig.slots().get(entry.slot()).bone();
                if (entry.attachment() instanceof Attachment.Quad quad) {
                    radii[own] = Math.max(radii[own], Affine.length(quad.x(), quad.y()) + halfDiagonal(quad));
                } else if (entry.attachment() instanceof Attachment.Shaped shaped) {
                    Vertices vertices = shaped.vertices();
                    Floats points = vertices.positions();
                    for (int i = 0; i < points.size() / 2; i++) {
                        int bone = vertices.isWeighted() ? vertices.bones().get(i) : own;
                        double weight =
                                vertices.isWeighted() ? vertices.weights().get(i) : 1;
                        radii[bone] =
                                Math.max(radii[bone], weight * Affine.length(points.get(2 * i), points.get(2 * i + 1)));
                    }
                }
            }
        }
        return radii;
    }

    static double halfDiagonal(Attachment.Quad quad) {
        return Affine.length((double) quad.width() * quad.scaleX(), (double) quad.height() * quad.scaleY()) / 2;
    }
}
