package dev.kiln.pipeline.play;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Animation;
import dev.kiln.rig.Skin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The animations that a user asked to have mixed, by name.
 *
 * @param sequence played once each, in turn
 * @param layers looped on higher tracks
 */
@Internal
public record PlayRequest(List<String> sequence, double mixSeconds, List<String> layers, double layerAlpha) {
    /** Whether anything is to be mixed. */
    public boolean isGiven() {
        return !sequence.isEmpty() || !layers.isEmpty();
    }

    /** {@code animation} may be played under the layers in place of the sequence. */
    public Playlist playlist(Asset asset, CompiledRig compiled, List<Skin> skins, @Nullable String animation) {
        UsageException.require(animation == null || sequence.isEmpty(), "give --animation or --play, not both");
        UsageException.require(
                mixSeconds >= 0 && layerAlpha >= 0 && layerAlpha <= 1,
                "--mix must be 0 or more, and --layer-alpha from 0 to 1");
        List<Animation> played = animation == null
                ? NameLookup.animations(asset, sequence)
                : List.of(NameLookup.animation(asset, animation));
        return new Playlist(compiled, skins, played, mixSeconds, NameLookup.animations(asset, layers), layerAlpha);
    }
}
