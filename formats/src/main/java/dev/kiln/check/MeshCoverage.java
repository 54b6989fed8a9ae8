package dev.kiln.check;

import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Behaviour;
import dev.kiln.rig.Floats;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.Map;
import java.util.Optional;

/** Finds meshes that use pixels which the packer trimmed away. */
final class MeshCoverage {
    /** In atlas pixels. Editors trim to a mesh's outline and round; the padding around a region covers that much. */
    private static final double SLACK = 2;

    private MeshCoverage() {}

    static void check(Rig rig, Places places, Map<String, Region> regions, Findings findings) {
        for (Skin skin : rig.skins()) {
            for (Skin.Entry entry : skin.entries()) {
                if (entry.attachment() instanceof Attachment.Textured textured
                        && !(textured instanceof Attachment.Quad)) {
                    checkMesh(rig, textured, regions)
                            .ifPresent(predicate -> findings.add(
                                    Rule.MESH_OUTSIDE_REGION,
                                    places.of(textured),
                                    SkeletonRules.describe(skin, entry) + " " + predicate,
                                    "Pack with --skeleton, or with --no-trim."));
                }
            }
        }
    }

    private static Optional<String> checkMesh(Rig rig, Attachment.Textured mesh, Map<String, Region> regions) {
        boolean usesAll = rig.has(Behaviour.MESH_IGNORES_TRIM);
        double[] extent = usesAll
                ? new double[] {0, 0, 1, 1}
                : extent(rig.geometryOf(mesh).uvs());
        for (int frame = 0; frame < mesh.picture().frameCount(); frame++) {
            Region region = regions.get(mesh.picture().regionName(frame));
            double reach = region == null ? 0 : reach(extent, region);
            if (region != null && reach > SLACK) {
                String name = Words.quoted(region.name());
                return Optional.of(
                        usesAll
                                ? "is stretched, because " + name + " is trimmed and this runtime ignores that"
                                : "reaches " + Math.round(reach) + " pixels into the margin trimmed from " + name);
            }
        }
        return Optional.empty();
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
