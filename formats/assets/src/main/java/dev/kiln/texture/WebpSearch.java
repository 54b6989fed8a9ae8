package dev.kiln.texture;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Pixels;
import dev.kiln.image.Webp;
import java.util.Optional;

/** The WebP encodings of a page that need no palette and lose as much as a PSNR allows. */
final class WebpSearch {
    private static final int COLOR_AND_ALPHA = 0;
    private static final int ALPHA_ONLY = 3;
    private static final int COARSEST_STEP = 32;

    /** In levels. Coarser steps would band. */
    private static final int GRADIENT_STEP = 2;

    /** In dB above the floor: rounding alpha may use about a fifth of the error that is allowed. */
    private static final double ALPHA_MARGIN = 7;

    private static final int FIRST_QUALITY = 80;
    private static final int BEST_QUALITY = 100;

    private final Pixels page;
    private final PageError error;
    private final Gradients gradients;
    private final Effort effort;

    WebpSearch(Pixels page, PageError error, Gradients gradients, Effort effort) {
        this.page = page;
        this.error = error;
        this.gradients = gradients;
        this.effort = effort;
    }

    /** Lossless coding of rounded values, for floors above what a palette or halved chroma can reach. */
    Optional<PageTrial> nearLossless(double floor) {
        int step = coarsestStep(COLOR_AND_ALPHA, floor);
        if (step == 1) {
            return Optional.empty();
        }
        Pixels rounded = rounded(COLOR_AND_ALPHA, step);
        return Optional.of(new PageTrial(
                Webp.losslessPage(rounded, false, effort), "near-lossless WebP, step " + step, error.psnr(rounded)));
    }

    /** The lowest quality that meets the floor. It gives up once that must take more than {@code mostBytes}. */
    Optional<PageTrial> lossy(double floor, int mostBytes) {
        if (page.alpha() == AlphaMode.PREMULTIPLIED && hasClearPixels()) {
            // Lossy coding would put colour into them, which glows.
            return Optional.empty();
        }
        byte[] alpha = Webp.alphaChunk(rounded(ALPHA_ONLY, coarsestStep(ALPHA_ONLY, floor + ALPHA_MARGIN)), effort);
        Pixels colors = withVisibleRim();
        PageTrial found = null;
        int failing = -1;
        int passing = BEST_QUALITY + 1;
        for (int quality = FIRST_QUALITY; passing - failing > 1; quality = (failing + passing) / 2) {
            byte[] file = Webp.lossyPage(colors, alpha, quality, effort);
            double psnr = error.psnr(PageError.decode(file, page.alpha()));
            if (psnr >= floor) {
                passing = quality;
                found = new PageTrial(file, "lossy WebP, quality " + quality, psnr);
            } else if (file.length >= mostBytes) {
                break;
            } else {
                failing = quality;
            }
        }
        return Optional.ofNullable(found);
    }

    private boolean hasClearPixels() {
        byte[] rgba = page.rgba();
        for (int at = 3; at < rgba.length; at += 4) {
            if (rgba[at] == 0) {
                return true;
            }
        }
        return false;
    }

    /** libwebp spends no bytes on the colour of clear pixels. Those beside a sprite need theirs, for filtering. */
    private Pixels withVisibleRim() {
        byte[] from = page.rgba();
        byte[] to = from.clone();
        int row = 4 * page.width();
        for (int at = 3; at < from.length; at += 4) {
            to[at] |= (byte) ((at >= row ? from[at - row] : 0) | (at + row < from.length ? from[at + row] : 0));
            to[at] |= (byte) ((at >= 4 ? from[at - 4] : 0) | (at + 4 < from.length ? from[at + 4] : 0));
        }
        return new Pixels(page.width(), page.height(), page.alpha(), to);
    }

    private int coarsestStep(int firstChannel, double floor) {
        int step = 1;
        while (step < COARSEST_STEP && error.psnr(rounded(firstChannel, 2 * step)) >= floor) {
            step *= 2;
        }
        return step;
    }

    /** Rounds the channels from the given one on to multiples of a power of two. 0 and 255 stay as they are. */
    private Pixels rounded(int firstChannel, int step) {
        byte[] rgba = page.rgba().clone();
        for (int y = 0, pixel = 0; y < page.height(); y++) {
            for (int x = 0; x < page.width(); x++, pixel += 4) {
                int own = gradients.contains(x, y) ? Math.min(step, GRADIENT_STEP) : step;
                for (int at = pixel + firstChannel; at < pixel + 4; at++) {
                    rgba[at] = (byte) Math.min(255, (rgba[at] & 0xff) + own / 2 & -own);
                }
            }
        }
        return new Pixels(page.width(), page.height(), page.alpha(), rgba);
    }
}
