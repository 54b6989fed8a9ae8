package dev.kiln.flax;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Poses a model's nodes with a clip, by the engine's rules. */
final class NodePoser {
    private final List<SkinnedModel.Node> nodes;
    private final Map<Integer, Clip.Channel> channels = new HashMap<>();

    /** With no clip, every frame is the bind pose. */
    NodePoser(SkinnedModel model, @Nullable Clip clip) {
        this.nodes = model.nodes();
        Map<String, Integer> nodesByName = new HashMap<>();
        for (int node = 0; node < nodes.size(); node++) {
            nodesByName.putIfAbsent(SkinnedModel.bindingName(nodes.get(node).name()), node);
        }
        for (Clip.Channel channel : clip == null ? List.<Clip.Channel>of() : clip.channels()) {
            Integer node = nodesByName.get(SkinnedModel.bindingName(channel.node()));
            if (node != null) {
                channels.put(node, channel);
            }
        }
    }

    /** The curves that move a node within its parent. */
    List<Keyframes> curvesOf(int node) {
        Clip.Channel channel = channels.get(node);
        return channel == null ? List.of() : channel.curves();
    }

    /** Whether a node never leaves its parent's origin. */
    boolean staysAtOrigin(int node) {
        Clip.Channel channel = channels.get(node);
        return (channel == null || channel.position().isEmpty())
                && nodes.get(node).local().position().isZero();
    }

    /** The node's ancestors from the root down, and then the node. */
    List<Integer> chain(int node) {
        Deque<Integer> chain = new ArrayDeque<>();
        for (int link = node; link >= 0; link = nodes.get(link).parent()) {
            chain.push(link);
        }
        return List.copyOf(chain);
    }

    private Transform local(int node, float frame, Keyframes.Side side) {
        Clip.Channel channel = channels.get(node);
        Transform bind = nodes.get(node).local();
        return channel == null ? bind : channel.at(frame, side, bind);
    }

    /** The world transform of one node. */
    Transform world(int node, float frame, Keyframes.Side side) {
        int parent = nodes.get(node).parent();
        Transform local = local(node, frame, side);
        return parent < 0 ? local : world(parent, frame, side).placeChild(local);
    }

    /** The world transforms of all nodes. */
    List<Transform> pose(float frame, Keyframes.Side side) {
        List<Transform> world = new ArrayList<>(nodes.size());
        for (int node = 0; node < nodes.size(); node++) {
            int parent = nodes.get(node).parent();
            Transform local = local(node, frame, side);
            world.add(parent < 0 ? local : world.get(parent).placeChild(local));
        }
        return world;
    }
}
