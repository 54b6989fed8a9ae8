package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds meshes that use pixels which the packer trimmed away. */
@Internal
public final class TrimmedMeshes {
    /** In atlas pixels. Editors trim to a mesh's outline and round; the padding around a region covers that much. */
    private static final double SLACK = 2;

    private TrimmedMeshes() {}

    /** How far one mesh reaches beyond a region, in pixels. */
    private record Excess(String region, double pixels, Attachment mesh) {}

    /** One warning for the whole rig, at the mesh that reaches furthest. */
    public static void report(Rig rig, Places places, Map<String, Region> regions, Diagnostics diagnostics) {
        Map<String, Excess> worstByRegion = new LinkedHashMap<>();
        for (SpineRegions.Use use : SpineRegions.usesIn(rig)) {
            if (!(use.attachment() instanceof Attachment.Quad)) {
                measure(rig, use.attachment(), regions, worstByRegion);
            }
        }
        List<Excess> worstFirst = worstByRegion.values().stream()
                .sorted(Comparator.comparingDouble(Excess::pixels).reversed())
                .toList();
        if (worstFirst.isEmpty()) {
            return;
        }
        String names = Words.listAsWritten(worstFirst.stream()
                .map(it -> Words.quoted(it.region()) + " (" + Math.round(it.pixels()) + " pixels)")
                .toList());
        diagnostics.add(
                Rule.MESH_OUTSIDE_REGION,
                places.of(worstFirst.get(0).mesh()),
                rig.has(Behaviour.MESH_IGNORES_TRIM)
                        ? "meshes are stretched, because this runtime ignores the margin trimmed from " + names
                        : "meshes reach into the margin trimmed from " + names,
                "Pack the atlas again, with --skeleton or without --trim.");
    }

    private static void measure(
            Rig rig, Attachment.Textured mesh, Map<String, Region> regions, Map<String, Excess> worstByRegion) {
        double[] extent = rig.has(Behaviour.MESH_IGNORES_TRIM)
                ? new double[] {0, 0, 1, 1}
                : extent(rig.geometryOf(mesh).uvs());
        for (int frame = 0; frame < mesh.picture().frameCount(); frame++) {
            Region region = regions.get(mesh.picture().regionName(frame));
            if (region != null && reach(extent, region) > SLACK) {
                Excess excess = new Excess(region.name(), reach(extent, region), mesh);
                worstByRegion.merge(region.name(), excess, (a, b) -> b.pixels() > a.pixels() ? b : a);
            }
        }
    }

    /** Least u and v, then greatest u and v, held within the image. */
    private static double[] extent(Floats uvs) {
        double[] extent = {1, 1, 0, 0};
        for (int i = 0; i < uvs.size(); i++) {
            double value = Math.max(0, Math.min(1, uvs.get(i)));
            extent[i % 2] = Math.min(extent[i % 2], value);
            extent[2 + i % 2] = Math.max(extent[2 + i % 2], value);
        }
        return extent;
    }

    private static double reach(double[] extent, Region region) {
        Region.Trim trim = region.trim();
        double left = trim.left() - extent[0] * trim.sourceWidth();
        double top = trim.top() - extent[1] * trim.sourceHeight();
        double right = extent[2] * trim.sourceWidth() - trim.left() - region.width();
        double bottom = extent[3] * trim.sourceHeight() - trim.top() - region.height();
        return Math.max(Math.max(left, right), Math.max(top, bottom));
    }
}
