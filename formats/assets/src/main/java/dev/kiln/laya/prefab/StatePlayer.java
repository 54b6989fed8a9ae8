package dev.kiln.laya.prefab;

import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.label.LabelStyle;
import dev.kiln.laya.node.CssColor;
import dev.kiln.laya.node.NineSlice;
import dev.kiln.laya.node.NodeAxis;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives any node of a prefab at any time of one state, once resizing has settled. */
final class StatePlayer {
    /** What making a node costs, in samples of a track. */
    private static final int NODE_COST = 4;

    private final List<LiveNode> saved;
    private final PlayedState state;
    private final WorkBudget budget;

    /** A node at one time, and what it shows then, with its picture at its natural size. */
    record Posed(LiveNode live, NodeState state, Optional<NineSlice> grid) {}

    StatePlayer(List<LiveNode> saved, PlayedState state, WorkBudget budget) {
        this.saved = saved;
        this.state = state;
        this.budget = budget;
    }

    Posed pose(int index, double seconds) {
        int above = saved.get(index).node.parent();
        Posed parent = above < 0 ? null : pose(above, seconds);
        LiveNode live = assigned(index, seconds, parent == null ? null : parent.live);
        NodeState shown = new NodeState();
        shown.inherit(parent == null ? new NodeState() : parent.state, live);
        shown.visible &= live.number(LiveNode.GEARED_AWAY) == 0;
        DisplayRole role = live.node.role();
        LiveNode owner = role.isAdded() && parent != null ? parent.live : live;
        if (role == DisplayRole.TEXT) {
            owner.label().ifPresent(label -> label.showIn(shown));
            return new Posed(live, shown, Optional.empty());
        }
        shown.image = role == DisplayRole.LOADER ? null : owner.picture();
        if (role == DisplayRole.FITTED) {
            fit(owner, shown);
        } else {
            shown.pivotX = live.pivot(NodeAxis.X);
            shown.pivotY = live.pivot(NodeAxis.Y);
            // A check box is as large as its skin and its label together.
            boolean natural = live.node.labelOwner().equals(Optional.of(LabelStyle.Owner.CHECK_BOX));
            NodeImage image = shown.image;
            shown.width = image == null ? 0 : natural ? image.width() : live.size(NodeAxis.X);
            shown.height = image == null ? 0 : natural ? image.height() : live.size(NodeAxis.Y);
        }
        if (!(shown.width > 0 && shown.height > 0)) {
            shown.image = null;
        }
        shown.tint = tintOf(owner) >>> 8;
        return new Posed(live, shown, owner.grid());
    }

    /** As 0xRRGGBBAA. The colour of a text field is its text's. */
    static int tintOf(LiveNode node) {
        boolean tinted = node.node.role() != DisplayRole.SPRITE
                && !node.node.role().picture.isEmpty()
                && (node.node.role() == DisplayRole.BUTTON
                        || node.node.labelOwner().isEmpty());
        return tinted ? CssColor.parse(node.text("color"), CssColor.WHITE) : CssColor.WHITE;
    }

    private LiveNode assigned(int index, double seconds, @Nullable LiveNode parent) {
        List<PlayedState.Bound> tracks = state.tracksOf(index);
        budget.spendSamples(NODE_COST + 2L * tracks.size());
        LiveNode live = new LiveNode(saved.get(index));
        double clipTime = state.clock().clipTime(seconds);
        // Twice, as on two ticks: sizes, pivots and pictures change each other, and agree from the second on.
        for (int tick = 0; tick < 2; tick++) {
            tracks.forEach(it -> live.play(
                    it.track().property(), it.valueAt(clipTime), it.track().where()));
        }
        if (parent != null && (live.isResized() || parent.isResized()) && live.hasLayout()) {
            live.layOutIn(parent);
        }
        return live;
    }

    /** Scales and aligns the picture of a GLoader. Unless it says otherwise, all of it shows, in the middle. */
    private static void fit(LiveNode loader, NodeState shown) {
        NodeImage image = shown.image;
        if (image == null) {
            return;
        }
        PrefabNode source = loader.node.source();
        double across = loader.size(NodeAxis.X) / image.width();
        double down = loader.size(NodeAxis.Y) / image.height();
        int mode = (int) source.number("fitMode", 2);
        double scale =
                switch (mode) {
                    case 0 -> 1;
                    case 2 -> Math.min(across, down);
                    case 3 -> Math.max(across, down);
                    case 5 -> down;
                    default -> across;
                };
        double most = loader.number("shrinkOnly") > 0 ? 1 : Double.POSITIVE_INFINITY;
        shown.width = image.width() * Math.min(most, scale);
        shown.height = image.height() * Math.min(most, mode == 1 ? down : scale);
        shown.pivotX = (shown.width - loader.size(NodeAxis.X)) * (source.number("align", 1) % 3) / 2;
        shown.pivotY = (shown.height - loader.size(NodeAxis.Y)) * (source.number("valign", 1) % 3) / 2;
    }
}
