package dev.kiln.spine.bake;

import dev.kiln.compare.PoseErrors;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Key;
import dev.kiln.rig.Property;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** How far from each bone an error of its axes shows: at the furthest vertex on it or below it, in its own units. */
final class BoneReach {
    /** A bone with nothing on it may still carry something in the game. */
    private static final double LEAST = 1 / PoseErrors.Measure.MATRIX.limit(1);

    private final Rig rig;
    private final double[] radii;

    BoneReach(Rig rig) {
        this.rig = rig;
        radii = new double[rig.bones().size()];
        Arrays.fill(radii, LEAST);
        rig.skins().forEach(skin -> skin.entries().forEach(this::add));
    }

    private void add(Skin.Entry entry) {
        int own = rig.slots().get(entry.slot()).bone();
        Vertices vertices = rig.verticesOf(entry.attachment());
        if (entry.attachment() instanceof Attachment.Quad it) {
            double diagonal = Affine.length((double) it.width() * it.scaleX(), (double) it.height() * it.scaleY());
            radii[own] = Math.max(radii[own], Affine.length(it.x(), it.y()) + diagonal / 2);
        } else if (vertices != null) {
            Floats points = vertices.positions();
            for (int i = 0; i < points.size() / 2; i++) {
                int bone = vertices.isWeighted() ? vertices.bones().get(i) : own;
                radii[bone] = Math.max(radii[bone], Affine.length(points.get(2 * i), points.get(2 * i + 1)));
            }
        }
    }

    /** Allowing for how far an animation's keys move and enlarge the bones. Null is the setup pose. */
    double[] in(@Nullable Animation animation) {
        double[] shifts = new double[radii.length];
        double[] factors = new double[radii.length];
        Arrays.fill(factors, 1);
        for (Timeline timeline : animation == null ? List.<Timeline>of() : animation.timelines()) {
            if (timeline instanceof Timeline.Values it && it.property().target() == Property.Target.BONE) {
                Property whole = PropertyTimelines.wholeOf(it.property());
                if (whole == Property.TRANSLATE || whole == Property.SCALE) {
                    double[] most = whole == Property.SCALE ? factors : shifts;
                    most[it.target()] = Math.max(most[it.target()], largest(it.keys()));
                }
            }
        }
        double[] reach = radii.clone();
        for (int i = reach.length - 1; i >= 0; i--) {
            Bone bone = rig.bones().get(i);
            Bone.Local at = bone.setup();
            if (bone.parent() >= 0) {
                double scale = factors[i] * Math.max(Math.abs(at.scaleX()), Math.abs(at.scaleY()));
                double far = Affine.length(at.x(), at.y()) + shifts[i] + scale * reach[i];
                reach[bone.parent()] = Math.max(reach[bone.parent()], far);
            }
        }
        return reach;
    }

    private static double largest(List<Key> keys) {
        return keys.stream()
                .flatMapToDouble(key -> IntStream.range(0, key.values().size()).mapToDouble(key.values()::get))
                .map(Math::abs)
                .max()
                .orElse(0);
    }
}
