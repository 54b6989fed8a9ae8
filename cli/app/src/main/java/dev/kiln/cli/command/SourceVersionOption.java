package dev.kiln.cli.command;

import dev.kiln.asset.OpenOptions;
import dev.kiln.pipeline.job.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The option of every command that opens skeletons, {@code pack} and {@code unpack} among them. */
final class SourceVersionOption {
    @Option(
            names = "--source-version",
            paramLabel = "X.Y",
            description = "Read Spine skeletons as this version. Default: the one that each states or suggests.")
    private @Nullable String version;

    OpenOptions toOpenOptions() {
        try {
            return OpenOptions.DEFAULT.withSourceVersion(version);
        } catch (IllegalArgumentException e) {
            throw new UsageException("--source-version " + e.getMessage());
        }
    }
}
