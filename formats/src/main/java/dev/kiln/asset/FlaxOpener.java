package dev.kiln.asset;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.flax.FlaxFile;
import java.util.Optional;

/** Opens a character folder that Kiln wrote for Flax. A single Flax file is recognized, but is no rig. */
final class FlaxOpener implements Opener {
    @Override
    public Optional<AssetKind> recognize(Probe probe) {
        return FlaxFile.hasSignature(probe.head()) ? Optional.of(AssetKind.FLAX) : Optional.empty();
    }

    @Override
    public Asset open(AssetKind kind, Probe probe, Assets assets) {
        throw new AssetException(
                Rule.FORMAT_UNSUPPORTED,
                Location.of(probe.path()),
                "a single Flax file is not a 2D character",
                "Name the folder that \"kiln convert --to flax\" wrote, or use inspect, sample or validate.");
    }
}
