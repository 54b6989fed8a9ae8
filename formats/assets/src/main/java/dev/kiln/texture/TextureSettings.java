package dev.kiln.texture;

import dev.kiln.Internal;
import dev.kiln.image.Ktx2Codec;
import org.jspecify.annotations.Nullable;

/**
 * How pages are encoded. Start from {@link #of}.
 *
 * @param psnr the least quality of each page, in dB of premultiplied RGBA over its visible pixels; null for the
 *     format's default
 * @param codec for KTX2; null for UASTC, or for ETC1S where that meets the PSNR
 * @param mipmaps for KTX2, which also gets them if its page's filter uses them
 */
public record TextureSettings(
        TextureFormat format,
        @Nullable Double psnr,
        @Nullable Ktx2Codec codec,
        boolean mipmaps) {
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
        return new TextureSettings(format, null, null, false);
    }

    public TextureSettings withPsnr(@Nullable Double decibels) {
        return new TextureSettings(format, decibels, codec, mipmaps);
    }

    public TextureSettings withCodec(@Nullable Ktx2Codec chosen) {
        return new TextureSettings(format, psnr, chosen, mipmaps);
    }

    public TextureSettings withMipmaps(boolean wanted) {
        return new TextureSettings(format, psnr, codec, wanted);
    }
}
