package dev.kiln.cli.command;

import dev.kiln.pipeline.play.PlayRequest;
import java.util.ArrayList;
import java.util.List;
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

    PlayRequest request() {
        return new PlayRequest(sequence, mixSeconds, layers, layerAlpha);
    }
}
