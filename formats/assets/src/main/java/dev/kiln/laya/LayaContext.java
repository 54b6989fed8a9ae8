package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.diagnostic.Diagnostic;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Severity;
import dev.kiln.diagnostic.Words;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.FileNames;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a reader gets the files that an asset names, and reports faults.
 *
 * @param alpha what the images hold; null for straight alpha, which Laya expects
 * @param preview whether the asset is only to be looked at, so that this machine's fonts may stand in
 */
@Internal
public record LayaContext(
        Inputs inputs,
        Diagnostics diagnostics,
        Places places,
        @Nullable AlphaMode alpha,
        boolean preview) {
    public LayaContext(Inputs inputs, Diagnostics diagnostics, Places places, @Nullable AlphaMode alpha) {
        this(inputs, diagnostics, places, alpha, false);
    }

    public AlphaMode alphaOrStraight() {
        return alpha == null ? AlphaMode.STRAIGHT : alpha;
    }

    /** One diagnostic for all the features that were found, at the place of the first. */
    public void reportDropped(Map<String, Location> found, Severity severity, String lead, String remedy) {
        if (!found.isEmpty()) {
            Location where = found.values().iterator().next();
            diagnostics.add(new Diagnostic(
                    Rule.FEATURE_DROPPED, severity, where, lead + Words.listAsWritten(found.keySet()), remedy));
        }
    }

    /** The folder of the asset that is being read. */
    public Path folder() {
        return FileNames.folder(places.file());
    }
}
