package dev.kiln.image;

import dev.kiln.Internal;
import dev.kiln.io.Source;

/** Whether an image file's encoding can have changed its pixels. */
@Internal
public enum Compression {
    LOSSLESS,
    /** Exact only if the picture had no more colours than the palette has. */
    PALETTE,
    LOSSY;

    private static final int PNG_COLOR_TYPE_OFFSET = 25;

    public static Compression of(Source file) {
        if (file.hasSignature(1, "PNG")) {
            return file.hasSignature(PNG_COLOR_TYPE_OFFSET, "\3") ? PALETTE : LOSSLESS;
        }
        if (file.hasSignature(8, "WEBP")) {
            boolean reduced =
                    PageMark.inWebp(file).filter(mark -> !mark.exact()).isPresent();
            return reduced || new WebpDecoder(file).isLossy() ? LOSSY : LOSSLESS;
        }
        if (file.hasSignature(0, "\377\330\377") || file.hasSignature(1, "KTX")) {
            return LOSSY;
        }
        return file.hasSignature(0, "GIF") ? PALETTE : LOSSLESS;
    }
}
