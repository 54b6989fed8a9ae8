package dev.kiln.laya.timeline;

import dev.kiln.rig.Ints;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    private static final double FAINTEST = 0.01;
    private static final int NATURAL_SIZE = -1;

    private final List<TimelineNode> nodes;
    private final TimelineClip clip;
    private final TimelineImages gallery;
    private final List<NodeState> states;

    AniPlayer(List<TimelineNode> nodes, TimelineClip clip, TimelineImages gallery) {
        this.nodes = nodes;
        this.clip = clip;
        this.gallery = gallery;
        states = Stream.generate(NodeState::new).limit(nodes.size()).toList();
    }

    @Override
    public void show(int frame) {
        for (int i = 0; i < nodes.size(); i++) {
            TimelineNode node = nodes.get(i);
            NodeState state = states.get(i);
            NodeState parent = node.parent() < 0 ? new NodeState() : states.get(node.parent());
            // A node that the animation does not list is passed through: not drawn, and with its props ignored.
            boolean listed = clip.tracks().containsKey(node.id());
            state.alpha = parent.alpha * (listed ? number(node, "alpha", frame, 1) : 1);
            state.visible = parent.visible && state.alpha >= FAINTEST;
            if (listed) {
                place(node, state, frame);
            }
        }
    }

    private void place(TimelineNode node, NodeState state, int frame) {
        state.x = number(node, "x", frame, 0);
        state.y = number(node, "y", frame, 0);
        state.rotation = number(node, "rotation", frame, 0);
        state.scaleX = number(node, "scaleX", frame, 1);
        state.scaleY = number(node, "scaleY", frame, 1);
        state.skewX = number(node, "skewX", frame, 0);
        state.skewY = number(node, "skewY", frame, 0);

        double width = number(node, "width", frame, NATURAL_SIZE);
        double height = number(node, "height", frame, NATURAL_SIZE);
        PropertyTrack skins = clip.tracksOf(node).get("skin");
        String url = skins == null ? node.text("skin") : skins.textAt(frame);
        NodeImage art = url == null || width == 0 || height == 0
                ? null
                : gallery.find(url, skins == null ? node.where() : skins.where());
        state.width = width != NATURAL_SIZE ? width : art == null ? 0 : art.width();
        state.height = height != NATURAL_SIZE ? height : art == null ? 0 : art.height();
        state.art = state.width > 0 && state.height > 0 ? art : null;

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

    @Override
    public NodeState state(int node) {
        return states.get(node);
    }

    @Override
    public @Nullable Ints order() {
        return null;
    }
}
