package dev.kiln.image;

import dev.kiln.diagnostic.Words;
import dev.kiln.io.Source;
import java.util.Optional;

/**
 * What Kiln notes in the image file of a page that it encodes, since image formats do not say it.
 *
 * @param exact false if pixels were changed before a lossless format stored them
 */
record PageMark(AlphaMode alpha, boolean exact) {
    static final String WRITER = "Kiln atlas";

    /** In a PNG the writer's chunk follows the header; this is where its type stands. */
    private static final int PNG_OFFSET = 37;

    static boolean isOn(Source file) {
        if (ImageFormat.of(file) == ImageFormat.KTX2) {
            return new Ktx2Decoder(file).writer().startsWith(WRITER);
        }
        return Images.isPng(file)
                ? file.hasSignature(PNG_OFFSET, "tEXtSoftware\0" + WRITER)
                : inWebp(file).isPresent();
    }

    static Optional<PageMark> inWebp(Source file) {
        for (AlphaMode alpha : AlphaMode.values()) {
            for (PageMark mark : new PageMark[] {new PageMark(alpha, true), new PageMark(alpha, false)}) {
                int start = file.bytes().length - mark.text().length();
                if (ImageFormat.of(file) == ImageFormat.WEBP && start > 0 && file.hasSignature(start, mark.text())) {
                    return Optional.of(mark);
                }
            }
        }
        return Optional.empty();
    }

    /** The content of a WebP's last chunk, of even length. */
    String text() {
        String text = WRITER + ", " + Words.id(alpha) + (exact ? "" : ", lossy");
        return text.length() % 2 == 0 ? text : text + " ";
    }
}
