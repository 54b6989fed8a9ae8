package dev.kiln.flax.character;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.content.AnimationClip;
import dev.kiln.flax.content.FlaxFile;
import dev.kiln.flax.content.Keyframes.Side;
import dev.kiln.flax.content.Material;
import dev.kiln.flax.content.NodePoser;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.flax.math.NodeTransform;
import dev.kiln.io.Limit;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Event;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Origin;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.Vertices;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Makes a rig of a written character: a bone for each node, and a weighted mesh for each layer. */
final class CharacterRigBuilder {
    /** Kiln writes three levels. Posing one node costs its depth, so a damaged file must not have thousands. */
    private static final int DEEPEST = 64;

    private final SkinnedModel model;
    private final SourceNames labels;
    private final Location where;
    private final List<Material> materials;
    private final List<StoredLayer> layers;
    private final List<Bone> bones = new ArrayList<>();

    /** For each slot, its layers. Slots are in the order of their first. */
    private final List<List<Integer>> layersBySlot;

    private long keyCount;

    CharacterRigBuilder(FlaxFile modelFile, SourceNames labels, List<Material> materials) {
        this.model = modelFile.content(SkinnedModel.class);
        this.labels = labels;
        this.where = Location.of(modelFile.file());
        this.materials = materials;
        this.layers = StoredLayer.of(modelFile, labels);
        this.layersBySlot = List.copyOf(IntStream.range(0, layers.size())
                .boxed()
                .collect(Collectors.groupingBy(
                        it -> layers.get(it).label().slot(), LinkedHashMap::new, Collectors.toList()))
                .values());
    }

    /** Throws an {@link AssetException} for what a rig cannot show. */
    Rig make(Map<String, FlaxFile> clips) {
        NodePoser poser = new NodePoser(model, null);
        List<NodeTransform> bind = poser.pose(0, Side.AT);
        for (int node = 0; node < bind.size(); node++) {
            if (poser.chain(node).size() > DEEPEST) {
                throw unsupported(where, "the nodes are nested over " + DEEPEST + " deep");
            }
            bones.add(new Bone(model.nodes().get(node).name(), -1, NodeTimelines.toLocal(bind.get(node), where)));
        }
        int[] bound = layersBySlot.stream()
                .mapToInt(own -> onlyShown(own, layer -> !layers.get(layer).isHidden(bind::get), where))
                .toArray();
        // A rig's slots stand in their setup order, which is that of the layers shown in the bind pose.
        List<Integer> setupOrder = order(bound);
        List<Slot> slots = new ArrayList<>();
        List<Skin.Entry> entries = new ArrayList<>();
        for (int slot : setupOrder) {
            StoredLayer first = layers.get(layersBySlot.get(slot).get(0));
            layersBySlot
                    .get(slot)
                    .forEach(layer -> entries.add(new Skin.Entry(slots.size(), key(layer), mesh(layers.get(layer)))));
            Blend blend = materials.get(first.materialSlot()).blend();
            slots.add(new Slot(
                    first.label().slot(), 0, Color.WHITE, null, bound[slot] < 0 ? null : key(bound[slot]), blend));
        }
        List<Skin> skins = new ArrayList<>(List.of(new Skin(Skin.DEFAULT, entries)));
        labels.skins().forEach(name -> skins.add(new Skin(name, List.of())));

        List<Animation> animations = new ArrayList<>();
        clips.forEach((name, file) -> animations.add(animation(name, file, setupOrder)));
        List<Event> events = animations.stream()
                .flatMap(it -> it.events().stream())
                .map(Timeline.EventKey::event)
                .distinct()
                .toList();
        float rate = clips.values().stream()
                .map(it -> (float) it.content(AnimationClip.class).fps())
                .reduce(Math::max)
                .orElse(1f);
        Origin origin = new Origin("flax", Integer.toString(model.version()), Floats.EMPTY, rate);
        return new Rig(origin, bones, slots, skins, events, animations);
    }

    private String key(int layer) {
        return layers.get(layer).label().attachment() + "#" + layer;
    }

    private Attachment mesh(StoredLayer layer) {
        List<StoredLayer.Pull> pulls =
                layer.pulls().stream().flatMap(List::stream).toList();
        FloatBuffer positions = FloatBuffer.allocate(2 * pulls.size());
        FloatBuffer weights = FloatBuffer.allocate(pulls.size());
        for (StoredLayer.Pull pull : pulls) {
            positions.put(pull.point().x()).put(pull.point().y());
            weights.put(pull.weight());
        }
        Vertices vertices = new Vertices(
                Floats.of(positions.array()),
                Ints.of(layer.pulls().stream().mapToInt(List::size).toArray()),
                Ints.of(pulls.stream().mapToInt(StoredLayer.Pull::node).toArray()),
                Floats.of(weights.array()));
        Picture picture =
                new Picture(materials.get(layer.materialSlot()).texture().toString());
        return new Attachment.Mesh(layer.label().attachment(), picture, vertices, layer.uvs(), layer.triangles(), 0);
    }

    /** The one of a slot's layers that is shown; -1 for none. */
    private int onlyShown(List<Integer> own, IntPredicate isShown, Location place) {
        int[] shown = own.stream().mapToInt(Integer::intValue).filter(isShown).toArray();
        if (shown.length > 1) {
            throw unsupported(
                    place, "slot \"" + layers.get(shown[0]).label().slot() + "\" shows two attachments at once");
        }
        return shown.length == 0 ? -1 : shown[0];
    }

    /** The slots, back to front, given the layer that each shows. */
    private List<Integer> order(int[] shown) {
        return IntStream.range(0, shown.length)
                .boxed()
                .sorted(Comparator.comparingInt(slot ->
                        shown[slot] >= 0 ? shown[slot] : layersBySlot.get(slot).get(0)))
                .toList();
    }

    private Animation animation(String name, FlaxFile file, List<Integer> setupOrder) {
        AnimationClip clip = file.content(AnimationClip.class);
        Location place = Location.of(file.file());
        Limit.FRAMES.check((long) clip.duration(), place);
        if (!clip.nested().isEmpty()) {
            throw unsupported(place, "the animation plays other animations within it");
        }
        NodePoser poser = new NodePoser(model, clip);
        NodeTimelines motion = new NodeTimelines(poser, clip, place);
        List<Timeline> timelines = new ArrayList<>();
        for (int node = 0; node < bones.size(); node++) {
            for (Timeline timeline : motion.of(node, bones.get(node).setup())) {
                keyCount += timeline.keys().size();
                Limit.KEYS.check(keyCount, place);
                timelines.add(timeline);
            }
        }
        addSwitches(switchesOf(poser, motion, place), motion, setupOrder, timelines);
        List<Timeline.EventKey> events = clip.eventTracks().stream()
                .flatMap(track -> track.events().stream()
                        .map(event -> new Timeline.EventKey(
                                motion.seconds(Math.max(0, event.time())), new Event(track.name()))))
                .sorted(Comparator.comparingDouble(Timeline.EventKey::seconds))
                .toList();
        if (!events.isEmpty()) {
            timelines.add(new Timeline.Events(events));
        }
        return new Animation(name, motion.seconds((float) clip.duration()), 0, timelines);
    }

    /** For each frame at which a slot changes, the layer that each such slot shows from then on, or -1. */
    private SortedMap<Float, Map<Integer, Integer>> switchesOf(NodePoser poser, NodeTimelines motion, Location place) {
        SortedMap<Float, Map<Integer, Integer>> switches = new TreeMap<>();
        for (int slot = 0; slot < layersBySlot.size(); slot++) {
            Map<Integer, NavigableMap<Float, Boolean>> visibility = new HashMap<>();
            SortedSet<Float> frames = new TreeSet<>();
            for (int layer : layersBySlot.get(slot)) {
                NavigableMap<Float, Boolean> changes = visibility(layers.get(layer), poser, motion);
                visibility.put(layer, changes);
                frames.addAll(changes.keySet());
            }
            for (float frame : frames) {
                IntPredicate isShown = layer -> Objects.requireNonNull(visibility.get(layer))
                        .floorEntry(frame)
                        .getValue();
                switches.computeIfAbsent(frame, key -> new TreeMap<>())
                        .put(slot, onlyShown(layersBySlot.get(slot), isShown, place));
            }
        }
        return switches;
    }

    /** Whether a layer is shown at frame 0, and from each frame at which that changes. */
    private static NavigableMap<Float, Boolean> visibility(StoredLayer layer, NodePoser poser, NodeTimelines motion) {
        List<Integer> nodes = layer.pulls().stream()
                .flatMap(List::stream)
                .map(StoredLayer.Pull::node)
                .distinct()
                .toList();
        List<Float> frames = List.copyOf(motion.keyFrames(nodes));
        NavigableMap<Float, Boolean> changes = new TreeMap<>();
        for (int i = 0; i < frames.size(); i++) {
            float start = frames.get(i);
            float end = frames.get(Math.min(i + 1, frames.size() - 1));
            boolean shown = !layer.isHidden(node -> poser.world(node, start, Side.AT))
                    || (end > start && !layer.isHidden(node -> poser.world(node, end, Side.BEFORE)));
            if (changes.isEmpty() || changes.lastEntry().getValue() != shown) {
                changes.put(start, shown);
            }
        }
        return changes;
    }

    private void addSwitches(
            SortedMap<Float, Map<Integer, Integer>> switches,
            NodeTimelines motion,
            List<Integer> setupOrder,
            List<Timeline> timelines) {
        int[] rigSlots = new int[setupOrder.size()];
        IntStream.range(0, rigSlots.length).forEach(rigSlot -> rigSlots[setupOrder.get(rigSlot)] = rigSlot);
        int[] shown = new int[rigSlots.length];
        Map<Integer, List<Timeline.AttachmentKey>> attachments = new TreeMap<>();
        List<Timeline.OrderKey> orders = new ArrayList<>();
        switches.forEach((frame, changes) -> {
            changes.forEach((slot, layer) -> {
                shown[slot] = layer;
                attachments
                        .computeIfAbsent(rigSlots[slot], key -> new ArrayList<>())
                        .add(new Timeline.AttachmentKey(motion.seconds(frame), layer < 0 ? null : key(layer)));
            });
            Ints order = Ints.of(
                    order(shown).stream().mapToInt(slot -> rigSlots[slot]).toArray());
            if (orders.isEmpty() || !orders.get(orders.size() - 1).slots().equals(order)) {
                orders.add(new Timeline.OrderKey(motion.seconds(frame), order));
            }
        });
        attachments.forEach((slot, keys) -> timelines.add(new Timeline.Attachments(slot, keys)));
        timelines.add(new Timeline.DrawOrder(Ints.EMPTY, orders));
    }

    private static AssetException unsupported(Location place, String problem) {
        return new AssetException(
                Rule.FEATURE_UNSUPPORTED,
                place,
                problem + ", which no character that Kiln writes does",
                "Convert the source again.");
    }
}
