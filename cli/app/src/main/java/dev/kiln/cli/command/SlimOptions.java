package dev.kiln.cli.command;

import dev.kiln.pipeline.convert.ConvertOptions;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options of {@code convert} that choose animations and skins. */
final class SlimOptions {
    @Option(
            names = "--keep-animation",
            paramLabel = "GLOB",
            description = "Keep only these animations. May be repeated.")
    private List<String> keptAnimations = new ArrayList<>();

    @Option(
            names = "--drop-animation",
            paramLabel = "GLOB",
            description = "Leave these animations out, with all that only they use.")
    private List<String> droppedAnimations = new ArrayList<>();

    @Option(names = "--keep-skin", paramLabel = "GLOB", description = "Keep only these skins and the default one.")
    private List<String> keptSkins = new ArrayList<>();

    @Option(
            names = "--drop-skin",
            paramLabel = "GLOB",
            description = "Leave these skins out, with all that only they use.")
    private List<String> droppedSkins = new ArrayList<>();

    ConvertOptions addTo(ConvertOptions options) {
        return options.withKeptAnimations(keptAnimations)
                .withDroppedAnimations(droppedAnimations)
                .withKeptSkins(keptSkins)
                .withDroppedSkins(droppedSkins);
    }
}
