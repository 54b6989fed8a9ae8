package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.flax.math.NodeTransform;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Poses a model's nodes with a clip, by the engine's rules. */
@Internal
public final class NodePoser {
    private final List<SkinnedModel.Node> nodes;
    private final Map<Integer, AnimationClip.Channel> channels = new HashMap<>();

    /** With no clip, every frame is the bind pose. */
    public NodePoser(SkinnedModel model, @Nullable AnimationClip clip) {
        this.nodes = model.nodes();
        Map<String, Integer> nodesByName = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            nodesByName.putIfAbsent(SkinnedModel.bindingName(nodes.get(node).name()), node);
        }
        for (AnimationClip.Channel channel : clip == null ? List.<AnimationClip.Channel>of() : clip.channels()) {
            Integer node = nodesByName.get(SkinnedModel.bindingName(channel.node()));
            if (node != null) {
                channels.put(node, channel);
            }
        }
    }

    /** The curves that move a node within its parent. */
    public List<Keyframes> curvesOf(int node) {
        AnimationClip.Channel channel = channels.get(node);
        return channel == null ? List.of() : channel.curves();
    }

    /** Whether a node never leaves its parent's origin. */
    public boolean staysAtOrigin(int node) {
        AnimationClip.Channel channel = channels.get(node);
        return (channel == null || channel.position().isEmpty())
                && nodes.get(node).local().position().isZero();
    }

    /** The node's ancestors from the root down, and then the node. */
    public List<Integer> chain(int node) {
        Deque<Integer> chain = new ArrayDeque<>();
        for (int link = node; link >= 0; link = nodes.get(link).parent()) {
            chain.push(link);
        }
        return List.copyOf(chain);
    }

    private NodeTransform local(int node, float frame, Keyframes.Side side) {
        AnimationClip.Channel channel = channels.get(node);
        NodeTransform bind = nodes.get(node).local();
        return channel == null ? bind : channel.at(frame, side, bind);
    }

    /** The world transform of one node. */
    public NodeTransform world(int node, float frame, Keyframes.Side side) {
        int parent = nodes.get(node).parent();
        NodeTransform local = local(node, frame, side);
        return parent < 0 ? local : world(parent, frame, side).placeChild(local);
    }

    /** The world transforms of all nodes. */
    public List<NodeTransform> pose(float frame, Keyframes.Side side) {
        List<NodeTransform> world = new ArrayList<>(nodes.size());
        for (int node = 0; node < nodes.size(); node++) {
            int parent = nodes.get(node).parent();
            NodeTransform local = local(node, frame, side);
            world.add(parent < 0 ? local : world.get(parent).placeChild(local));
        }
        return world;
    }
}
