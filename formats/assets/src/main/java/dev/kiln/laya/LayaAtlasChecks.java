package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.NaturalOrder;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.FileNames;
import dev.kiln.json.Json;
import java.util.List;

/** Warns of what Laya would play wrongly in an atlas. */
@Internal
public final class LayaAtlasChecks {
    private LayaAtlasChecks() {}

    /**
     * Looks for rotated frames, and for frames out of the order of their numbers.
     *
     * @param textures with its regions in playing order
     * @param root the atlas's JSON
     */
    public static void check(Textures textures, Json root, Diagnostics diagnostics) {
        textures.atlas().regions().stream()
                .filter(region -> region.degrees() != 0)
                .findFirst()
                .ifPresent(region -> diagnostics.warn(
                        Rule.REGION_ROTATION_FORBIDDEN,
                        textures.places().of(region),
                        "the frame \"" + region.name() + "\" is rotated, which Laya draws sideways",
                        "Pack the atlas again with --format laya."));
        checkOrder(textures, root, diagnostics);
    }

    /** Only an atlas that is one numbered series has an order to keep. */
    private static void checkOrder(Textures textures, Json root, Diagnostics diagnostics) {
        // A plain TexturePacker file is more likely for an engine that asks for its frames by name.
        if (FileNames.extension(root.location().file()).equals("json")
                && !root.get("meta").has("prefix")) {
            return;
        }
        List<Region> regions = textures.atlas().regions();
        long series = regions.stream()
                .map(region -> region.name().replaceAll("\\d+", "0"))
                .distinct()
                .count();
        for (int i = 1; i < regions.size() && series == 1; i++) {
            String before = regions.get(i - 1).name();
            String name = regions.get(i).name();
            if (NaturalOrder.compare(before, name) > 0) {
                diagnostics.add(
                        Rule.FRAME_ORDER_UNNATURAL,
                        textures.places().of(regions.get(i)),
                        "Laya plays frames in the order of the file, so \"" + name + "\" comes after \"" + before
                                + "\"",
                        "Pad the numbers with zeros, or pack the atlas again with --format laya.");
                return;
            }
        }
    }
}
