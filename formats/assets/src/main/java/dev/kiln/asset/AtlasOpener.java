package dev.kiln.asset;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.AtlasSyntax;
import dev.kiln.atlas.Atlases;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.LayaNames;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.json.Json;
import dev.kiln.laya.LayaAtlasChecks;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Opens an atlas as a rig. One that Laya can play is a flip-book of all its frames. Any other shows its pages side by
 * side, or plays the frame lists that it has.
 */
final class AtlasOpener implements Opener {

    private static final int PIXELS_BETWEEN_PAGES = 16;

    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        if (AtlasSyntax.ofText(probe.head()).isPresent()) {
            return Optional.of(AssetKind.ATLAS);
        }
        return probe.json()
                .flatMap(root -> AtlasSyntax.ofJson(root)
                        .map(syntax -> syntax == AtlasSyntax.TEXTURE_PACKER && isForLaya(root, probe.extension())
                                ? AssetKind.LAYA_ATLAS
                                : AssetKind.ATLAS));
    }

    /** Laya's own atlases, and TexturePacker's where they use nothing that Laya lacks. */
    private static boolean isForLaya(Json root, String extension) {
        if (!root.has("frames")) {
            return false;
        }
        if (!extension.equals("json") || root.get("meta").has("prefix")) {
            return true;
        }
        return root.get("frames").isObject()
                && !root.has("animations")
                && !root.get("meta").has("related_multi_packs")
                && root.get("frames").members().stream()
                        .noneMatch(frame -> frame.has("rotated")
                                && frame.get("rotated").isBoolean()
                                && frame.get("rotated").asBoolean(false));
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        Textures textures =
                Atlases.open(probe.source(), assets.inputs(), assets.options().alpha(), assets.diagnostics());
        SpriteRig rig = new SpriteRig();
        Double interval = assets.options().interval();
        if (kind == AssetKind.LAYA_ATLAS) {
            Json root = Json.of(probe.source());
            textures = LayaNames.apply(
                    textures,
                    root,
                    LayaNames.urlOf(probe.path(), assets.options().root()));
            double stated = root.get("animation").get("interval").asDouble(0);
            float fps = fps(interval != null ? interval : stated);
            rig.play(
                    "default", textures.atlas().regions(), fps, textures.atlas().pages());
            LayaAtlasChecks.check(textures, root, assets.diagnostics());
        } else {
            textures = withFrameNumbersInNames(textures);
            showPages(textures.atlas(), rig);
            playFrameLists(textures, interval, rig, assets.diagnostics());
        }
        String format = kind == AssetKind.LAYA_ATLAS ? "laya-atlas" : "atlas";
        return new Asset(probe.path(), kind, rig.build(format), textures, textures.places());
    }

    private static float fps(double intervalMs) {
        return (float) (1000 / (intervalMs > 0 ? intervalMs : OpenOptions.DEFAULT_INTERVAL_MS));
    }

    /** A rig finds regions by name alone, so those that differ only in their index need names of their own. */
    private static Textures withFrameNumbersInNames(Textures textures) {
        Atlas atlas = textures.atlas();
        if (atlas.regionsByName().size() == atlas.regions().size()) {
            return textures;
        }
        Places places = textures.places();
        List<Region> regions = atlas.regions().stream()
                .map(region -> places.put(region.withName(region.numberedName()), places.of(region)))
                .toList();
        return new Textures(new Atlas(atlas.pages(), regions, atlas.animations()), textures.images(), places);
    }

    /** Puts each region where it lies on its page, and the pages in a grid. */
    static void showPages(Atlas atlas, SpriteRig rig) {
        int columns = (int) Math.ceil(Math.sqrt(atlas.pages().size()));
        double cellWidth = atlas.pages().stream().mapToInt(Page::width).max().orElse(0) + PIXELS_BETWEEN_PAGES;
        double cellHeight = atlas.pages().stream().mapToInt(Page::height).max().orElse(0) + PIXELS_BETWEEN_PAGES;
        Set<List<Integer>> taken = new HashSet<>();
        for (Region region : atlas.regionsByName().values()) {
            if (taken.add(List.of(region.page(), region.x(), region.y(), region.width(), region.height()))) {
                double i = region.trim().sourceWidth() / 2.0 - region.trim().left();
                double j = region.trim().sourceHeight() / 2.0 - region.trim().top();
                int column = region.page() % columns;
                int row = region.page() / columns;
                rig.show(region, column * cellWidth + region.pageX(i, j), -row * cellHeight - region.pageY(i, j));
            }
        }
    }

    private static void playFrameLists(
            Textures textures, @Nullable Double interval, SpriteRig rig, Diagnostics diagnostics) {
        Map<String, Region> byName = textures.atlas().regionsByName();
        Set<String> played = new HashSet<>();
        for (FrameList list : textures.atlas().animations()) {
            List<Region> frames = new ArrayList<>();
            for (String name : list.frames()) {
                Region region = byName.get(name);
                if (region != null) {
                    frames.add(region);
                } else {
                    diagnostics.add(
                            Rule.REGION_MISSING,
                            textures.places().of(list),
                            "the animation \"" + list.name() + "\" uses \"" + name + "\", which the atlas lacks",
                            diagnostics.didYouMean(name, byName.keySet(), ""));
                }
            }
            if (played.add(list.name())) {
                float fps = interval == null && list.fps() > 0 ? list.fps() : fps(interval == null ? 0 : interval);
                rig.play(list.name(), frames, fps, textures.atlas().pages());
            }
        }
    }
}
