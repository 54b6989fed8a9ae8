package dev.kiln.texture;

import dev.kiln.Internal;
import org.jspecify.annotations.Nullable;

/**
 * How pages are encoded. Start from {@link #of}.
 *
 * @param psnr the least quality of each page, in dB of premultiplied RGBA over its visible pixels; null for the
 *     format's default
 */
public record TextureSettings(
        TextureFormat format, @Nullable Double psnr) {
    /** Exact PNG. */
    public static final TextureSettings DEFAULT = of(TextureFormat.PNG);

    /** In dB. */
    @Internal
    public static final int MOST_PSNR = 100;

    public TextureSettings {
        if (psnr != null && !(psnr > 0 && psnr <= MOST_PSNR)) {
            throw new IllegalArgumentException("The PSNR is out of range");
        }
    }

    public static TextureSettings of(TextureFormat format) {
        return new TextureSettings(format, null);
    }

    public TextureSettings withPsnr(@Nullable Double decibels) {
        return new TextureSettings(format, decibels);
    }
}
