package dev.kiln.spine.bake;

import dev.kiln.Internal;
import dev.kiln.pose.CompiledRig;
import dev.kiln.pose.Pose;
import dev.kiln.pose.Sampler;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Color;
import dev.kiln.rig.Picture;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import dev.kiln.rig.Timeline;
import dev.kiln.rig.UniqueNames;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says with plain attachment keys what a slot shows, where sequences or sliders decided it. Each frame that is shown
 * becomes an attachment; the setup frame keeps the old key. Skins may have different sequences under one key, so a new
 * key stands for one frame of each.
 */
@Internal
public final class AttachmentBaker {
    private final Rig source;
    private final CompiledRig probe;
    private final List<Slot> slots;
    private final List<List<Skin.Entry>> entries = new ArrayList<>();
    private final List<List<Timeline>> timelines = new ArrayList<>();

    /** A skin key, or null for none, with the frame that each skin's attachment of that key shows. */
    private record Shown(@Nullable String key, SortedMap<Integer, Integer> framesBySkin) {}

    private AttachmentBaker(Rig source, Rig result) {
        this.source = result;
        probe = SlotBaker.probe(source);
        slots = new ArrayList<>(result.slots());
        result.skins().forEach(skin -> entries.add(new ArrayList<>(skin.entries())));
        result.animations().forEach(animation -> timelines.add(new ArrayList<>(animation.timelines())));
    }

    /**
     * Bakes the slots whose attachments sliders change, and unless {@code keepSequences}, all that have a sequence.
     *
     * @param result has the source's slots, skins and animations, in their order
     */
    public static Rig bake(Rig source, Rig result, boolean keepSequences, BakeLog log) {
        BitSet slots = new BitSet();
        for (Timeline timeline : SlotBaker.drivenBySliders(source)) {
            if (timeline instanceof Timeline.Attachments it) {
                slots.set(it.slot());
            } else if (timeline instanceof Timeline.Frames it) {
                slots.set(source.entry(it.attachment()).slot());
            }
        }
        slots.stream().forEach(log::addSlot);
        source.skins().stream()
                .flatMap(skin -> skin.entries().stream())
                .filter(entry -> !keepSequences && sequenceOf(entry.attachment()) != null)
                .forEach(entry -> slots.set(entry.slot()));
        AttachmentBaker baker = new AttachmentBaker(source, result);
        slots.stream().forEach(baker::bakeSlot);
        // Frame keys of an attachment with no sequence do nothing.
        baker.timelines.forEach(own -> own.removeIf(it -> it instanceof Timeline.Frames frames
                && (!keepSequences
                        || slots.get(source.entry(frames.attachment()).slot()))));
        return baker.finish();
    }

    private static Picture.@Nullable Sequence sequenceOf(Attachment attachment) {
        return attachment instanceof Attachment.Textured it ? it.picture().sequence() : null;
    }

    private Rig finish() {
        List<Skin> skins = new ArrayList<>();
        for (Skin it : source.skins()) {
            skins.add(new Skin(it.name(), entries.get(skins.size()), it.bones(), it.constraints()));
        }
        return source.withSlots(slots)
                .withSkins(skins)
                .withAnimations(IntStream.range(0, timelines.size())
                        .mapToObj(i -> source.animations().get(i).withTimelines(timelines.get(i)))
                        .toList());
    }

    private void bakeSlot(int index) {
        Map<Shown, String> keys = new HashMap<>();
        UniqueNames names = new UniqueNames();
        List<Sampler> samplers = new ArrayList<>();
        for (Skin skin : probe.rig().skins()) {
            List<Skin.Entry> own =
                    skin.entries().stream().filter(it -> it.slot() == index).toList();
            own.forEach(entry -> names.unique(entry.key()));
            if (!own.isEmpty()) {
                samplers.add(new Sampler(probe, List.of(skin)));
            }
        }
        Function<Shown, @Nullable String> keyOf = shown -> shown.key() == null || isSetupFrames(index, shown)
                ? shown.key()
                : keys.computeIfAbsent(shown, it -> addFrames(index, it, names));
        Slot slot = slots.get(index);
        Shown setup = shown(index, samplers, null, 0);
        slots.set(
                index, new Slot(slot.name(), slot.bone(), slot.color(), slot.dark(), keyOf.apply(setup), slot.blend()));
        for (int i = 0; i < timelines.size(); i++) {
            Animation animation = probe.rig().animations().get(i);
            boolean keyed =
                    timelines.get(i).removeIf(it -> it instanceof Timeline.Attachments own && own.slot() == index);
            SortedMap<Float, Shown> changes =
                    SampleGrid.of(animation, false).changes(time -> shown(index, samplers, animation, time));
            if (keyed || changes.values().stream().anyMatch(shown -> !shown.equals(setup))) {
                List<Timeline.AttachmentKey> switches = new ArrayList<>();
                changes.forEach((time, shown) -> switches.add(new Timeline.AttachmentKey(time, keyOf.apply(shown))));
                timelines.get(i).add(new Timeline.Attachments(index, switches));
            }
        }
        entries.forEach(own -> own.replaceAll(entry -> entry.slot() == index && sequenceOf(entry.attachment()) != null
                ? new Skin.Entry(
                        index,
                        entry.key(),
                        atFrame((Attachment.Textured) entry.attachment(), setupFrame(entry.attachment())))
                : entry));
    }

    private Shown shown(int slot, List<Sampler> samplers, @Nullable Animation animation, float seconds) {
        String key = null;
        SortedMap<Integer, Integer> frames = new TreeMap<>();
        for (Sampler sampler : samplers) {
            Pose pose = sampler.at(animation, seconds);
            AttachmentRef ref = pose.attachmentRef(slot);
            if (ref != null && (key == null || key.equals(source.entry(ref).key()))) {
                key = source.entry(ref).key();
                frames.put(ref.skin(), pose.frame(slot));
            }
        }
        return new Shown(key, frames);
    }

    private AttachmentRef find(int skin, int slot, @Nullable String key) {
        List<Skin.Entry> own = source.skins().get(skin).entries();
        return new AttachmentRef(
                skin,
                IntStream.range(0, own.size())
                        .filter(i ->
                                own.get(i).slot() == slot && own.get(i).key().equals(key))
                        .findFirst()
                        .orElseThrow());
    }

    private boolean isSetupFrames(int slot, Shown shown) {
        return shown.framesBySkin().entrySet().stream()
                .allMatch(it -> it.getValue()
                        == setupFrame(source.entry(find(it.getKey(), slot, shown.key()))
                                .attachment()));
    }

    private static int setupFrame(Attachment attachment) {
        Picture.Sequence sequence = sequenceOf(attachment);
        return sequence == null ? 0 : Math.max(0, Math.min(sequence.setupFrame(), sequence.count() - 1));
    }

    /** Gives each skin its attachment for these frames, and returns their key: the old one with a frame's number. */
    private String addFrames(int slot, Shown shown, UniqueNames names) {
        Map<AttachmentRef, Integer> frames = new LinkedHashMap<>();
        shown.framesBySkin().forEach((skin, frame) -> frames.put(find(skin, slot, shown.key()), frame));
        String key = names.unique(frames.entrySet().stream()
                .flatMap(it -> Stream.ofNullable(
                                sequenceOf(source.entry(it.getKey()).attachment()))
                        .map(sequence -> new Picture(source.entry(it.getKey()).key(), Color.WHITE, sequence)
                                .regionName(it.getValue())))
                .findFirst()
                .orElseThrow());
        frames.forEach((ref, frame) -> entries.get(ref.skin()).add(new Skin.Entry(slot, key, copy(ref, frame))));
        return key;
    }

    /** A mesh's copy is a link to it, which is small and follows its deform keys. */
    private Attachment copy(AttachmentRef ref, int frame) {
        Attachment own = source.entry(ref).attachment();
        if (own instanceof Attachment.Mesh || own instanceof Attachment.LinkedMesh link && !link.inheritsTimelines()) {
            own = new Attachment.LinkedMesh(own.name(), ((Attachment.Textured) own).picture(), ref, true);
        }
        return own instanceof Attachment.Textured textured ? atFrame(textured, frame) : own;
    }

    private static Attachment atFrame(Attachment.Textured attachment, int frame) {
        Picture picture = attachment.picture();
        return SlotBaker.withPicture(attachment, new Picture(picture.regionName(frame), picture.color(), null));
    }
}
