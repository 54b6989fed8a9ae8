package dev.kiln.asset;

import dev.kiln.diagnostic.AssetException;
import java.util.Optional;

/** Joins one family of formats to {@link Assets}. */
interface Opener {
    /** The kind of this family that the file or folder holds. It is asked of everything, so it must be cheap. */
    Optional<AssetKind> recognize(FileProbe probe);

    /**
     * Reads the asset. Faults go to the diagnostics of {@code assets}, or are thrown as an {@link AssetException}.
     *
     * @param kind as recognized, or as the extension implies when nothing was: then the content is probably damaged
     */
    Asset open(AssetKind kind, FileProbe probe, Assets assets);
}
