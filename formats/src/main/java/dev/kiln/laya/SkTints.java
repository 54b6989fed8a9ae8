package dev.kiln.laya;

import dev.kiln.bake.SlotTint;
import dev.kiln.bake.Visibility;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Color;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import dev.kiln.rig.Slot;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A {@code .sk} keys opacity and no colour, so each attachment's commonest colour is painted into its image. */
final class SkTints {
    private static final int OPAQUE = 255;

    /** A change of one level of 255 is not seen. */
    private static final double SLACK = 1.5 / 255;

    /** On how many frames a colour was seen, and its greatest opacity there. */
    private record Use(int frames, int alpha) {}

    private final Rig rig;
    private final List<Outfit> outfits;
    private final Visibility visibility;
    /** By slot, then by attachment, then by opaque colour. */
    private final List<Map<Attachment, Map<SlotTint, Use>>> seen = new ArrayList<>();

    SkTints(Rig rig, List<Outfit> outfits, Visibility visibility) {
        this.rig = rig;
        this.outfits = outfits;
        this.visibility = visibility;
        rig.slots().forEach(slot -> seen.add(new IdentityHashMap<>()));
    }

    /** Notes the colour in which a pose shows an attachment, given the numbers of {@link Pose#tint}. */
    void watch(Pose pose, Skin.Entry shown, float[] tint) {
        if (visibility.draws(pose, shown.slot())) {
            seen.get(shown.slot())
                    .computeIfAbsent(shown.attachment(), unused -> new LinkedHashMap<>())
                    .merge(
                            SlotTint.of(tint).withAlpha(OPAQUE),
                            new Use(1, Color.toByte(tint[SlotTint.ALPHA])),
                            (one, other) -> new Use(one.frames + 1, Math.max(one.alpha, other.alpha)));
        }
    }

    /** What is painted into an attachment's image. One that only game code shows has its setup colour. */
    SlotTint paintOf(int slot, String key, Attachment.Textured attachment) {
        Map<SlotTint, Use> colors = seen.get(slot).get(attachment);
        SlotTint color = colors == null ? setupColor(rig.slots().get(slot), attachment) : commonest(colors);
        return color.withAlpha(Color.toByte(paintedAlpha(slot, key, attachment)));
    }

    /**
     * The part of an attachment's opacity that is painted and not keyed, above 0. All skins share the keys, which
     * serve the most opaque of their attachments.
     */
    float paintedAlpha(int slot, String key, Attachment.Textured attachment) {
        float own = attachment.picture().color().alpha();
        if (own >= 1) {
            return 1;
        }
        float most = outfits.stream()
                .map(outfit -> outfit.entries().getOrDefault(slot, Map.of()).get(key))
                .filter(Objects::nonNull)
                .map(it -> it.picture().color().alpha())
                .reduce(own, Math::max);
        return own > 0 ? own / most : 1;
    }

    private static SlotTint setupColor(Slot slot, Attachment.Textured attachment) {
        Color light = slot.color();
        Color own = attachment.picture().color();
        Color both = new Color(light.red() * own.red(), light.green() * own.green(), light.blue() * own.blue(), 1);
        return new SlotTint(both.toRgba(), slot.dark() == null ? 0 : slot.dark().toRgba() & ~OPAQUE);
    }

    private static SlotTint commonest(Map<SlotTint, Use> colors) {
        return Collections.max(colors.entrySet(), Comparator.comparingInt(it -> it.getValue().frames))
                .getKey();
    }

    /** The slots in which an attachment was seen in a colour other than the painted one. */
    List<Integer> changingSlots() {
        return IntStream.range(0, seen.size())
                .filter(slot -> seen.get(slot).values().stream().anyMatch(SkTints::changes))
                .boxed()
                .toList();
    }

    private static boolean changes(Map<SlotTint, Use> colors) {
        SlotTint painted = commonest(colors);
        return colors.entrySet().stream().anyMatch(it -> {
            int alpha = it.getValue().alpha;
            return it.getKey().withAlpha(alpha).distanceTo(painted.withAlpha(alpha)) > SLACK;
        });
    }
}
