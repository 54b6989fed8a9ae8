package dev.kiln.flax.bake;

import dev.kiln.bake.PagePatch;
import dev.kiln.bake.SlotTint;
import dev.kiln.image.ImageSize;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Ints;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a piece at one fixed depth. Triangles are drawn in their order, so a piece whose place in the draw order
 * changes needs a copy at each place.
 *
 * @param shown the samples in which this copy is the visible one
 * @param tint painted into its image; see {@link TintCopies}
 */
record DepthLayer(AttachmentMesh piece, BitSet shown, SlotTint tint) {
    /** The pixels that filtering reads for its triangles. */
    PagePatch patch(Blend blend, ImageSize pageSize) {
        return PagePatch.covering(
                piece.page(), pageSize, piece.uvs(), piece.triangles(), tint, blend == Blend.MULTIPLY);
    }

    /** The layers, back to front, such that every recorded draw order is some of them in their order. */
    static List<DepthLayer> stack(PoseRecording recording) {
        List<DepthLayer> stack = new ArrayList<>();
        recording.pieces().stream()
                .sorted(Comparator.comparingInt(AttachmentMesh::slot))
                .forEach(piece -> stack.add(new DepthLayer(piece, new BitSet(), SlotTint.NONE)));
        Map<Ints, List<DepthLayer>> layersByOrder = new HashMap<>();
        for (int sample = 0; sample < recording.samples().size(); sample++) {
            List<DepthLayer> layers = layersByOrder.computeIfAbsent(
                    recording.pose(sample).order(),
                    order ->
                            fit(order.stream().mapToObj(recording.pieces()::get).toList(), stack));
            for (DepthLayer layer : layers) {
                layer.shown.set(sample);
            }
        }
        return stack.stream().filter(layer -> !layer.shown.isEmpty()).toList();
    }

    /** Finds the pieces in the stack in their order, adding as few copies to it as possible. */
    private static List<DepthLayer> fit(List<AttachmentMesh> order, List<DepthLayer> stack) {
        int[] places = longestRisingPlaces(order, stack);
        List<DepthLayer> chosen = new ArrayList<>();
        int added = 0;
        int next = 0;
        for (int i = 0; i < order.size(); i++) {
            if (places[i] >= 0) {
                next = places[i] + added;
            } else {
                stack.add(next, new DepthLayer(order.get(i), new BitSet(), SlotTint.NONE));
                added++;
            }
            chosen.add(stack.get(next++));
        }
        return chosen;
    }

    /**
     * For each piece, its place in the stack or -1, such that as many as possible have one and the places rise. This
     * is the longest common subsequence, found by patience sorting.
     */
    private static int[] longestRisingPlaces(List<AttachmentMesh> order, List<DepthLayer> stack) {
        Map<Integer, Deque<Integer>> placesByPiece = new HashMap<>();
        for (int place = 0; place < stack.size(); place++) {
            placesByPiece
                    .computeIfAbsent(stack.get(place).piece.index(), key -> new ArrayDeque<>())
                    .push(place);
        }
        // The last match of the best chain of each length, by its place.
        NavigableMap<Integer, Match> chainEnds = new TreeMap<>();
        for (int i = 0; i < order.size(); i++) {
            for (int place : placesByPiece.getOrDefault(order.get(i).index(), new ArrayDeque<>())) {
                Map.Entry<Integer, Match> shorter = chainEnds.lowerEntry(place);
                Integer beaten = chainEnds.ceilingKey(place);
                if (beaten != null) {
                    chainEnds.remove(beaten);
                }
                chainEnds.put(place, new Match(i, place, shorter == null ? null : shorter.getValue()));
            }
        }
        int[] places = new int[order.size()];
        Arrays.fill(places, -1);
        Match match = chainEnds.isEmpty() ? null : chainEnds.lastEntry().getValue();
        for (; match != null; match = match.before) {
            places[match.position] = match.place;
        }
        return places;
    }

    /** A piece at a position in the wanted order, found at a place in the stack. */
    private record Match(int position, int place, @Nullable Match before) {}
}
