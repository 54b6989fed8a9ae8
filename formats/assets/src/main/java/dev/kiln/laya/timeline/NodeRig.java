package dev.kiln.laya.timeline;

import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Words;
import dev.kiln.laya.keys.AttachmentKeys;
import dev.kiln.laya.keys.BoneKeys;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Bone;
import dev.kiln.rig.Color;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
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
    record Parts(List<Bone> bones, List<Slot> slots, List<Skin.Entry> entries, Places places) {}

    private record KeyedBone(int bone, Function<NodeRecording, BoneKeys> keys) {}

    private final TimelineNode node;
    private final int index;
    private final Parts parts;
    private final List<KeyedBone> bones = new ArrayList<>();
    final List<Integer> slots = new ArrayList<>();
    private int lastBone;
    /** The bone that its children hang from. */
    final int boneOfChildren;

    /** Adds the node's parts. It draws, or holds a node that draws, in at least one recording. */
    NodeRig(
            TimelineNode node,
            int index,
            int parentBone,
            boolean holdsOthers,
            List<RecordedAnimation> recordings,
            Parts parts) {
        this.node = node;
        this.index = index;
        this.parts = parts;
        List<NodeRecording> own = recordings.stream()
                .filter(recording -> recording.needed().get(index))
                .map(recording -> recording.nodes().get(index))
                .toList();
        List<NodeRecording.Drawn> drawn =
                own.stream().flatMap(recording -> recording.drawn.stream()).toList();
        boolean resized = varies(drawn, it -> List.of(it.width(), it.height()));
        boolean pivoted = own.stream().anyMatch(recording -> recording.hasPivot)
                && (holdsOthers || resized || varies(drawn, it -> List.of(it.pivotX(), it.pivotY())));

        lastBone = parentBone;
        if (parentBone < 0 || own.stream().anyMatch(recording -> recording.leavesIdentity)) {
            addBone("", own.get(0), recording -> recording.own);
        }
        if (pivoted) {
            addBone(".pivot", own.get(0), recording -> recording.pivot);
        }
        boneOfChildren = lastBone;
        if (resized) {
            addBone(".size", own.get(0), recording -> recording.stretch);
        }
        Map<Blend, Map<String, NodeRecording.Drawn>> byBlend = new LinkedHashMap<>();
        drawn.forEach(it -> byBlend.computeIfAbsent(it.blend(), blend -> new LinkedHashMap<>())
                .putIfAbsent(it.image().region(), it));
        byBlend.forEach((blend, pictures) -> {
            pictures.values().forEach(it -> addPicture(it, pivoted, resized));
            addSlot(blend, recordings.get(0), own.get(0));
        });
    }

    /** Whether some picture is drawn with more than one value of a measure. */
    private static boolean varies(
            List<NodeRecording.Drawn> drawn, Function<NodeRecording.Drawn, List<Double>> measure) {
        Map<NodeImage, List<Double>> first = new HashMap<>();
        return drawn.stream()
                .anyMatch(it -> !first.computeIfAbsent(it.image(), image -> measure.apply(it))
                        .equals(measure.apply(it)));
    }

    private void addBone(String suffix, NodeRecording first, Function<NodeRecording, BoneKeys> keys) {
        Bone bone = new Bone(node.name() + suffix, lastBone, keys.apply(first).asSetup());
        lastBone = parts.bones().size();
        parts.bones().add(parts.places().put(bone, node.where()));
        bones.add(new KeyedBone(lastBone, keys));
    }

    private void addPicture(NodeRecording.Drawn drawn, boolean pivoted, boolean resized) {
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

    /** The setup pose is the first frame of the first animation. */
    private void addSlot(Blend blend, RecordedAnimation setup, NodeRecording first) {
        String name = slots.isEmpty() ? node.name() : node.name() + "." + Words.id(blend);
        String shown = setup.nodes().get(index).shown(blend, 1).first();
        float alpha = first.alpha.first();
        Slot slot =
                new Slot(name, lastBone, shown == null ? Color.WHITE : new Color(1, 1, 1, alpha), null, shown, blend);
        slots.add(parts.slots().size());
        parts.slots().add(parts.places().put(slot, node.where()));
    }

    void addTimelines(RecordedAnimation recording, List<Timeline> timelines) {
        NodeRecording own = recording.nodes().get(index);
        float rate = recording.clip().frameRate();
        for (KeyedBone keyed : recording.needed().get(index) ? bones : List.<KeyedBone>of()) {
            keyed.keys
                    .apply(own)
                    .addTo(timelines, keyed.bone, parts.bones().get(keyed.bone).setup(), rate);
        }
        for (int slotIndex : slots) {
            Slot slot = parts.slots().get(slotIndex);
            AttachmentKeys shown = own.shown(slot.blend(), rate);
            shown.addTo(timelines, slotIndex, slot.attachment());
            if (shown.showsAnything()) {
                own.alpha.addAlphaTo(timelines, slotIndex, slot.color().alpha(), rate);
            }
        }
    }
}
