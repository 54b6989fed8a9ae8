package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.AtlasSyntax;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.RegionOverlaps;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Decimals;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import dev.kiln.output.Outputs;
import dev.kiln.rig.Rig;
import dev.kiln.work.Workers;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Writes the regions of an atlas as loose images: upright, at their untrimmed size, with straight alpha.
 *
 * @param drawGuides whether a nine-patch is written as {@code name.9.png}, ready to be packed again
 * @param skeletons their meshes tell what is whose on a page that was packed by polygons
 */
@Internal
public record Unpacker(Textures textures, Path folder, boolean drawGuides, List<Rig> skeletons) {

    /** Whether a file is, or by its name should be, an atlas's descriptor. */
    public static boolean isAtlas(Source source) {
        source.requireContent();
        return FileNames.extension(source.file()).equals("atlas")
                || (Json.startsObject(source) ? AtlasSyntax.ofJson(Json.of(source)) : AtlasSyntax.ofText(source))
                        .isPresent();
    }

    /** Stages the images, reports every faulty region, and returns how many images there are. */
    public int write(Effort effort, Workers workers, Outputs outputs, Diagnostics diagnostics) {
        IdentityHashMap<Region, Path> files = fileNames(diagnostics);
        warnOfLostBorders(diagnostics);
        SampledAreas meshes = new SampledAreas(skeletons);
        BitSet nested = RegionOverlaps.pagesOf(textures.atlas());
        List<List<Region>> pages = textures.atlas().regionsByPage();
        for (int page = 0; page < pages.size(); page++) {
            int index = page;
            List<Region> regions = pages.get(page);
            diagnostics.succeeds(() -> {
                RegionCutter cutter = new RegionCutter(textures, index);
                workers.run("page " + (index + 1) + " of " + pages.size(), regions.size(), diagnostics, (own, i) -> {
                    Path file = files.get(regions.get(i));
                    if (file != null) {
                        Pixels picture = cutter.untrimmed(regions.get(i));
                        if (nested.get(index)) {
                            meshes.clearOutsideOutline(regions.get(i).name(), picture);
                        }
                        outputs.write(file, Png.encode(asFile(picture, regions.get(i)), effort));
                    }
                });
            });
        }
        return files.size();
    }

    /** How many images may hold parts of others: they lie on pages packed by polygons, and no skeleton uses them. */
    public long uncertainImages() {
        SampledAreas meshes = new SampledAreas(skeletons);
        BitSet nested = RegionOverlaps.pagesOf(textures.atlas());
        return textures.atlas().regions().stream()
                .filter(region -> nested.get(region.page()) && !meshes.isUsed(region.name()))
                .count();
    }

    private Pixels asFile(Pixels cut, Region region) {
        Pixels picture = cut.converted(AlphaMode.STRAIGHT);
        return drawGuides && region.ninePatch() != null ? NinePatches.withGuides(picture, region.ninePatch()) : picture;
    }

    private IdentityHashMap<Region, Path> fileNames(Diagnostics diagnostics) {
        IdentityHashMap<Region, Path> files = new IdentityHashMap<>();
        Map<String, Path> byFoldedName = new HashMap<>();
        Set<Path> taken = new HashSet<>();
        for (Region region : textures.atlas().regions()) {
            Location where = textures.places().of(region);
            diagnostics.succeeds(() -> {
                Path file = FileNames.resolveInside(folder, fileName(region), where);
                if (!taken.add(file)) {
                    throw new AssetException(
                            Rule.NAME_DUPLICATE,
                            where,
                            "an earlier region is also written as \"" + fileName(region) + "\"",
                            "Rename one of them in the atlas.");
                }
                Path alike = byFoldedName.putIfAbsent(file.toString().toLowerCase(Locale.ROOT), file);
                if (alike != null) {
                    diagnostics.add(
                            Rule.NAME_NOT_PORTABLE,
                            where,
                            file + " and " + alike + " differ only in letter case",
                            "They are one file on Windows and macOS; rename one.");
                }
                files.put(region, file);
            });
        }
        return files;
    }

    private String fileName(Region region) {
        String name = Images.withoutImageExtension(region.numberedName());
        return name + (drawGuides && region.ninePatch() != null ? ".9.png" : ".png");
    }

    private void warnOfLostBorders(Diagnostics diagnostics) {
        List<Region> patches = textures.atlas().regions().stream()
                .filter(region -> region.ninePatch() != null)
                .toList();
        if (!drawGuides && !patches.isEmpty()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    textures.places().of(patches.get(0)),
                    "plain images cannot hold the nine-patch borders of " + Decimals.count(patches.size(), "region"),
                    "Use --nine-patches to write them as .9.png files.");
        }
    }
}
