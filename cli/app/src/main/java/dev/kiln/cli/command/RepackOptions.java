package dev.kiln.cli.command;

import dev.kiln.packer.PackSettings;
import dev.kiln.pipeline.job.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code convert} that put an asset's images on new pages. */
final class RepackOptions {
    @Option(
            names = "--repack",
            description = "Pack the images that each asset shows onto new pages, with the options of pack.")
    private boolean repack;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            description = "With --repack, resize the images, but not the skeleton.")
    private float scale = 1;

    @Option(names = "--polygons", description = "With --repack, nest images by the outlines of their meshes.")
    private boolean polygons;

    @Mixin
    private LayoutOptions layout = new LayoutOptions();

    /** Null without {@code --repack}. Throws a {@link UsageException} for a wrong option. */
    @Nullable
    PackSettings toSettings() {
        if (!repack) {
            UsageException.require(
                    scale == 1 && !polygons && !layout.areGiven(),
                    "--scale, --polygons, --max-size and the other options of pack work only with --repack");
            return null;
        }
        LayoutOptions.requireScale(scale);
        return layout.toSettings().withScale(scale).with(PackSettings.Feature.POLYGONS, polygons);
    }
}
