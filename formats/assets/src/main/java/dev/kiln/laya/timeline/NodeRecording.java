package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.laya.keys.BoneKeys;
import dev.kiln.laya.keys.ChannelKeys;
import dev.kiln.laya.keys.LocalTransform;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.node.NodeImage;
import dev.kiln.laya.node.NodeKeys;
import dev.kiln.laya.node.NodeState;
import dev.kiln.laya.node.NodeTreeRig;
import dev.kiln.laya.node.RecordedAnimation;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Timeline;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What one node does in one animation, gathered frame by frame. */
final class NodeRecording {
    private final WorkBudget budget;
    private final float frameRate;
    private final BoneKeys own;
    private final BoneKeys pivot;
    private final BoneKeys stretch;
    private final ChannelKeys alpha;
    private final Set<NodeKeys.Drawn> drawn = new LinkedHashSet<>();
    private final NavigableMap<Float, NodeKeys.Appearance> looks = new TreeMap<>();
    private LocalTransform latestStretch = LocalTransform.IDENTITY;

    private NodeRecording(WorkBudget budget, float frameRate) {
        this.budget = budget;
        this.frameRate = frameRate;
        own = new BoneKeys(budget);
        pivot = new BoneKeys(budget);
        stretch = new BoneKeys(budget);
        alpha = new ChannelKeys(budget, ChannelKeys.FINE);
    }

    /** Plays every animation, each with a fresh player. The setup pose is the first frame of the first. */
    static Rig rig(
            String format,
            List<TimelineNode> nodes,
            List<TimelineClip> clips,
            Function<TimelineClip, TimelinePlayer> players,
            Places places) {
        Location file = Location.of(places.file());
        WorkBudget budget = new WorkBudget(file);
        List<TimelineClip> played = clips.isEmpty() ? List.of(TimelineClip.still(file)) : clips;
        played.forEach(clip -> budget.spendFrames(clip.frameCount(), nodes.size(), clip.where()));
        List<RecordedAnimation> recordings = played.stream()
                .map(clip -> play(nodes.size(), clip, players.apply(clip), budget))
                .toList();
        return NodeTreeRig.build(format, nodes, recordings.get(0), recordings.subList(0, clips.size()), places);
    }

    private static RecordedAnimation play(int nodes, TimelineClip clip, TimelinePlayer player, WorkBudget budget) {
        float rate = clip.frameRate();
        List<NodeRecording> recordings = Stream.generate(() -> new NodeRecording(budget, rate))
                .limit(nodes)
                .toList();
        NavigableMap<Float, Ints> orders = new TreeMap<>();
        Ints order = Ints.of(IntStream.range(0, nodes).toArray());
        orders.put(0f, order);
        for (int frame = 0; frame < clip.frameCount(); frame++) {
            List<NodeState> states = player.show(frame);
            for (int node = 0; node < nodes; node++) {
                recordings.get(node).add(frame, states.get(node));
            }
            Ints now = player.order();
            if (now != null && !now.equals(order)) {
                budget.spendKey(now.size());
                order = now;
                orders.put(Animation.timeOfFrame(frame, rate), order);
            }
        }
        return new RecordedAnimation(
                new Animation(clip.name(), Animation.timeOfFrame(clip.frameCount(), rate), rate, List.of()),
                recordings.stream().map(NodeRecording::keys).toList(),
                orders,
                clip.labels().stream()
                        .map(label -> new Timeline.EventKey(
                                Animation.timeOfFrame(label.frame(), rate), new Event(label.name())))
                        .toList(),
                clip.where());
    }

    private void add(int frame, NodeState state) {
        own.add(state.transform);
        pivot.add(new LocalTransform(-state.pivotX, state.pivotY, 0, 1, 1, 0, 0));
        alpha.add(Math.max(0, Math.min(1, state.alpha)));
        NodeImage image = state.image;
        if (image != null) {
            latestStretch =
                    new LocalTransform(0, 0, 0, state.width / image.width(), state.height / image.height(), 0, 0);
        }
        stretch.add(latestStretch);
        NodeKeys.Appearance look = NodeKeys.Appearance.of(state);
        if (looks.isEmpty() || !looks.lastEntry().getValue().equals(look)) {
            budget.spendKey(1);
            looks.put(Animation.timeOfFrame(frame, frameRate), look);
        }
        if (NodeKeys.Drawn.by(state).map(drawn::add).orElse(false)) {
            budget.spendKey(1);
        }
    }

    private NodeKeys keys() {
        return new NodeKeys(
                own.at(frameRate), pivot.at(frameRate), stretch.at(frameRate), alpha.at(frameRate), drawn, looks);
    }
}
