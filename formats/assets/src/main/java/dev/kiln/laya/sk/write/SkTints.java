package dev.kiln.laya.sk.write;

import dev.kiln.bake.Losses;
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
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToIntFunction;

/** A {@code .sk} keys opacity and no colour, so one colour for each attachment is painted into its image. */
final class SkTints {
    private static final int OPAQUE = 255;

    /** A change of one level of 255 is not seen. */
    private static final double SLACK = 1.5 / 255;

    /** Of a channel's range. One colour may stand for a slow shimmer, but not for a flash or a change of hue. */
    private static final double MOST_APPROXIMATED = 0.06;

    /** On how many frames a colour was seen, and its greatest opacity there. */
    private record Use(int frames, int alpha) {}

    private final Rig rig;
    private final List<MergedSkin> mergedSkins;
    private final Visibility visibility;
    /** By slot, then by attachment, then by opaque colour. */
    private final List<Map<Attachment, Map<SlotTint, Use>>> seen = new ArrayList<>();

    SkTints(Rig rig, List<MergedSkin> mergedSkins, Visibility visibility) {
        this.rig = rig;
        this.mergedSkins = mergedSkins;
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
        SlotTint color = colors == null ? setupColor(rig.slots().get(slot), attachment) : choose(colors);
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
        float most = mergedSkins.stream()
                .map(merged -> merged.entries().getOrDefault(slot, Map.of()).get(key))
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

    /** The middle of a narrow range of colours. Of a wider one the commonest, which is right on most frames. */
    private static SlotTint choose(Map<SlotTint, Use> colors) {
        SlotTint middle =
                new SlotTint(middle(colors.keySet(), SlotTint::light), middle(colors.keySet(), SlotTint::dark));
        return error(colors, middle) <= MOST_APPROXIMATED
                ? middle
                : Collections.max(colors.entrySet(), Comparator.comparingInt(it -> it.getValue().frames))
                        .getKey();
    }

    private static int middle(Set<SlotTint> colors, ToIntFunction<SlotTint> rgba) {
        int middle = 0;
        for (int shift : new int[] {0, 8, 16, 24}) {
            IntSummaryStatistics range = colors.stream()
                    .mapToInt(it -> rgba.applyAsInt(it) >>> shift & 0xff)
                    .summaryStatistics();
            middle |= ((range.getMin() + range.getMax()) / 2) << shift;
        }
        return middle;
    }

    /** From 0 to 1: the most by which a channel on screen is off. */
    private static double error(Map<SlotTint, Use> colors, SlotTint painted) {
        return colors.entrySet().stream()
                .mapToDouble(it ->
                        it.getKey().withAlpha(it.getValue().alpha).distanceTo(painted.withAlpha(it.getValue().alpha)))
                .reduce(0, Math::max);
    }

    /** Names the slots in which an attachment was seen in a colour other than the painted one. */
    void addTo(Losses losses) {
        for (int slot = 0; slot < seen.size(); slot++) {
            double error = seen.get(slot).values().stream()
                    .mapToDouble(colors -> error(colors, choose(colors)))
                    .reduce(0, Math::max);
            if (error > SLACK) {
                losses.addSlots(
                        error > MOST_APPROXIMATED ? SkLosses.COLOR_KEYS : SkLosses.SLIGHT_COLOR_KEYS, List.of(slot));
            }
        }
    }
}
