package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a reader gets the files that an asset names, and reports faults.
 *
 * @param alpha what the images hold; null for straight alpha, which Laya expects
 */
@Internal
public record LayaContext(
        Inputs inputs,
        Diagnostics diagnostics,
        Places places,
        @Nullable AlphaMode alpha) {
    public AlphaMode alphaOrStraight() {
        return alpha == null ? AlphaMode.STRAIGHT : alpha;
    }

    /** The folder of the asset that is being read. */
    public Path folder() {
        return FileNames.folder(places.file());
    }
}
