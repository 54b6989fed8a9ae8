package dev.kiln.laya.timeline;

import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeImages;
import dev.kiln.laya.node.NodeProperties;
import dev.kiln.laya.node.NodeState;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Plays an {@code .ani}, where the engine draws pictures straight from fifteen properties and makes no objects. */
final class AniPlayer implements TimelinePlayer {
    /** The properties that count. The IDE previews others, which the engine then ignores. */
    static final Set<String> PROPERTIES = Set.of(
            "skin",
            "x",
            "y",
            "rotation",
            "skewX",
            "skewY",
            "pivotX",
            "pivotY",
            "scaleX",
            "scaleY",
            "alpha",
            "width",
            "height",
            "anchorX",
            "anchorY");

    private static final int NATURAL_SIZE = -1;

    private final List<TimelineNode> nodes;
    private final TimelineClip clip;
    private final NodeImages images;
    private final List<NodeState> states;

    AniPlayer(List<TimelineNode> nodes, TimelineClip clip, NodeImages images) {
        this.nodes = nodes;
        this.clip = clip;
        this.images = images;
        states = Stream.generate(NodeState::new).limit(nodes.size()).toList();
    }

    @Override
    public List<NodeState> show(int frame) {
        for (int i = 0; i < nodes.size(); i++) {
            TimelineNode node = nodes.get(i);
            NodeState state = states.get(i);
            NodeState parent = node.parent() < 0 ? new NodeState() : states.get(node.parent());
            // A node that the animation does not list is passed through: not drawn, and with its props ignored.
            boolean listed = clip.tracks().containsKey(node.id());
            state.alpha = parent.alpha * (listed ? number(node, "alpha", frame, 1) : 1);
            state.visible = parent.visible && state.alpha >= NodeState.FAINTEST;
            if (listed) {
                place(node, state, frame);
            }
        }
        return states;
    }

    private void place(TimelineNode node, NodeState state, int frame) {
        state.setTransform(name -> number(node, name, frame, NodeProperties.defaultOf(name)));

        double width = number(node, "width", frame, NATURAL_SIZE);
        double height = number(node, "height", frame, NATURAL_SIZE);
        PropertyTrack skins = clip.tracksOf(node).get("skin");
        String url = skins == null ? node.text("skin") : skins.textAt(frame);
        NodeImage image = url == null || width == 0 || height == 0
                ? null
                : images.find(url, skins == null ? node.where() : skins.where());
        state.width = width != NATURAL_SIZE ? width : image == null ? 0 : image.width();
        state.height = height != NATURAL_SIZE ? height : image == null ? 0 : image.height();
        state.image = state.width > 0 && state.height > 0 ? image : null;

        double anchorX = number(node, "anchorX", frame, 0);
        double anchorY = number(node, "anchorY", frame, 0);
        state.pivotX = anchorX != 0 ? anchorX * state.width : number(node, "pivotX", frame, 0);
        state.pivotY = anchorY != 0 ? anchorY * state.height : number(node, "pivotY", frame, 0);
    }

    private double number(TimelineNode node, String property, int frame, double fallback) {
        PropertyTrack track = clip.tracksOf(node).get(property);
        double keyed = track == null ? Double.NaN : track.numberAt(frame);
        return Double.isNaN(keyed) ? node.number(property, fallback) : keyed;
    }
}
