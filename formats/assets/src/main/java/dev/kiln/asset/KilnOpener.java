package dev.kiln.asset;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.rig.Rig;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Opens {@code .kiln} files. One that was written without textures finds an atlas as a Spine skeleton does. */
final class KilnOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        return KilnFile.recognizes(probe.head()) ? Optional.of(AssetKind.KILN) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        Path file = probe.path();
        KilnFile kiln = KilnFile.of(probe.source());
        boolean wanted = assets.options().wantsTextures();
        kiln.check(assets.diagnostics(), wanted);
        Rig rig = kiln.rig();
        Places places = new Places(file);
        Textures textures = Textures.none(file);
        if (wanted && assets.options().atlas() == null) {
            textures = ownTextures(kiln, assets);
        }
        if (wanted && textures.isEmpty()) {
            textures = outsideTextures(rig, places, assets);
        }
        return new Asset(file, kind, rig, textures, places);
    }

    private static Textures ownTextures(KilnFile kiln, Assets assets) {
        Textures stored = KilnTextures.of(kiln, assets.inputs());
        List<Page> pages = new ArrayList<>();
        for (Page page : stored.atlas().pages()) {
            if (!kiln.embedsImages()
                    && !assets.inputs().isFile(stored.images().get(pages.size()).file())) {
                String problem = "the page \"" + page.file() + "\" is not beside the file";
                String remedy = "Copy it there, or convert with --embed.";
                assets.diagnostics().add(Rule.PAGE_MISSING, stored.places().of(page), problem, remedy);
            }
            AlphaMode alpha = Objects.requireNonNullElse(assets.options().alpha(), page.alpha());
            pages.add(new Page(page.file(), page.width(), page.height(), alpha, page.sampling(), page.scale()));
        }
        Atlas atlas = new Atlas(pages, stored.atlas().regions(), stored.atlas().animations());
        return new Textures(atlas, stored.images(), stored.places());
    }

    private static Textures outsideTextures(Rig rig, Places places, Assets assets) {
        Optional<Textures> textures = new SpineAtlasFinder(places.file(), assets).open(rig);
        if (assets.options().requiresTextures()) {
            textures.ifPresent(found -> SpineRegions.reportMissing(rig, places, found, assets.diagnostics()));
        }
        return textures.orElseGet(() -> Textures.none(places.file()));
    }
}
