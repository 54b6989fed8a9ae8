package dev.kiln.flax;

import dev.kiln.bake.SlotTint;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The source's poses at every frame, and wherever else interpolation needs one.
 *
 * @param pieces all that is ever shown, in the order first seen
 * @param samples the setup pose, and then those of each take
 */
record Recording(List<Piece> pieces, List<Sample> samples, List<Take> takes) {
    /** The index of the setup pose among the samples. */
    static final int SETUP = 0;

    /** The samples of one animation, up to but excluding {@code end}. */
    record Take(Animation animation, int start, int end) {}

    /** A pose at a moment. */
    record Sample(Moment moment, Snapshot pose) {}

    /**
     * One pose.
     *
     * @param bones a, b, c, d, x and y of each bone's world transform
     * @param order the pieces that are shown, back to front
     * @param vertices for each piece that is shown, the world x and y of its source vertices
     * @param tints of those pieces that have one
     */
    record Snapshot(Floats bones, Ints order, Map<Integer, Floats> vertices, Map<Integer, SlotTint> tints) {
        Affine world(int bone) {
            int at = 6 * bone;
            return new Affine(
                    bones.get(at),
                    bones.get(at + 2),
                    bones.get(at + 1),
                    bones.get(at + 3),
                    bones.get(at + 4),
                    bones.get(at + 5));
        }

        /** Of a piece that is shown. */
        Floats verticesOf(Piece piece) {
            return Objects.requireNonNull(vertices.get(piece.index()));
        }

        SlotTint tintOf(Piece piece) {
            return tints.getOrDefault(piece.index(), SlotTint.NONE);
        }

        boolean shows(Piece piece) {
            return vertices.containsKey(piece.index());
        }
    }

    Snapshot pose(int sample) {
        return samples.get(sample).pose();
    }

    float frame(int sample) {
        return samples.get(sample).moment().frame();
    }

    /** The poses that show a piece. A held pose is listed once. */
    List<Snapshot> posesShowing(Piece piece) {
        List<Snapshot> poses = new ArrayList<>();
        Set<Snapshot> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Sample sample : samples) {
            if (sample.pose().shows(piece) && seen.add(sample.pose())) {
                poses.add(sample.pose());
            }
        }
        return poses;
    }
}
