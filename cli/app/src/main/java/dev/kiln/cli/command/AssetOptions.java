package dev.kiln.cli.command;

import dev.kiln.asset.OpenOptions;
import dev.kiln.image.AlphaMode;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of every command that opens assets. */
final class AssetOptions {
    @Option(names = "--atlas", paramLabel = "FILE", description = "The atlas. Default: found beside the skeleton.")
    private @Nullable Path atlas;

    @Option(
            names = "--alpha",
            paramLabel = "MODE",
            description = "What the pages hold: straight or premultiplied. Default: from the atlas.")
    private @Nullable AlphaMode alpha;

    @Mixin
    private SourceVersionOption sourceVersion;

    @Option(names = "--root", paramLabel = "DIR", description = "Laya's web root. Default: found by walking up.")
    private @Nullable Path root;

    @Option(names = "--target", paramLabel = "IMAGE", description = "The image that a Laya effect plays on.")
    private @Nullable Path target;

    @Option(
            names = "--interval",
            paramLabel = "MS",
            description = "Time between the frames of an atlas or of images. Default: 50.")
    private @Nullable Double interval;

    @Option(names = "--distance", paramLabel = "UNITS", description = "How far an Spx move animation goes.")
    private @Nullable Double distance;

    @Option(names = "--angle", paramLabel = "DEGREES", description = "How far an Spx turn animation turns.")
    private @Nullable Double angle;

    OpenOptions toOpenOptions(OpenOptions.TextureNeed need) {
        return toOpenOptions().withTextures(need);
    }

    OpenOptions toOpenOptions() {
        UsageException.require(interval == null || interval > 0, "--interval must be above 0");
        return sourceVersion
                .toOpenOptions()
                .withAtlas(atlas)
                .withAlpha(alpha)
                .withRoot(root)
                .withTarget(target)
                .withInterval(interval)
                .withDistance(distance)
                .withAngle(angle);
    }
}
