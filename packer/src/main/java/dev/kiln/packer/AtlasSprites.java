package dev.kiln.packer;

import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.RegionOverlaps;
import dev.kiln.atlas.SpineAtlas;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.image.CroppedPixels;
import dev.kiln.image.Images;
import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import dev.kiln.json.Json;
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The regions of an atlas as sprites to pack again. */
final class AtlasSprites {
    private final Textures textures;
    private final BitSet nestedPages;

    /** Decoded pages, kept while memory lasts. */
    private final Map<Integer, SoftReference<RegionCutter>> cutters = new HashMap<>();

    AtlasSprites(Textures textures) {
        this.textures = textures;
        nestedPages = RegionOverlaps.pagesOf(textures.atlas());
    }

    /**
     * A region as a rig sees it: by its bare name, as a plain picture, and whatever its page's scale is.
     *
     * @param keepsRectangle take the stored rectangle for the whole picture
     */
    Sprite forRig(Region region, boolean keepsRectangle) {
        Page old = textures.atlas().pages().get(region.page());
        float scale = textures.atlas().pages().get(0).scale();
        Page page = new Page(old.file(), old.width(), old.height(), old.alpha(), old.sampling(), scale);
        Region plain = Region.whole(region.name(), region.page(), 0, 0, region.width(), region.height());
        Location where = textures.places().of(region);
        Region cut = keepsRectangle ? textures.places().put(region.withoutTrim(), where) : region;
        boolean nested = !keepsRectangle && nestedPages.get(region.page());
        return new Sprite(
                region.name(),
                ".png",
                where.file(),
                () -> CroppedPixels.whole(cutter(region.page()).untrimmed(cut)),
                false,
                region.pivot(),
                new Sprite.Packed(page, plain, nested, keepsRectangle, List.of(), "", where));
    }

    static List<Sprite> of(Source descriptor, Textures textures, Diagnostics diagnostics) {
        // Where names are those of files, the extension belongs to the format.
        boolean namesAreFiles = !SpineAtlas.recognizes(descriptor)
                && !FileNames.extension(descriptor.file()).equals("xml");
        String layaPrefix = Json.startsObject(descriptor)
                ? Json.of(descriptor).get("meta").get("prefix").asString("")
                : "";
        AtlasSprites source = new AtlasSprites(textures);
        Map<String, Region> regions = source.distinctRegions(diagnostics);
        Map<String, Long> stems = regions.keySet().stream()
                .collect(Collectors.groupingBy(Images::withoutImageExtension, Collectors.counting()));
        Map<String, String> names = new HashMap<>();
        for (String written : regions.keySet()) {
            String stem = Images.withoutImageExtension(written);
            names.put(written, namesAreFiles && stems.getOrDefault(stem, 0L) == 1 ? stem : written);
        }
        List<FrameList> animations = source.animations(names, diagnostics);
        List<Sprite> sprites = new ArrayList<>();
        regions.forEach((written, region) -> {
            String name = names.getOrDefault(written, written);
            String extension =
                    namesAreFiles || Images.hasImageExtension(name) ? written.substring(name.length()) : ".png";
            Page page = textures.atlas().pages().get(region.page());
            Location where = textures.places().of(region);
            sprites.add(new Sprite(
                    name,
                    extension,
                    where.file(),
                    () -> CroppedPixels.whole(source.cutter(region.page()).untrimmed(region)),
                    false,
                    region.pivot(),
                    new Sprite.Packed(
                            page,
                            region,
                            source.nestedPages.get(region.page()),
                            false,
                            animations,
                            layaPrefix,
                            where)));
        });
        return sprites;
    }

    /** By numbered name. Of regions with one name and index, engines find only the first. */
    private Map<String, Region> distinctRegions(Diagnostics diagnostics) {
        Map<String, Region> regions = new LinkedHashMap<>();
        for (Region region : textures.atlas().regions()) {
            Region earlier = regions.putIfAbsent(region.numberedName(), region);
            if (earlier != null) {
                diagnostics.add(new Diagnostic(
                        Rule.NAME_DUPLICATE,
                        earlier.index() == region.index() ? Severity.WARNING : Severity.ERROR,
                        textures.places().of(region),
                        "an earlier region is also named \"" + region.numberedName() + "\", so this one is not packed",
                        "Rename one of them in the atlas."));
            }
        }
        return regions;
    }

    private List<FrameList> animations(Map<String, String> names, Diagnostics diagnostics) {
        List<FrameList> lists = new ArrayList<>();
        for (FrameList list : textures.atlas().animations()) {
            List<String> frames = new ArrayList<>();
            for (String frame : list.frames()) {
                if (names.containsKey(frame)) {
                    frames.add(names.get(frame));
                } else {
                    diagnostics.add(
                            Rule.REGION_MISSING,
                            textures.places().of(list),
                            "the animation \"" + list.name() + "\" uses \"" + frame + "\", which the atlas lacks",
                            diagnostics.didYouMean(frame, names.keySet(), ""));
                }
            }
            lists.add(new FrameList(list.name(), frames, list.fps()));
        }
        return lists;
    }

    private synchronized RegionCutter cutter(int page) {
        SoftReference<RegionCutter> kept = cutters.get(page);
        RegionCutter cutter = kept == null ? null : kept.get();
        if (cutter == null) {
            cutter = new RegionCutter(textures, page);
            cutters.put(page, new SoftReference<>(cutter));
        }
        return cutter;
    }
}
