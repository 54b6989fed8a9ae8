package dev.kiln.cli.command;

import dev.kiln.asset.Asset;
import dev.kiln.pipeline.job.UsageException;
import dev.kiln.pipeline.play.NameLookup;
import dev.kiln.pipeline.play.Playlist;
import dev.kiln.pose.CompiledRig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that mix animations. */
final class PlayOptions {
    @Option(
            names = "--play",
            paramLabel = "A,B...",
            description = "Play these animations once each, in turn. Times count from the start of the first.")
    private List<String> sequence = new ArrayList<>();

    @Option(
            names = "--mix",
            paramLabel = "SECONDS",
            description = "The crossfade between those of --play. It ends when the earlier one does. Default: 0.")
    private double mixSeconds;

    @Option(names = "--layer", paramLabel = "A", description = "Loop an animation on a higher track. Repeatable.")
    private List<String> layers = new ArrayList<>();

    @Option(names = "--layer-alpha", paramLabel = "0..1", description = "How much the layers cover. Default: 1.")
    private double layerAlpha = 1;

    /** Whether anything is to be mixed. */
    boolean isGiven() {
        return !sequence.isEmpty() || !layers.isEmpty();
    }

    /** {@code --animation} may stand under the layers in place of {@code --play}. */
    Playlist playlist(Asset asset, CompiledRig compiled, List<Skin> skins, @Nullable String animation) {
        if (animation != null && !sequence.isEmpty()) {
            throw new UsageException("give --animation or --play, not both");
        }
        if (mixSeconds < 0 || layerAlpha < 0 || layerAlpha > 1) {
            throw new UsageException("--mix must be 0 or more, and --layer-alpha from 0 to 1");
        }
        return new Playlist(
                compiled,
                skins,
                animation == null
                        ? NameLookup.animations(asset, sequence)
                        : List.of(NameLookup.animation(asset, animation)),
                mixSeconds,
                NameLookup.animations(asset, layers).stream()
                        .map(layer -> new Playlist.Layer(layer, layerAlpha))
                        .toList());
    }
}
