package dev.kiln.flax.bake;

import dev.kiln.Internal;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.flax.content.SkinnedModel;
import dev.kiln.rig.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How to bake a rig into a Flax character.
 *
 * @param name what the files' names start with
 * @param idScope what the assets' ids are derived from; two characters in one project need different ones
 * @param tolerance how far a vertex may stray from the source's at any time, in units
 * @param fps the frames a second to bake; 0 for a frame-based source's own, or else 30. Events may halve or
 *     double it
 * @param skins applied together over the default skin
 * @param modelVersion 4 for every Flax release or 30 for 1.10 and later; 0 for 4 unless that would lose accuracy
 * @param eventReceiver the script class that receives events; null to leave them out
 */
@Internal
public record FlaxSettings(
        String name,
        String idScope,
        double tolerance,
        double fps,
        List<Skin> skins,
        int modelVersion,
        @Nullable EventReceiver eventReceiver,
        FlaxColorSpace colorSpace) {
    public static final double DEFAULT_TOLERANCE = 0.5;

    public FlaxSettings {
        if (modelVersion != 0
                && modelVersion != SkinnedModel.PORTABLE_VERSION
                && modelVersion != SkinnedModel.LAYOUT_VERSION) {
            throw new IllegalArgumentException("Kiln does not write model version " + modelVersion);
        }
        skins = List.copyOf(skins);
    }

    /** The default skin, and every other default. */
    public FlaxSettings(String name) {
        this(name, name, DEFAULT_TOLERANCE, 0, List.of(), 0, null, FlaxColorSpace.GAMMA);
    }
}
