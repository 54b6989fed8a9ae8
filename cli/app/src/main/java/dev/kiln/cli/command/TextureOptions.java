package dev.kiln.cli.command;

import dev.kiln.pipeline.job.UsageException;
import dev.kiln.texture.TextureFormat;
import dev.kiln.texture.TextureSettings;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that writes atlas pages. */
final class TextureOptions {
    @Option(
            names = "--texture",
            paramLabel = "FORMAT",
            description = "png, png8, webp or auto, which takes the smallest PNG or WebP for each page."
                    + " Default: exact PNG; convert copies the source's pages.")
    private @Nullable TextureFormat format;

    @Option(
            names = "--texture-psnr",
            paramLabel = "DB",
            description = "Write the smallest pages that keep this quality, such as 35. Without it webp is lossless.")
    private @Nullable Double psnr;

    /** Null without {@code --texture}. Throws a {@link UsageException} for a wrong option. */
    @Nullable
    TextureSettings chosen() {
        UsageException.require(
                psnr == null || psnr > 0 && psnr <= TextureSettings.MOST_PSNR,
                "--texture-psnr must be above 0 and at most " + TextureSettings.MOST_PSNR);
        UsageException.require(
                psnr == null || format != null, "--texture-psnr needs --texture, such as --texture auto");
        return format == null ? null : TextureSettings.of(format).withPsnr(psnr);
    }

    TextureSettings toSettings() {
        return Objects.requireNonNullElse(chosen(), TextureSettings.DEFAULT);
    }
}
