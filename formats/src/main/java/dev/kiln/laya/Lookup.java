package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import dev.kiln.io.Inputs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a reader gets the files that an asset names, and leaves what it finds.
 *
 * @param alpha what the images hold; null for straight alpha, which Laya expects
 */
@Internal
public record Lookup(
        Inputs inputs,
        Diagnostics diagnostics,
        Places places,
        @Nullable AlphaMode alpha) {
    AlphaMode alphaOrStraight() {
        return alpha == null ? AlphaMode.STRAIGHT : alpha;
    }

    /** The folder of the asset that is being read. */
    Path folder() {
        return FileNames.folder(places.file());
    }
}
