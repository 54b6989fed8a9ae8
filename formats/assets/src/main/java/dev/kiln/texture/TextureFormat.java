package dev.kiln.texture;

import dev.kiln.diagnostic.Words;

/** The values of {@code --texture}. */
public enum TextureFormat {
    /** Exact, with 32 bits a pixel. */
    PNG,
    /** PNG with a palette of at most 256 colours. */
    PNG8,
    /** Exact, unless a PSNR is given. */
    WEBP,
    /** For the GPU, where it takes a quarter of the memory or less. Never exact. */
    KTX2,
    /** For each page, the smallest PNG or WebP that keeps the PSNR and that the engine loads. */
    AUTO;

    @Override
    public String toString() {
        return Words.id(this);
    }
}
