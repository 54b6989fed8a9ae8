package dev.kiln.flax.bake;

import dev.kiln.bake.SlotTint;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The source's poses at every frame, and wherever else interpolation needs one.
 *
 * @param meshes all that is ever shown, in the order first seen
 * @param samples the setup pose, and then those of each clip
 */
record PoseRecording(List<AttachmentMesh> meshes, List<Sample> samples, List<ClipSamples> clips) {
    /** The index of the setup pose among the samples. */
    static final int SETUP = 0;

    /** The samples of one animation, up to but excluding {@code end}. */
    record ClipSamples(Animation animation, int start, int end) {}

    /** A pose at a time. */
    record Sample(BakeTime time, Snapshot pose) {}

    /**
     * One pose.
     *
     * @param bones a, b, c, d, x and y of each bone's world transform
     * @param order the meshes that are shown, back to front
     * @param shown the same meshes
     * @param vertices the world x and y of their source vertices; a mesh that only follows its bones may be left out
     * @param tints of those meshes that have one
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

        /** Of a mesh that is shown. */
        Floats verticesOf(AttachmentMesh mesh) {
            return Objects.requireNonNullElseGet(vertices.get(mesh.index()), () -> skinned(mesh));
        }

        /** One vertex of a mesh that is shown. */
        Affine.Point vertexOf(AttachmentMesh mesh, int vertex) {
            Floats stored = vertices.get(mesh.index());
            return stored == null
                    ? skinned(mesh, vertex)
                    : new Affine.Point(mesh.coordinate(stored, vertex, 0), mesh.coordinate(stored, vertex, 1));
        }

        private Floats skinned(AttachmentMesh mesh) {
            float[] world = new float[2 * mesh.sourceVertexCount()];
            for (int vertex = 0; vertex < mesh.sourceVertexCount(); vertex++) {
                Affine.Point point = skinned(mesh, vertex);
                world[2 * vertex] = (float) point.x();
                world[2 * vertex + 1] = (float) point.y();
            }
            return Floats.of(world);
        }

        private Affine.Point skinned(AttachmentMesh mesh, int vertex) {
            double x = 0;
            double y = 0;
            for (AttachmentMesh.Influence it : mesh.influences().get(vertex)) {
                int at = 6 * it.bone();
                x += it.weight() * (bones.get(at) * it.x() + bones.get(at + 1) * it.y() + bones.get(at + 4));
                y += it.weight() * (bones.get(at + 2) * it.x() + bones.get(at + 3) * it.y() + bones.get(at + 5));
            }
            return new Affine.Point(x, y);
        }

        /** Without the vertices that the bones give again within {@code slack} units. They are most of its memory. */
        Snapshot compacted(Collection<AttachmentMesh> meshes, double slack) {
            Map<Integer, Floats> deformed = new HashMap<>();
            for (AttachmentMesh mesh : meshes) {
                Floats stored = vertices.get(mesh.index());
                if (stored != null) {
                    Floats again = skinned(mesh);
                    if (IntStream.range(0, stored.size())
                            .anyMatch(i -> Math.abs(stored.get(i) - again.get(i)) > slack)) {
                        deformed.put(mesh.index(), stored);
                    }
                }
            }
            return new Snapshot(bones, order, shown, deformed, tints);
        }

        SlotTint tintOf(AttachmentMesh mesh) {
            return tints.getOrDefault(mesh.index(), SlotTint.NONE);
        }

        boolean shows(AttachmentMesh mesh) {
            return shown.get(mesh.index());
        }
    }

    Snapshot pose(int sample) {
        return samples.get(sample).pose();
    }

    float frame(int sample) {
        return samples.get(sample).time().frame();
    }

    /** The poses that show a mesh. A held pose is listed once. */
    List<Snapshot> posesShowing(AttachmentMesh mesh) {
        Set<Snapshot> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        return samples.stream()
                .map(Sample::pose)
                .filter(pose -> pose.shows(mesh) && seen.add(pose))
                .toList();
    }
}
