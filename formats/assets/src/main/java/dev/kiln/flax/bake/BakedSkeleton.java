package dev.kiln.flax.bake;

import dev.kiln.flax.bake.BakedNode.Follower;
import dev.kiln.flax.bake.BakedNode.Switch;
import dev.kiln.flax.bake.VertexWeights.Weight;
import dev.kiln.flax.character.Matrices;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.geometry.Affine;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The nodes and bones of the written model. The engine composes transforms in a way of its own, so the hierarchy is
 * flat: every source bone is a child of the root, and its keys are world transforms. A layer that is sometimes hidden
 * hangs on a {@link Switch}, and a vertex that weights cannot move rightly has a node to itself.
 */
final class BakedSkeleton {
    private static final int ROOT = 0;

    /** In units. Games attach things to bones, so even one with no vertices is kept true this far out. */
    private static final double SOCKET_REACH = 16;

    /** The engine's strings stay under 4096 units, and a name is made of up to three. */
    private static final int LONGEST_NAME = 1000;

    private final Rig rig;
    private final PoseRecording recording;
    private final double allowed;
    private final BitSet always = new BitSet();
    private final List<BakedNode> nodes = new ArrayList<>();
    private final Map<String, Integer> nameCounts = new HashMap<>();
    private final Map<SwitchKey, Integer> switches = new HashMap<>();
    private final Map<FollowerKey, Integer> followers = new HashMap<>();
    private final Map<BoneKey, Integer> bones = new LinkedHashMap<>();
    private final List<List<SkinnedVertex>> skins = new ArrayList<>();
    private int looseVertices;

    /** A vertex in the bind pose, with up to four bones and their weights. */
    record SkinnedVertex(float x, float y, Ints bones, Floats weights) {}

    private record SwitchKey(int parent, BitSet shown) {}

    private record FollowerKey(int parent, int bone, NodeRole role) {}

    private record BoneKey(int node, Floats offset) {}

    /**
     * Builds the skeleton.
     *
     * @param weightings one for each mesh
     * @param allowed the share of the tolerance that skinning may use
     * @param ownBoneAbove a vertex whose weights have a greater error gets a bone of its own
     */
    BakedSkeleton(
            Rig rig,
            PoseRecording recording,
            List<DepthLayer> layers,
            List<VertexWeights> weightings,
            double allowed,
            double ownBoneAbove) {
        this.rig = rig;
        this.recording = recording;
        this.allowed = allowed;
        always.set(0, recording.samples().size());
        // Source bones claim their names first, and the root takes what is left.
        List<String> boneNames =
                rig.bones().stream().map(bone -> unique(bone.name())).toList();
        nodes.add(new Switch(unique("RootNode"), -1, always));
        for (int bone = 0; bone < boneNames.size(); bone++) {
            Follower node = newFollower(boneNames.get(bone), ROOT, always, bone, NodeRole.WHOLE);
            NodeKeyReducer.Reach socket = socketReach(rig.bones().get(bone));
            node.carry(socket.x(), socket.y(), 0);
            followers.put(new FollowerKey(ROOT, bone, NodeRole.WHOLE), add(node));
        }
        for (DepthLayer layer : layers) {
            skins.add(skin(layer, weightings.get(layer.mesh().index()), ownBoneAbove));
        }
    }

    static NodeKeyReducer.Reach socketReach(Bone bone) {
        return new NodeKeyReducer.Reach(Math.max(SOCKET_REACH, bone.length()), SOCKET_REACH);
    }

    List<BakedNode> nodes() {
        return nodes;
    }

    int boneCount() {
        return bones.size();
    }

    /** How many bones one layer uses, whether or not others share them. */
    int boneCountOf(int layer) {
        return (int) skins.get(layer).stream()
                .flatMapToInt(vertex -> vertex.bones().stream())
                .distinct()
                .count();
    }

    /** How many vertices have a bone of their own. */
    int looseVertices() {
        return looseVertices;
    }

    List<SkinnedVertex> verticesOf(int layer) {
        return skins.get(layer);
    }

    List<SkinnedModel.Node> modelNodes() {
        return nodes.stream()
                .map(node -> new SkinnedModel.Node(node.parent, node.bind(), node.name))
                .toList();
    }

    List<SkinnedModel.Joint> modelBones() {
        return bones.keySet().stream()
                .map(bone -> new SkinnedModel.Joint(
                        -1, bone.node(), nodes.get(bone.node()).bind(), bone.offset()))
                .toList();
    }

    private List<SkinnedVertex> skin(DepthLayer layer, VertexWeights weighting, double ownBoneAbove) {
        int count = layer.mesh().vertexCount();
        List<VertexWeights.Choice> choices =
                IntStream.range(0, count).mapToObj(weighting::choice).toList();
        // Zero scale collapses vertices onto their bones. That is one point only if they all have the same weights.
        boolean rigid = choices.stream()
                .allMatch(it -> it.error() <= ownBoneAbove
                        && it.weights().equals(choices.get(0).weights())
                        && it.weights().stream().map(Weight::bone).distinct().count() == 1);
        int parent = rigid ? ROOT : switchFor(layer, ROOT, "");
        BindPose bind = weighting.bind();
        List<SkinnedVertex> vertices = new ArrayList<>();
        for (int vertex = 0; vertex < count; vertex++) {
            float x = (float) bind.position(vertex).x();
            float y = (float) bind.position(vertex).y();
            VertexWeights.Choice choice = choices.get(vertex);
            if (choice.error() > ownBoneAbove) {
                int bone =
                        bone(vertexNode(layer, vertex, parent, Affine.translation(x, y)), Affine.translation(-x, -y));
                vertices.add(new SkinnedVertex(x, y, Ints.of(bone), Floats.of(1)));
                continue;
            }
            int[] used = new int[choice.weights().size()];
            float[] weights = new float[used.length];
            for (int i = 0; i < used.length; i++) {
                Weight weight = choice.weights().get(i);
                Affine offset = bind.offset(weight.bone());
                int node = follower(layer, parent, weight);
                ((Follower) nodes.get(node))
                        .carry(offset.mapX(x, y), offset.mapY(x, y), Math.min(choice.error(), allowed));
                used[i] = bone(rigid ? switchFor(layer, node, weight.role().suffix) : node, offset);
                weights[i] = weight.weight();
            }
            vertices.add(new SkinnedVertex(x, y, Ints.of(used), Floats.of(weights)));
        }
        return vertices;
    }

    /** The parent itself, for a layer that is always shown. Layers that come and go together share a switch. */
    private int switchFor(DepthLayer layer, int parent, String suffix) {
        if (layer.shown().equals(always)) {
            return parent;
        }
        return switches.computeIfAbsent(
                new SwitchKey(parent, layer.shown()),
                key -> add(new Switch(unique(label(layer) + suffix), parent, layer.shown())));
    }

    private int follower(DepthLayer layer, int parent, Weight weight) {
        return followers.computeIfAbsent(new FollowerKey(parent, weight.bone(), weight.role()), key -> {
            String prefix = parent == ROOT ? "" : nodes.get(parent).name + "/";
            String name = unique(prefix + rig.bones().get(key.bone()).name() + key.role().suffix);
            return add(newFollower(name, parent, parent == ROOT ? always : layer.shown(), key.bone(), key.role()));
        });
    }

    private Follower newFollower(String name, int parent, BitSet shown, int bone, NodeRole role) {
        return new Follower(
                name, parent, shown, sample -> role.of(recording.pose(sample).world(bone)));
    }

    private int vertexNode(DepthLayer layer, int vertex, int parent, Affine bound) {
        AttachmentMesh mesh = layer.mesh();
        looseVertices++;
        return add(new Follower(unique(label(layer) + "#" + vertex), parent, layer.shown(), sample -> {
            // Where another copy of the mesh takes over, this one moves on up to that time.
            int known = recording.pose(sample).shows(mesh) && sample != PoseRecording.SETUP
                    ? sample
                    : layer.shown().previousSetBit(sample);
            if (known < 0) {
                return bound;
            }
            return Affine.IDENTITY.at(recording.pose(known).vertexOf(mesh, vertex));
        }));
    }

    private int bone(int node, Affine offset) {
        return bones.computeIfAbsent(new BoneKey(node, Matrices.forEngine(offset)), key -> bones.size());
    }

    private int add(BakedNode node) {
        nodes.add(node);
        return nodes.size() - 1;
    }

    private String label(DepthLayer layer) {
        return rig.slots().get(layer.mesh().slot()).name() + "/" + layer.mesh().name();
    }

    /** Channels find nodes by name and ignore case, so names must differ in more than that. */
    private String unique(String wanted) {
        String name = wanted.substring(0, Math.min(wanted.length(), LONGEST_NAME));
        int count = nameCounts.merge(SkinnedModel.bindingName(name), 1, Integer::sum);
        String numbered = name;
        while (count > 1) {
            numbered = name + "~" + count;
            count = nameCounts.putIfAbsent(SkinnedModel.bindingName(numbered), 1) == null ? 1 : count + 1;
        }
        return numbered;
    }
}
