package dev.kiln.asset;

import dev.kiln.Internal;
import dev.kiln.atlas.Region;
import java.util.List;
import java.util.function.Function;

/** Laya can play any atlas as a flip-book, but most hold unrelated sprites, of which one frame says little. */
@Internal
public final class SpriteSheets {
    private SpriteSheets() {}

    /** Whether it opened as a flip-book although its regions differ both in name, apart from numbers, and in size. */
    public static boolean isAssorted(Asset asset) {
        List<Region> regions = asset.textures().atlas().regions();
        return asset.kind() == AssetKind.LAYA_ATLAS
                && differ(regions, it -> it.name().replaceAll("\\d+", ""))
                && differ(
                        regions,
                        it -> List.of(it.trim().sourceWidth(), it.trim().sourceHeight()));
    }

    private static boolean differ(List<Region> regions, Function<Region, Object> property) {
        return regions.stream().map(property).distinct().count() > 1;
    }

    /** The asset with a rig that shows its pages side by side. */
    public static Asset asPages(Asset asset) {
        SpriteRig rig = new SpriteRig();
        AtlasOpener.showPages(asset.textures().atlas(), rig);
        return new Asset(
                asset.file(), asset.kind(), rig.build(asset.rig().origin().format()), asset.textures(), asset.places());
    }
}
