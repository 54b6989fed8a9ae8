package dev.kiln.asset;

import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.rig.Rig;
import dev.kiln.spine.SpineReader;
import dev.kiln.spine.version.SpineVersion;
import java.nio.file.Path;
import java.util.Optional;

/** Opens Spine skeletons, with the atlas that lies beside them, or else with their loose images. */
final class SpineOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        // A binary skeleton's hash may start with the byte of an opening brace, so it is asked for first.
        if (SpineReader.isBinary(probe.head())) {
            return Optional.of(AssetKind.SPINE_SKEL);
        }
        boolean json = SpineReader.isRelaxedJson(probe.head())
                || probe.json().filter(SpineReader::recognizes).isPresent();
        return json ? Optional.of(AssetKind.SPINE_JSON) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        Path file = probe.path();
        Places places = new Places(file);
        Diagnostics found = new Diagnostics();
        SpineVersion version = assets.options().sourceVersion;
        Rig rig;
        try {
            rig = kind == AssetKind.SPINE_SKEL
                    ? SpineReader.readBinary(probe.source(), version, found, places)
                    : SpineReader.readJson(probe.source(), version, found, places);
        } finally {
            assets.diagnostics().addAll(found);
        }
        boolean needed = assets.options().wantsTextures() && SpineRegions.areNeeded(rig);
        Optional<Textures> loose =
                needed ? LooseImages.inPlaceOfAtlas(file, rig, assets.inputs(), assets.options()) : Optional.empty();
        Optional<Textures> textures = loose.or(() -> new SpineAtlasFinder(file, assets).open(rig));
        // A rig that opens without needing its textures is left to the checks, whose severity a project can set.
        if (assets.options().requiresTextures() || found.hasErrors()) {
            textures.filter(it -> !it.isEmpty())
                    .ifPresent(it -> SpineRegions.reportMissing(rig, places, it, assets.diagnostics()));
        }
        return new Asset(file, kind, rig, textures.orElseGet(() -> Textures.none(file)), places);
    }
}
