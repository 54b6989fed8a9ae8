package dev.kiln.laya.sk.read;

import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.keys.AttachmentKeys;
import dev.kiln.laya.keys.ChannelKeys;
import dev.kiln.laya.keys.WorkBudget;
import dev.kiln.laya.sk.SkBeziers;
import dev.kiln.laya.sk.SkFile;
import dev.kiln.laya.sk.SkFile.SkClip;
import dev.kiln.laya.sk.SkFile.SkDeform;
import dev.kiln.laya.sk.SkFile.SkDeformKey;
import dev.kiln.laya.sk.SkFile.SkNode;
import dev.kiln.laya.sk.SkFile.SkOrder;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Curve;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Ints;
import dev.kiln.rig.Key;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Timeline;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** The attachment, alpha, deform and draw order keys of one {@code .sk} animation as timelines of a rig. */
record SkSlotKeys(SkFile file, SkClip clip, float rate, SkSkins skins, LayaContext context, WorkBudget budget) {
    /** The attachment value that leaves what is showing. */
    private static final int UNCHANGED = -2;
    /** The engine leaves out a region that is fainter than this, though not a mesh. */
    private static final double FAINTEST_REGION = 0.01;

    void addTo(List<Timeline> timelines, SkBeziers beziers) {
        Map<String, SkNode> nodes = new HashMap<>();
        clip.slots().forEach(node -> nodes.put(node.name(), node));
        Map<Integer, List<SkDeform>> deforms = clip.deforms().stream().collect(Collectors.groupingBy(SkDeform::slot));
        for (int slot = 0; slot < file.slots().size(); slot++) {
            SkNode node = nodes.get(file.slots().get(slot).name());
            if (node != null) {
                addNode(timelines, slot, new SkCursor(node, clip.duration(), beziers));
            }
            List<SkDeform> ofSlot = deforms.getOrDefault(slot, List.of());
            for (SkSkins.Placed placed : ofSlot.isEmpty() ? List.<SkSkins.Placed>of() : skins.of(slot)) {
                deformOf(placed, ofSlot)
                        .flatMap(deform -> timeline(placed, deform))
                        .ifPresent(timelines::add);
            }
        }
        addOrder(timelines);
    }

    private void addNode(List<Timeline> timelines, int slot, SkCursor node) {
        AttachmentKeys shown = new AttachmentKeys(rate);
        ChannelKeys alpha = new ChannelKeys(budget, ChannelKeys.FINE);
        String key = skins.setupKey(slot);
        for (int frame = 0; frame < clip.frameCount(rate); frame++) {
            float[] values = node.at(SkPlayer.timeOf(frame, rate));
            if (values[0] != UNCHANGED) {
                key = skins.keyed(slot, values[0]);
            }
            boolean tooFaint = values[1] < FAINTEST_REGION && key != null && skins.isRegion(slot, key);
            shown.add(frame, tooFaint ? null : key);
            alpha.add(values[1] > 0 ? Math.min(1, values[1]) : 0);
        }
        shown.addTo(timelines, slot, skins.setupKey(slot));
        alpha.at(rate).addAlphaTo(timelines, slot, 1);
    }

    /** Keys of any skin move an attachment of that name: its own skin's first, then another's, then the default's. */
    private Optional<SkDeform> deformOf(SkSkins.Placed placed, List<SkDeform> ofSlot) {
        String own = file.skins().get(placed.ref().skin()).name();
        ToIntFunction<SkDeform> rank =
                deform -> deform.skin().equals(own) ? 2 : deform.skin().equals(Skin.DEFAULT) ? 0 : 1;
        return ofSlot.stream()
                .filter(deform -> placed.source().kind() != SkFile.SkAttachment.Kind.REGION)
                .filter(deform -> deform.attachment().equals(placed.source().name()))
                .reduce((best, later) -> rank.applyAsInt(later) >= rank.applyAsInt(best) ? later : best);
    }

    private Optional<Timeline> timeline(SkSkins.Placed placed, SkDeform deform) {
        int size = placed.source().vertices().positions().size();
        List<Key> keys = new ArrayList<>();
        float latest = 0;
        for (SkDeformKey key : deform.keys()) {
            if (key.vertices().size() < size) {
                context.diagnostics()
                        .warn(
                                Rule.DEFORM_OUT_OF_RANGE,
                                context.places().of(deform),
                                "in \"" + clip.name() + "\", a deform key of \"" + deform.attachment() + "\" has "
                                        + key.vertices().size() + " numbers for a mesh of " + size + ", and is ignored",
                                "Give the meshes of different skins different names, and convert again.");
                return Optional.empty();
            }
            budget.spendKey(size);
            Floats vertices = Floats.of(Arrays.copyOf(key.vertices().toArray(), size));
            latest = Math.max(latest, (float) ((key.time() - SkPlayer.DEFORM_LEAD) / 1000));
            keys.add(new Key(
                    latest, skins.offsets(placed.source(), vertices), key.linear() ? Curve.LINEAR : Curve.STEPPED));
        }
        if (keys.stream().allMatch(key -> key.values().isEmpty())) {
            return Optional.empty();
        }
        Key last = keys.remove(keys.size() - 1);
        keys.add(new Key(last.seconds(), last.values(), Curve.LINEAR));
        Timeline timeline = new Timeline.Deform(placed.ref(), keys);
        return Optional.of(context.places().put(timeline, context.places().of(deform)));
    }

    private void addOrder(List<Timeline> timelines) {
        List<Timeline.OrderKey> keys = new ArrayList<>();
        int frame = 0;
        for (SkOrder order : clip.orders()) {
            while (frame < clip.frameCount(rate) && SkPlayer.timeOf(frame, rate) < order.time()) {
                frame++;
            }
            if (frame < clip.frameCount(rate)) {
                keys.add(new Timeline.OrderKey(Animation.timeOfFrame(frame, rate), order.slots()));
            }
        }
        if (!keys.isEmpty()) {
            Location where = context.places().of(clip.orders().get(0));
            timelines.add(context.places().put(new Timeline.DrawOrder(Ints.EMPTY, keys), where));
        }
    }
}
