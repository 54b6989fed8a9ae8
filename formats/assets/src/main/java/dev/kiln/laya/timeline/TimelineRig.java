package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Plays every animation of a timeline, and builds the rig that shows the same. Nodes that never draw are left out. */
final class TimelineRig {
    private final List<TimelineNode> nodes;
    private final NodeRig.Parts parts;
    private final NavigableMap<Integer, NodeRig> rigs = new TreeMap<>();
    private final Map<String, Event> events = new LinkedHashMap<>();

    private TimelineRig(List<TimelineNode> nodes, Places places) {
        this.nodes = nodes;
        parts = new NodeRig.Parts(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), places);
    }

    /** {@code players} gives a fresh player for each animation. Throws {@link AssetException}. */
    static Rig build(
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
                .map(clip -> RecordedAnimation.play(nodes, clip, players.apply(clip), budget))
                .toList();

        TimelineRig builder = new TimelineRig(nodes, places);
        builder.addNodes(recordings);
        List<Animation> animations =
                recordings.stream().limit(clips.size()).map(builder::animation).toList();
        NodeRig.Parts parts = builder.parts;
        return new Rig(
                new Origin(format, ""),
                parts.bones(),
                parts.slots(),
                List.of(new Skin(Skin.DEFAULT, parts.entries())),
                List.copyOf(builder.events.values()),
                animations);
    }

    private void addNodes(List<RecordedAnimation> recordings) {
        BitSet kept = new BitSet();
        recordings.forEach(recording -> kept.or(recording.needed()));
        BitSet holders = new BitSet();
        kept.stream()
                .filter(node -> node > 0)
                .forEach(node -> holders.set(nodes.get(node).parent()));
        if (kept.isEmpty()) {
            parts.bones().add(new Bone(nodes.get(0).name(), -1, Bone.Local.IDENTITY));
            return;
        }
        // Nodes are added as they are first drawn, so that the slots' own order is that of the setup pose.
        for (int index : recordings.get(0).orders().values().iterator().next().toArray()) {
            if (kept.get(index)) {
                TimelineNode node = nodes.get(index);
                NodeRig parent = rigs.get(node.parent());
                int parentBone = parent == null ? -1 : parent.boneOfChildren;
                rigs.put(index, new NodeRig(node, index, parentBone, holders.get(index), recordings, parts));
            }
        }
    }

    private Animation animation(RecordedAnimation recording) {
        TimelineClip clip = recording.clip();
        List<Timeline> timelines = new ArrayList<>();
        rigs.values().forEach(rig -> rig.addTimelines(recording, timelines));
        addOrder(recording, timelines);
        List<Timeline.EventKey> labels = clip.labels().stream()
                .map(label -> new Timeline.EventKey(
                        Animation.timeOfFrame(label.frame(), clip.frameRate()),
                        events.computeIfAbsent(label.name(), Event::new)))
                .toList();
        if (!labels.isEmpty()) {
            timelines.add(new Timeline.Events(labels));
        }
        timelines.forEach(timeline -> parts.places().put(timeline, clip.where()));
        float duration = Animation.timeOfFrame(clip.frameCount(), clip.frameRate());
        return parts.places().put(new Animation(clip.name(), duration, clip.frameRate(), timelines), clip.where());
    }

    private void addOrder(RecordedAnimation recording, List<Timeline> timelines) {
        List<Timeline.OrderKey> keys = new ArrayList<>();
        Ints latest = Ints.of(IntStream.range(0, parts.slots().size()).toArray());
        for (Map.Entry<Integer, Ints> change : recording.orders().entrySet()) {
            Ints order = Ints.of(change.getValue().stream()
                    .mapToObj(rigs::get)
                    .filter(Objects::nonNull)
                    .flatMap(rig -> rig.slots.stream())
                    .mapToInt(slot -> slot)
                    .toArray());
            if (!order.equals(latest)) {
                keys.add(new Timeline.OrderKey(
                        Animation.timeOfFrame(change.getKey(), recording.clip().frameRate()), order));
                latest = order;
            }
        }
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.DrawOrder(Ints.EMPTY, keys));
        }
    }
}
