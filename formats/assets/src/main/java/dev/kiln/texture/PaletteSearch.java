package dev.kiln.texture;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.IndexedPixels;
import dev.kiln.image.Pixels;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reduces a page to a palette: of all 256 colours, or of as few as keep a PSNR. */
final class PaletteSearch {
    private static final int MOST_COLORS = 256;

    /** Clear, one opaque colour and one translucent. */
    private static final int FEWEST_COLORS = 3;

    /** How many times a gradient's pixel counts, so that gradients get closer entries than the PSNR asks for. */
    private static final int GRADIENT_WEIGHT = 2;

    /** It counts once more for each such amount of squared error, up to {@link #MOST_WEIGHT}. */
    private static final int ERROR_PER_WEIGHT = 4;

    private static final int MOST_WEIGHT = 24;

    /** One entry in this many may go to the colours of clear pixels. */
    private static final int CLEAR_SHARE = 32;

    /** With no floor: the error that a pixel may gain to lengthen a match, as a share of the page's mean error. */
    private static final double DEFAULT_SLACK = 0.15;

    /** In levels, and well within what {@code verify} allows a lossy page. */
    private static final int MOST_BLOCK_ERROR = 44;

    private static final int GUESSES = 4;

    /** In dB above the floor. Coming closer would save less than a hundredth of the bytes. */
    private static final double CLOSE_ENOUGH = 0.08;

    /** A picture, with its PSNR in dB. */
    record Result(IndexedPixels picture, double psnr) {}

    private final Pixels page;
    private final PageError error;
    private final int[] stored;
    /** Premultiplied. */
    private final int[] colors;

    private final Gradients gradients;
    private final Quantizer quantizer;
    private final ClearColors clear;
    private final int distinctColors;
    private final Result best;

    PaletteSearch(Pixels page, PageError error, Gradients gradients) {
        this.page = page;
        this.error = error;
        this.gradients = gradients;
        stored = PageError.storedColors(page);
        colors = page.premultipliedAbgr();
        ColorHistogram plain = histogram(null);
        distinctColors = plain.size();
        quantizer = new Quantizer(
                histogram(new PaletteMapper(withClear(new Quantizer(plain).palette(MOST_COLORS - 1, 1)))));
        // The clear pixels of a premultiplied page have no colour.
        clear = new ClearColors(page.alpha() == AlphaMode.STRAIGHT ? stored : new int[0], page.width());
        best = IndexedPixels.exactly(page)
                .map(exact -> new Result(exact, Double.POSITIVE_INFINITY))
                .orElseGet(() -> reduce(MOST_COLORS, 0));
    }

    /** With a first palette, a gradient's pixel counts for more the worse that serves it, as at a glow's small core. */
    private ColorHistogram histogram(@Nullable PaletteMapper first) {
        ColorHistogram histogram = new ColorHistogram();
        for (int at = 0; at < colors.length; at++) {
            int color = colors[at];
            if (color != 0) {
                int weight = first != null && gradients.contains(at % page.width(), at / page.width())
                        ? Math.min(MOST_WEIGHT, GRADIENT_WEIGHT + first.errorOf(color) / ERROR_PER_WEIGHT)
                        : 1;
                histogram.add(color, weight);
            }
        }
        return histogram;
    }

    private static int[] withClear(int[] visible) {
        return IntStream.concat(IntStream.of(0), Arrays.stream(visible)).toArray();
    }

    /** The nearest that a palette comes. */
    Result best() {
        return best;
    }

    /** Every colour, for a little less than the best quality and clearly fewer bytes. */
    Result balanced() {
        return Double.isInfinite(best.psnr)
                ? best
                : reduce(MOST_COLORS, (int) (DEFAULT_SLACK * PageError.squaredErrorAt(best.psnr)));
    }

    /** The floor must be one that {@link #best} meets. Dithering can make fewer colours the larger file. */
    Result smallest(double floor) {
        Result fewest = fewestColors(floor);
        return fewest.picture.estimatedBytes() < best.picture.estimatedBytes() ? fewest : best;
    }

    private Result fewestColors(double floor) {
        int slack = (int) PageError.squaredErrorAt(floor);
        Result found = best;
        int failing = FEWEST_COLORS - 1;
        int passing = MOST_COLORS;
        int count = MOST_COLORS;
        double reached = best.psnr;
        for (int trial = 0; passing - failing > 1 + passing / 64 && found.psnr > floor + CLOSE_ENOUGH; trial++) {
            // Halving a palette costs about 3 dB. Where that guess is slow to close in, bisection takes over.
            double next = trial < GUESSES && Double.isFinite(reached)
                    ? Math.ceil(count * StrictMath.pow(2, (floor - reached) / 3))
                    : Math.sqrt((double) failing * passing);
            count = (int) Math.max(failing + 1, Math.min(passing - 1, next));
            Result tried = reduce(count, slack);
            boolean blotched = tried.psnr >= floor && isBlotched(tried);
            reached = blotched ? Double.POSITIVE_INFINITY : tried.psnr;
            if (tried.psnr >= floor && !blotched) {
                passing = count;
                found = tried;
            } else {
                failing = count;
            }
        }
        return passing < MOST_COLORS ? found : mostSlack(floor, slack);
    }

    /** A small palette can drop the colour of a small detail, such as a lamp, at no cost in PSNR. */
    private boolean isBlotched(Result tried) {
        return error.worstBlock(tried.picture.expanded()) > MOST_BLOCK_ERROR;
    }

    private Result mostSlack(double floor, int most) {
        for (int slack = most; slack > most / 10; slack /= 2) {
            Result tried = reduce(MOST_COLORS, slack);
            if (tried.psnr >= floor && !isBlotched(tried)) {
                return tried;
            }
        }
        return best;
    }

    private Result reduce(int count, int slack) {
        int spare = count - 1 - distinctColors;
        // Where every visible colour fits, none is given up for a clear one.
        int[] rim = clear.others(spare >= 0 ? spare : count / CLEAR_SHARE);
        int[] premultiplied = withClear(quantizer.palette(count - 1 - rim.length, Quantizer.ROUNDS));
        byte[] indices = new PaletteMapper(premultiplied).map(colors, page.width(), gradients, slack);
        clear.assign(indices, rim, premultiplied.length);

        int[] palette = Arrays.copyOf(premultiplied, premultiplied.length + rim.length);
        if (page.alpha() == AlphaMode.STRAIGHT) {
            straighten(palette, indices);
        }
        palette[0] = clear.common();
        System.arraycopy(rim, 0, palette, premultiplied.length, rim.length);
        IndexedPixels picture = new IndexedPixels(page.width(), page.height(), page.alpha(), palette, indices);
        return new Result(picture, error.psnr(picture.expanded()));
    }

    /** Many straight values premultiply to one byte. Each channel takes the one that is nearest to its pixels' own. */
    private void straighten(int[] palette, byte[] indices) {
        long[] weights = new long[palette.length];
        long[] sums = new long[4 * palette.length];
        for (int at = 0; at < indices.length; at++) {
            int entry = indices[at] & 0xff;
            int alpha = stored[at] >>> 24;
            weights[entry] += alpha;
            for (int channel = 0; alpha > 0 && channel < 3; channel++) {
                sums[4 * entry + channel] += (long) alpha * Colors.channel(stored[at], channel);
            }
        }
        for (int entry = 0; entry < palette.length; entry++) {
            int alpha = palette[entry] >>> 24;
            int mean = ColorHistogram.mean(sums, entry, Math.max(1, weights[entry]));
            int straight = alpha << 24;
            for (int channel = 0; alpha > 0 && channel < 3; channel++) {
                int value = Colors.channel(palette[entry], channel);
                int least = Math.floorDiv(255 * value - 128, alpha) + 1;
                int most = (255 * value + 127) / alpha;
                straight |=
                        Math.min(255, Math.max(least, Math.min(most, Colors.channel(mean, channel)))) << 8 * channel;
            }
            palette[entry] = straight;
        }
    }
}
