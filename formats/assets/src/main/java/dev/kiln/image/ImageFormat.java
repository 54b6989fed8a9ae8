package dev.kiln.image;

import dev.kiln.io.FileNames;
import dev.kiln.io.Source;
import org.jspecify.annotations.Nullable;

/** The image file formats that Kiln reads. Those that ImageIO decodes have its names for them. */
enum ImageFormat {
    PNG,
    JPEG,
    WEBP,
    KTX2,
    PSD,
    TIFF,
    BMP,
    GIF,
    TGA;

    private static final int TGA_HEADER_BYTES = 18;

    /** Judged from the first {@link Images#HEAD_BYTES} bytes; null for anything else. */
    static @Nullable ImageFormat of(Source head) {
        for (ImageFormat format : values()) {
            if (format.matches(head)) {
                return format;
            }
        }
        return null;
    }

    private boolean matches(Source head) {
        return switch (this) {
            case PNG -> head.hasSignature(0, Png.SIGNATURE);
            case JPEG -> head.hasSignature(0, "\377\330\377");
            case WEBP -> head.hasSignature(0, "RIFF") && head.hasSignature(8, "WEBP");
            case KTX2 -> head.hasSignature(0, Ktx2Decoder.SIGNATURE);
            case PSD -> head.hasSignature(0, "8BPS");
            case TIFF -> head.hasSignature(0, "II*\0") || head.hasSignature(0, "MM\0*");
            case BMP -> head.hasSignature(0, "BM") && head.hasSignature(15, "\0\0\0");
            case GIF -> head.hasSignature(0, "GIF87a") || head.hasSignature(0, "GIF89a");
            case TGA -> isTga(head);
        };
    }

    /** TGA has no signature, so its extension must back up a plausible colour map flag and image type. */
    private static boolean isTga(Source head) {
        byte[] bytes = head.bytes();
        return bytes.length >= TGA_HEADER_BYTES
                && FileNames.extension(head.file()).equals("tga")
                && (bytes[1] & ~1) == 0
                && (bytes[2] & ~0b1011) == 0
                && (bytes[2] & 0b11) != 0;
    }
}
