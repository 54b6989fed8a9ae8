package dev.kiln.flax.bake;

import dev.kiln.bake.SlotTint;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The source's poses at every frame, and wherever else interpolation needs one.
 *
 * @param pieces all that is ever shown, in the order first seen
 * @param samples the setup pose, and then those of each take
 */
record PoseRecording(List<AttachmentMesh> pieces, List<Sample> samples, List<Take> takes) {
    /** The index of the setup pose among the samples. */
    static final int SETUP = 0;

    /** The samples of one animation, up to but excluding {@code end}. */
    record Take(Animation animation, int start, int end) {}

    /** A pose at a moment. */
    record Sample(BakeTime moment, Snapshot pose) {}

    /**
     * One pose.
     *
     * @param bones a, b, c, d, x and y of each bone's world transform
     * @param order the pieces that are shown, back to front
     * @param shown the same pieces
     * @param vertices the world x and y of their source vertices; a piece that only follows its bones may be left out
     * @param tints of those pieces that have one
     */
    record Snapshot(
            Floats bones, Ints order, BitSet shown, Map<Integer, Floats> vertices, Map<Integer, SlotTint> tints) {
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
        Floats verticesOf(AttachmentMesh piece) {
            Floats stored = vertices.get(piece.index());
            return stored != null ? stored : skinned(piece);
        }

        /** One vertex of a piece that is shown. */
        Affine.Point vertexOf(AttachmentMesh piece, int vertex) {
            Floats stored = vertices.get(piece.index());
            return stored == null
                    ? skinned(piece, vertex)
                    : new Affine.Point(piece.coordinate(stored, vertex, 0), piece.coordinate(stored, vertex, 1));
        }

        private Floats skinned(AttachmentMesh piece) {
            float[] world = new float[2 * piece.sourceVertexCount()];
            for (int vertex = 0; vertex < piece.sourceVertexCount(); vertex++) {
                Affine.Point point = skinned(piece, vertex);
                world[2 * vertex] = (float) point.x();
                world[2 * vertex + 1] = (float) point.y();
            }
            return Floats.of(world);
        }

        private Affine.Point skinned(AttachmentMesh piece, int vertex) {
            double x = 0;
            double y = 0;
            for (AttachmentMesh.Influence it : piece.influences().get(vertex)) {
                int at = 6 * it.bone();
                x += it.weight() * (bones.get(at) * it.x() + bones.get(at + 1) * it.y() + bones.get(at + 4));
                y += it.weight() * (bones.get(at + 2) * it.x() + bones.get(at + 3) * it.y() + bones.get(at + 5));
            }
            return new Affine.Point(x, y);
        }

        /** Without the vertices that the bones give again within {@code slack} units. They are most of its memory. */
        Snapshot compacted(Collection<AttachmentMesh> pieces, double slack) {
            Map<Integer, Floats> deformed = new HashMap<>();
            for (AttachmentMesh piece : pieces) {
                Floats stored = vertices.get(piece.index());
                if (stored != null) {
                    Floats again = skinned(piece);
                    if (IntStream.range(0, stored.size())
                            .anyMatch(i -> Math.abs(stored.get(i) - again.get(i)) > slack)) {
                        deformed.put(piece.index(), stored);
                    }
                }
            }
            return new Snapshot(bones, order, shown, deformed, tints);
        }

        SlotTint tintOf(AttachmentMesh piece) {
            return tints.getOrDefault(piece.index(), SlotTint.NONE);
        }

        boolean shows(AttachmentMesh piece) {
            return shown.get(piece.index());
        }
    }

    Snapshot pose(int sample) {
        return samples.get(sample).pose();
    }

    float frame(int sample) {
        return samples.get(sample).moment().frame();
    }

    /** The poses that show a piece. A held pose is listed once. */
    List<Snapshot> posesShowing(AttachmentMesh piece) {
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
