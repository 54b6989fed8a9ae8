package dev.kiln.asset;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.character.FlaxFolder;
import dev.kiln.flax.content.FlaxFile;
import java.util.Optional;

/** Opens a character folder that Kiln wrote for Flax. A single Flax file is recognized, but is no rig. */
final class FlaxOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(FileProbe probe) {
        if (probe.isFolder()) {
            return FlaxFolder.recognizes(probe.path(), probe.inputs())
                    ? Optional.of(AssetKind.FLAX_FOLDER)
                    : Optional.empty();
        }
        return FlaxFile.hasSignature(probe.head()) ? Optional.of(AssetKind.FLAX) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, FileProbe probe, Assets assets) {
        if (kind == AssetKind.FLAX) {
            throw new AssetException(
                    Rule.FORMAT_UNSUPPORTED,
                    Location.of(probe.path()),
                    "a single Flax file is not a 2D character",
                    "Name the folder that \"kiln convert --to flax\" wrote, or use inspect, sample or validate.");
        }
        boolean withTextures = assets.options().wantsTextures();
        FlaxFolder folder = FlaxFolder.read(probe.path(), probe.inputs(), withTextures, assets.diagnostics());
        if (folder.textures().isEmpty() && assets.options().requiresTextures()) {
            throw new AssetException(
                    Rule.ATLAS_MISSING,
                    Location.of(probe.path()),
                    "the character has no texture",
                    "Convert its source again, without --no-textures.");
        }
        return new Asset(probe.path(), kind, folder.rig(), folder.textures(), new Places(probe.path()));
    }
}
