package dev.kiln.cli.command;

import dev.kiln.image.Ktx2Codec;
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
            description = "png, png8, webp, ktx2 or auto, which takes the smallest PNG or WebP for each page."
                    + " Default: exact PNG; convert copies the source's pages.")
    private @Nullable TextureFormat format;

    @Option(
            names = "--texture-psnr",
            paramLabel = "DB",
            description = "Write the smallest pages that keep this quality, such as 35. Without it webp is lossless.")
    private @Nullable Double psnr;

    @Option(
            names = "--texture-codec",
            paramLabel = "NAME",
            description = "For ktx2: etc1s or uastc. Default: uastc, or etc1s where that keeps --texture-psnr.")
    private @Nullable Ktx2Codec codec;

    @Option(names = "--texture-mipmaps", description = "For ktx2: store mipmaps, as a mipmap filter also does.")
    private boolean mipmaps;

    /** Null without {@code --texture}. Throws a {@link UsageException} for a wrong option. */
    @Nullable
    TextureSettings chosen() {
        UsageException.require(
                psnr == null || psnr > 0 && psnr <= TextureSettings.MOST_PSNR,
                "--texture-psnr must be above 0 and at most " + TextureSettings.MOST_PSNR);
        UsageException.require(
                psnr == null || format != null, "--texture-psnr needs --texture, such as --texture auto");
        UsageException.require(
                format == TextureFormat.KTX2 || codec == null && !mipmaps,
                "--texture-codec and --texture-mipmaps work only with --texture ktx2");
        return format == null
                ? null
                : TextureSettings.of(format).withPsnr(psnr).withCodec(codec).withMipmaps(mipmaps);
    }

    TextureSettings toSettings() {
        return Objects.requireNonNullElse(chosen(), TextureSettings.DEFAULT);
    }
}
