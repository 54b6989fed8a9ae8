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

    private record Joint(int bone, Function<NodeRecording, BoneKeys> keys) {}

    private final TimelineNode node;
    private final int index;
    private final Parts parts;
    private final List<Joint> joints = new ArrayList<>();
    private final List<Integer> slots = new ArrayList<>();
    private int lastBone;
    private int boneOfChildren;

    /** Adds the node's parts. At least one of the takes has it matter. */
    NodeRig(
            TimelineNode node,
            int index,
            int parentBone,
            boolean holdsOthers,
            List<RecordedAnimation> takes,
            Parts parts) {
        this.node = node;
        this.index = index;
        this.parts = parts;
        List<NodeRecording> own = takes.stream()
                .filter(take -> take.matters().get(index))
                .map(take -> take.nodes().get(index))
                .toList();
        List<NodeRecording.Drawn> drawn =
                own.stream().flatMap(take -> take.drawn.stream()).toList();
        boolean resized = varies(drawn, it -> List.of(it.width(), it.height()));
        boolean pivoted = own.stream().anyMatch(take -> take.hasPivot)
                && (holdsOthers || resized || varies(drawn, it -> List.of(it.pivotX(), it.pivotY())));

        lastBone = parentBone;
        if (parentBone < 0 || own.stream().anyMatch(take -> take.leavesIdentity)) {
            addBone("", own.get(0), take -> take.own);
        }
        if (pivoted) {
            addBone(".pivot", own.get(0), take -> take.pivot);
        }
        boneOfChildren = lastBone;
        if (resized) {
            addBone(".size", own.get(0), take -> take.stretch);
        }
        Map<Blend, Map<String, NodeRecording.Drawn>> byBlend = new LinkedHashMap<>();
        drawn.forEach(it -> byBlend.computeIfAbsent(it.blend(), blend -> new LinkedHashMap<>())
                .putIfAbsent(it.art().region(), it));
        byBlend.forEach((blend, pictures) -> {
            pictures.values().forEach(it -> addPicture(it, pivoted, resized));
            addSlot(blend, takes.get(0), own.get(0));
        });
    }

    /** Whether some picture is drawn with more than one value of a measure. */
    private static boolean varies(
            List<NodeRecording.Drawn> drawn, Function<NodeRecording.Drawn, List<Double>> measure) {
        Map<NodeImage, List<Double>> first = new HashMap<>();
        return drawn.stream()
                .anyMatch(it -> !first.computeIfAbsent(it.art(), art -> measure.apply(it))
                        .equals(measure.apply(it)));
    }

    private void addBone(String suffix, NodeRecording first, Function<NodeRecording, BoneKeys> keys) {
        Bone bone = new Bone(node.name() + suffix, lastBone, keys.apply(first).asSetup());
        lastBone = parts.bones().size();
        parts.bones().add(parts.places().put(bone, node.where()));
        joints.add(new Joint(lastBone, keys));
    }

    private void addPicture(NodeRecording.Drawn drawn, boolean pivoted, boolean resized) {
        NodeImage art = drawn.art();
        double width = resized ? art.width() : drawn.width();
        double height = resized ? art.height() : drawn.height();
        float x = (float) (width / 2 - (pivoted ? 0 : drawn.pivotX()));
        float y = (float) ((pivoted ? 0 : drawn.pivotY()) - height / 2);
        Attachment quad = new Attachment.Quad(
                art.name(), new Picture(art.region()), x, y, 0, 1, 1, (float) width, (float) height);
        parts.entries()
                .add(new Skin.Entry(
                        parts.slots().size(), art.region(), parts.places().put(quad, node.where())));
    }

    /** The setup pose is the first frame of the first animation. */
    private void addSlot(Blend blend, RecordedAnimation opening, NodeRecording first) {
        String name = slots.isEmpty() ? node.name() : node.name() + "." + Words.id(blend);
        String shown = opening.nodes().get(index).shown(blend, 1).first();
        float alpha = first.alpha.first();
        Slot slot =
                new Slot(name, lastBone, shown == null ? Color.WHITE : new Color(1, 1, 1, alpha), null, shown, blend);
        slots.add(parts.slots().size());
        parts.slots().add(parts.places().put(slot, node.where()));
    }

    int boneOfChildren() {
        return boneOfChildren;
    }

    List<Integer> slots() {
        return slots;
    }

    void addTimelines(RecordedAnimation take, List<Timeline> timelines) {
        NodeRecording own = take.nodes().get(index);
        float rate = take.clip().frameRate();
        for (Joint joint : take.matters().get(index) ? joints : List.<Joint>of()) {
            joint.keys
                    .apply(own)
                    .addTo(timelines, joint.bone, parts.bones().get(joint.bone).setup(), rate);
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
