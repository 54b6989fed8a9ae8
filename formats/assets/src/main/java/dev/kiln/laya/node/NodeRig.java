package dev.kiln.laya.node;

import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Words;
import dev.kiln.laya.keys.BoneChannels;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The bones and slots that stand for one node. It has a bone of its own, then one for its pivot and one for its size
 * where those cannot be part of its attachments, and a slot for each blend mode that it draws with.
 */
final class NodeRig {
    /** The parts of a rig so far. */
    record Parts(
            List<Bone> bones,
            List<Slot> slots,
            List<Skin.Entry> entries,
            Places places,
            UniqueNames boneNames,
            UniqueNames slotNames) {}

    private record KeyedBone(int bone, Function<NodeKeys, BoneChannels> keys) {}

    private final NamedNode node;
    private final Parts parts;
    private final List<KeyedBone> bones = new ArrayList<>();
    final List<Integer> slots = new ArrayList<>();
    private int lastBone;
    /** The bone that its children hang from. */
    final int boneOfChildren;

    /**
     * Adds the node's parts.
     *
     * @param own what it does in each animation in which it draws or holds a node that draws; at least one
     */
    NodeRig(
            NamedNode node,
            int parentBone,
            boolean holdsOthers,
            List<NodeKeys> own,
            NodeKeys.Appearance setup,
            Parts parts) {
        this.node = node;
        this.parts = parts;
        List<NodeKeys.Drawn> drawn =
                own.stream().flatMap(keys -> keys.drawn().stream()).toList();
        boolean resized = varies(drawn, it -> List.of(it.width(), it.height()));
        boolean pivoted = own.stream().anyMatch(keys -> !keys.pivot().isIdentity())
                && (holdsOthers || resized || varies(drawn, it -> List.of(it.pivotX(), it.pivotY())));

        lastBone = parentBone;
        if (parentBone < 0 || own.stream().anyMatch(keys -> !keys.own().isIdentity())) {
            addBone("", own.get(0), NodeKeys::own);
        }
        if (pivoted) {
            addBone(".pivot", own.get(0), NodeKeys::pivot);
        }
        boneOfChildren = lastBone;
        if (resized) {
            addBone(".size", own.get(0), NodeKeys::stretch);
        }
        Map<Blend, Map<String, NodeKeys.Drawn>> byBlend = new LinkedHashMap<>();
        drawn.forEach(it -> byBlend.computeIfAbsent(it.blend(), blend -> new LinkedHashMap<>())
                .putIfAbsent(it.image().region(), it));
        byBlend.forEach((blend, pictures) -> {
            pictures.values().forEach(it -> addPicture(it, pivoted, resized));
            addSlot(blend, setup, own.get(0));
        });
    }

    /** Whether some picture is drawn with more than one value of a measure. */
    private static boolean varies(List<NodeKeys.Drawn> drawn, Function<NodeKeys.Drawn, List<Double>> measure) {
        Map<NodeImage, List<Double>> first = new HashMap<>();
        return drawn.stream()
                .anyMatch(it -> !first.computeIfAbsent(it.image(), image -> measure.apply(it))
                        .equals(measure.apply(it)));
    }

    private void addBone(String suffix, NodeKeys first, Function<NodeKeys, BoneChannels> keys) {
        Bone bone = new Bone(
                parts.boneNames().unique(node.name() + suffix),
                lastBone,
                keys.apply(first).asSetup());
        lastBone = parts.bones().size();
        parts.bones().add(parts.places().put(bone, node.where()));
        bones.add(new KeyedBone(lastBone, keys));
    }

    private void addPicture(NodeKeys.Drawn drawn, boolean pivoted, boolean resized) {
        NodeImage image = drawn.image();
        double width = resized ? image.width() : drawn.width();
        double height = resized ? image.height() : drawn.height();
        float x = (float) (width / 2 - (pivoted ? 0 : drawn.pivotX()));
        float y = (float) ((pivoted ? 0 : drawn.pivotY()) - height / 2);
        Attachment quad = new Attachment.Quad(
                image.name(), new Picture(image.region()), x, y, 0, 1, 1, (float) width, (float) height);
        parts.entries()
                .add(new Skin.Entry(
                        parts.slots().size(), image.region(), parts.places().put(quad, node.where())));
    }

    private void addSlot(Blend blend, NodeKeys.Appearance setup, NodeKeys first) {
        String name = parts.slotNames().unique(slots.isEmpty() ? node.name() : node.name() + "." + Words.id(blend));
        String shown = setup.regionIn(blend);
        Slot slot = new Slot(
                name, lastBone, setup.color(shown == null ? 1 : first.alpha().first()), null, shown, blend);
        slots.add(parts.slots().size());
        parts.slots().add(parts.places().put(slot, node.where()));
    }

    /** Its bones are keyed only if they are {@code needed} to place something that is drawn. */
    void addTimelines(NodeKeys own, boolean needed, List<Timeline> timelines) {
        for (KeyedBone keyed : needed ? bones : List.<KeyedBone>of()) {
            keyed.keys
                    .apply(own)
                    .addTo(timelines, keyed.bone, parts.bones().get(keyed.bone).setup());
        }
        slots.forEach(slot -> own.addTo(timelines, slot, parts.slots().get(slot)));
    }
}
