package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.container.Guid;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.flax.math.Vec3;
import dev.kiln.rig.Floats;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The content of a SkinnedModel asset.
 *
 * @param version the serialized version: 4, 5 or 30
 * @param nodes parents before their children
 * @param geometry for each LOD, that of each of its meshes; none for a LOD whose chunk is damaged
 */
@Internal
public record SkinnedModel(
        int version,
        float minScreenSize,
        List<MaterialSlot> materialSlots,
        List<Lod> lods,
        List<Node> nodes,
        List<Joint> bones,
        List<Retarget> retargets,
        List<List<MeshData>> geometry)
        implements AssetContent {
    /** The version that every editor since 1.0 can open. */
    public static final int PORTABLE_VERSION = 4;

    /** The version of Flax 1.10 and later, which has vertex layouts. */
    public static final int LAYOUT_VERSION = 30;

    /** What 8-bit indices reach. */
    public static final int MOST_BONES_BEFORE_LAYOUTS = 256;

    /** Flax 1.10 allows twice as many, and 1.13 no more than these. */
    public static final int MOST_BONES_IN_EVERY_RELEASE = 32_767;

    /** A material for some of the meshes. */
    public record MaterialSlot(Guid material, int shadows, String name) {}

    /** A level of detail. */
    public record Lod(float screenSize, List<MeshHeader> meshes) {}

    /**
     * What chunk 0 says of a mesh.
     *
     * @param sphere centre and radius
     */
    public record MeshHeader(int materialSlot, Vec3 min, Vec3 max, Floats sphere, List<BlendShape> shapes) {}

    /** A morph target and its default weight. */
    public record BlendShape(String name, float weight) {}

    /** What animation channels move. */
    public record Node(int parent, NodeTransform local, String name) {}

    /**
     * A bone: what vertices are weighted to. A vertex goes through {@code offset} and then through the node's pose.
     *
     * @param offset a matrix for row vectors, row by row
     */
    public record Joint(int parent, int node, NodeTransform local, Floats offset) {
        public Vec3 toNodeSpace(Vec3 vertex) {
            return new Vec3(column(0, vertex), column(1, vertex), column(2, vertex));
        }

        private float column(int index, Vec3 v) {
            return v.x() * offset.get(index)
                    + v.y() * offset.get(4 + index)
                    + v.z() * offset.get(8 + index)
                    + offset.get(12 + index);
        }
    }

    /** Which nodes of another skeleton stand for which of this one. */
    public record Retarget(Guid source, Guid skeleton, List<NamePair> nodes) {}

    /** One row of a {@link Retarget}. */
    public record NamePair(String from, String to) {}

    /** The byte that starts chunk 0 and each LOD's chunk; 0 where there is none. */
    static int chunkVersion(int version) {
        return switch (version) {
            case 5 -> 1;
            case LAYOUT_VERSION -> 2;
            default -> 0;
        };
    }

    /** What is equal in a channel's name and that of the node that it moves: the engine ignores case. */
    public static String bindingName(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    SkinnedModel withGeometry(List<List<MeshData>> other) {
        return new SkinnedModel(version, minScreenSize, materialSlots, lods, nodes, bones, retargets, other);
    }

    @Override
    public void describe(Map<String, @Nullable Object> facts) {
        facts.put("skinnedModel", ModelFacts.of(this));
    }
}
