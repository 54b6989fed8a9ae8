package dev.kiln.flax.bake;

import dev.kiln.bake.PagePatch;
import dev.kiln.bake.RisingRun;
import dev.kiln.bake.SlotTint;
import dev.kiln.image.ImageSize;
import dev.kiln.rig.Blend;
import dev.kiln.rig.Ints;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A copy of a mesh at one fixed depth. Triangles are drawn in their order, so a mesh whose place in the draw order
 * changes needs a copy at each place.
 *
 * @param shown the samples in which this copy is the visible one
 * @param tint painted into its image; see {@link TintCopies}
 */
record DepthLayer(AttachmentMesh mesh, BitSet shown, SlotTint tint) {
    /** The pixels that filtering reads for its triangles. */
    PagePatch patch(Blend blend, ImageSize pageSize) {
        return PagePatch.covering(mesh.page(), pageSize, mesh.uvs(), mesh.triangles(), tint, blend == Blend.MULTIPLY);
    }

    /** The layers, back to front, such that every recorded draw order is some of them in their order. */
    static List<DepthLayer> stack(PoseRecording recording) {
        List<DepthLayer> stack = new ArrayList<>();
        recording.meshes().stream()
                .sorted(Comparator.comparingInt(AttachmentMesh::slot))
                .forEach(mesh -> stack.add(new DepthLayer(mesh, new BitSet(), SlotTint.NONE)));
        Map<Ints, List<DepthLayer>> layersByOrder = new HashMap<>();
        for (int sample = 0; sample < recording.samples().size(); sample++) {
            List<DepthLayer> layers = layersByOrder.computeIfAbsent(
                    recording.pose(sample).order(),
                    order ->
                            fit(order.stream().mapToObj(recording.meshes()::get).toList(), stack));
            for (DepthLayer layer : layers) {
                layer.shown.set(sample);
            }
        }
        return stack.stream().filter(layer -> !layer.shown.isEmpty()).toList();
    }

    /** Finds the meshes in the stack in their order, adding as few copies to it as possible. */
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

    /** For each mesh, its place in the stack or -1, such that as many as possible have one and the places rise. */
    private static int[] longestRisingPlaces(List<AttachmentMesh> order, List<DepthLayer> stack) {
        // Each mesh's places fall, so that a rising run takes at most one of them.
        Map<Integer, List<Integer>> placesByMesh = IntStream.iterate(stack.size() - 1, it -> it >= 0, it -> it - 1)
                .boxed()
                .collect(Collectors.groupingBy(place -> stack.get(place).mesh.index()));
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < order.size(); i++) {
            for (int place : placesByMesh.getOrDefault(order.get(i).index(), List.of())) {
                matches.add(new Match(i, place));
            }
        }
        int[] places = new int[order.size()];
        Arrays.fill(places, -1);
        BitSet run = RisingRun.longest(matches.stream().mapToInt(Match::place).toArray());
        run.stream().mapToObj(matches::get).forEach(match -> places[match.position] = match.place);
        return places;
    }

    /** A mesh at a position in the wanted order, found at a place in the stack. */
    private record Match(int position, int place) {}
}
