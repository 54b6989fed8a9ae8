package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Event;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds the rig that shows the recorded animations of a tree of nodes. Nodes that never draw are left out. */
@Internal
public final class NodeTreeRig {
    private final List<? extends NamedNode> nodes;
    private final NodeRig.Parts parts;
    private final NavigableMap<Integer, NodeRig> rigs = new TreeMap<>();
    private final Map<String, Event> events = new LinkedHashMap<>();

    private NodeTreeRig(List<? extends NamedNode> nodes, Places places) {
        this.nodes = nodes;
        parts = new NodeRig.Parts(
                new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), places, new UniqueNames(), new UniqueNames());
    }

    /** The setup pose is the start of {@code setup}, which may be one of the animations. */
    public static Rig build(
            String format,
            List<? extends NamedNode> nodes,
            RecordedAnimation setup,
            List<RecordedAnimation> recordings,
            Places places) {
        NodeTreeRig builder = new NodeTreeRig(nodes, places);
        builder.addNodes(Stream.concat(Stream.of(setup), recordings.stream()).toList());
        List<Animation> animations = recordings.stream().map(builder::animation).toList();
        NodeRig.Parts parts = builder.parts;
        return new Rig(
                new Origin(format, ""),
                parts.bones(),
                parts.slots(),
                List.of(new Skin(Skin.DEFAULT, parts.entries())),
                List.copyOf(builder.events.values()),
                animations);
    }

    /** The nodes that draw something or hold one that does. */
    private BitSet neededIn(RecordedAnimation recording) {
        BitSet needed = new BitSet();
        for (int node = nodes.size() - 1; node >= 0; node--) {
            if (needed.get(node) || !recording.nodes().get(node).drawn().isEmpty()) {
                needed.set(node);
                needed.set(Math.max(0, nodes.get(node).parent()));
            }
        }
        return needed;
    }

    private void addNodes(List<RecordedAnimation> recordings) {
        Map<Integer, List<NodeKeys>> kept = new HashMap<>();
        for (RecordedAnimation recording : recordings) {
            neededIn(recording).stream()
                    .forEach(node -> kept.computeIfAbsent(node, unused -> new ArrayList<>())
                            .add(recording.nodes().get(node)));
        }
        if (kept.isEmpty()) {
            parts.bones().add(new Bone(nodes.get(0).name(), -1, Bone.Local.IDENTITY));
            return;
        }
        Set<Integer> holders =
                kept.keySet().stream().map(node -> nodes.get(node).parent()).collect(Collectors.toSet());
        RecordedAnimation setup = recordings.get(0);
        // Nodes are added as they are first drawn, so that the slots' own order is that of the setup pose.
        for (int index : setup.orders().firstEntry().getValue().toArray()) {
            List<NodeKeys> own = kept.get(index);
            if (own != null) {
                NamedNode node = nodes.get(index);
                NodeRig parent = rigs.get(node.parent());
                int parentBone = parent == null ? -1 : parent.boneOfChildren;
                NodeKeys.Appearance look = setup.nodes().get(index).firstLook();
                rigs.put(index, new NodeRig(node, parentBone, holders.contains(index), own, look, parts));
            }
        }
    }

    private Animation animation(RecordedAnimation recording) {
        List<Timeline> timelines = new ArrayList<>();
        BitSet needed = neededIn(recording);
        rigs.forEach((node, rig) -> rig.addTimelines(recording.nodes().get(node), needed.get(node), timelines));
        addOrder(recording, timelines);
        if (!recording.events().isEmpty()) {
            recording.events().forEach(key -> events.computeIfAbsent(key.event().name(), Event::new));
            timelines.add(new Timeline.Events(recording.events()));
        }
        timelines.forEach(timeline -> parts.places().put(timeline, recording.where()));
        return parts.places().put(recording.header().withTimelines(timelines), recording.where());
    }

    private void addOrder(RecordedAnimation recording, List<Timeline> timelines) {
        List<Timeline.OrderKey> keys = new ArrayList<>();
        Ints latest = Ints.of(IntStream.range(0, parts.slots().size()).toArray());
        for (Map.Entry<Float, Ints> change : recording.orders().entrySet()) {
            Ints order = Ints.of(change.getValue().stream()
                    .mapToObj(rigs::get)
                    .filter(Objects::nonNull)
                    .flatMap(rig -> rig.slots.stream())
                    .mapToInt(slot -> slot)
                    .toArray());
            if (!order.equals(latest)) {
                keys.add(new Timeline.OrderKey(change.getKey(), order));
                latest = order;
            }
        }
        if (!keys.isEmpty()) {
            timelines.add(new Timeline.DrawOrder(Ints.EMPTY, keys));
        }
    }
}
