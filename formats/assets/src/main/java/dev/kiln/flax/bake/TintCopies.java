package dev.kiln.flax.bake;

import dev.kiln.bake.SlotTint;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;

/**
 * A clip cannot key colour, so tints are painted into copies of the images. A steady tint takes one copy and is exact.
 * A changing one becomes a series of shades, and the layer that is furthest off gets the next shade until all are
 * near enough or the bones or texels set aside for this are spent.
 */
final class TintCopies {
    /** Of a channel's range. A fade then takes five to nine shades. */
    private static final double NEAR_ENOUGH = 0.1;

    /** For shades after a layer's first: 4 MB of texture. */
    private static final long SPARE_TEXELS = 1 << 20;

    private final PoseRecording recording;
    private final List<Palette> palettes = new ArrayList<>();

    /**
     * Chooses the shades.
     *
     * @param bonesOf for a layer's index, the bones that a copy of it takes
     * @param texelsOf for a layer, the texels that a copy of its image takes; 0 if it has none
     */
    TintCopies(
            PoseRecording recording,
            List<DepthLayer> layers,
            IntUnaryOperator bonesOf,
            ToLongFunction<DepthLayer> texelsOf,
            int spareBones) {
        this.recording = recording;
        layers.forEach(layer -> palettes.add(new Palette(layer, palettes.size())));
        Queue<Palette> furthestFirst = new PriorityQueue<>(
                Comparator.<Palette>comparingDouble(it -> -it.error).thenComparingInt(it -> it.index));
        furthestFirst.addAll(palettes);
        int bonesLeft = spareBones;
        long texelsLeft = SPARE_TEXELS;
        while (!furthestFirst.isEmpty() && furthestFirst.element().error > NEAR_ENOUGH) {
            Palette palette = furthestFirst.remove();
            // With a second shade, the first must be switched too, and can no longer share its bones.
            int bones = bonesOf.applyAsInt(palette.index) * (palette.shades.size() == 1 ? 2 : 1);
            long texels = texelsOf.applyAsLong(palette.layer);
            if (texels > 0 && bones <= bonesLeft && texels <= texelsLeft) {
                bonesLeft -= bones;
                texelsLeft -= texels;
                palette.add(palette.furthest);
                furthestFirst.add(palette);
            }
        }
    }

    /** Each layer once for each of its shades, shown where that is the nearest. */
    List<DepthLayer> layers() {
        List<DepthLayer> shaded = new ArrayList<>();
        for (Palette palette : palettes) {
            Map<SlotTint, BitSet> shown = new LinkedHashMap<>();
            palette.layer.shown().stream()
                    .forEach(sample -> shown.computeIfAbsent(
                                    palette.nearest(palette.tintAt(sample)), key -> new BitSet())
                            .set(sample));
            shown.forEach((tint, samples) -> shaded.add(new DepthLayer(palette.layer.mesh(), samples, tint)));
        }
        return shaded;
    }

    /** For each slot whose tints are not all kept, how far off it is at worst, from 0 to 1. */
    SortedMap<Integer, Double> errorsBySlot() {
        SortedMap<Integer, Double> errors = new TreeMap<>();
        palettes.stream()
                .filter(palette -> palette.error > 0)
                .forEach(palette -> errors.merge(palette.layer.mesh().slot(), palette.error, Math::max));
        return errors;
    }

    /** The shades of one layer: its commonest tint, and then each time the one furthest from all so far. */
    private final class Palette {
        private final DepthLayer layer;
        private final int index;
        private final Map<SlotTint, Integer> wanted = new LinkedHashMap<>();
        private final List<SlotTint> shades = new ArrayList<>();
        private SlotTint furthest = SlotTint.NONE;
        private double error;

        Palette(DepthLayer layer, int index) {
            this.layer = layer;
            this.index = index;
            layer.shown().stream().forEach(sample -> wanted.merge(tintAt(sample), 1, Integer::sum));
            add(Collections.max(wanted.entrySet(), Map.Entry.comparingByValue()).getKey());
        }

        SlotTint tintAt(int sample) {
            return recording.pose(sample).tintOf(layer.mesh());
        }

        SlotTint nearest(SlotTint tint) {
            return Collections.min(shades, Comparator.comparingDouble(tint::distanceTo));
        }

        void add(SlotTint shade) {
            shades.add(shade);
            furthest = Collections.max(
                    wanted.keySet(), Comparator.comparingDouble(tint -> tint.distanceTo(nearest(tint))));
            error = furthest.distanceTo(nearest(furthest));
        }
    }
}
