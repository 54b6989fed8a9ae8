package dev.kiln.check;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.image.AlphaEvidence;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import java.util.List;

/** Checks one page's pixels for seams between regions, halos and a wrong alpha mode. */
final class PageRules {
    private static final int MOST_OVERLAPS_REPORTED = 10;

    /** Of 255. A pixel fainter than this, or a difference smaller, leaves no seam that anyone would see. */
    private static final int VISIBLE = 64;

    /** A few unlike pixels along an edge are no halo. */
    private static final int FEWEST_HALO_PIXELS = 16;

    private final Page page;
    private final Places places;
    private final AtlasUse use;
    private final Findings findings;
    private final List<AdjacentRegions> neighbours;

    PageRules(Page page, List<Region> regions, Places places, AtlasUse use, Findings findings) {
        this.page = page;
        this.places = places;
        this.use = use;
        this.findings = findings;
        this.neighbours = AdjacentRegions.on(page, regions).stream()
                .filter(pair -> !use.mayBeMesh(pair.first()) && !use.mayBeMesh(pair.second()))
                .toList();
    }

    void checkOverlaps() {
        List<AdjacentRegions> overlaps =
                neighbours.stream().filter(AdjacentRegions::overlap).toList();
        for (int i = 0; i < Math.min(overlaps.size(), MOST_OVERLAPS_REPORTED); i++) {
            AdjacentRegions pair = overlaps.get(i);
            int unreported = i == MOST_OVERLAPS_REPORTED - 1 ? overlaps.size() - MOST_OVERLAPS_REPORTED : 0;
            findings.add(
                    Rule.REGION_OVERLAP,
                    places.of(pair.second()),
                    "the regions " + pair.names() + " share " + pair.width() + " x " + pair.height() + " pixels"
                            + (unreported > 0 ? ", and " + unreported + " more pairs overlap" : ""),
                    use.hasUsers
                            ? "Pack the atlas again."
                            : "Pack the atlas again; or if they are meshes, check it with its skeleton.");
        }
    }

    /** {@code modeIsStated} is false for a format that cannot say which alpha mode its pages have. */
    void checkAlpha(Pixels pixels, boolean modeIsStated) {
        AlphaEvidence evidence = AlphaEvidence.of(pixels);
        AlphaMode wanted = findings.expected.alpha;
        long tooBright = evidence.overAlpha() + evidence.coloredClear();
        boolean modeMatters = evidence.translucent() + evidence.coloredClear() > 0;
        if (page.alpha() == AlphaMode.PREMULTIPLIED && tooBright > evidence.translucent() / 50) {
            report(
                    Rule.ALPHA_MODE_MISMATCH,
                    "is declared premultiplied, but " + tooBright + " of its pixels have more colour than alpha",
                    "Declare it straight, or pack it with --premultiply.");
        } else if (wanted != null
                && wanted != page.alpha()
                && modeMatters
                && (modeIsStated || evidence.provesStraight() || wanted == AlphaMode.STRAIGHT)) {
            report(
                    Rule.ALPHA_MODE_MISMATCH,
                    "has " + Words.id(page.alpha()) + " alpha, but the project's is " + Words.id(wanted),
                    "Pack it " + (wanted == AlphaMode.STRAIGHT ? "without" : "with") + " --premultiply.");
        } else if (page.alpha() == AlphaMode.STRAIGHT && evidence.suggestsPremultiplied()) {
            report(
                    Rule.ALPHA_LOOKS_PREMULTIPLIED,
                    "is declared straight, but none of its " + evidence.translucent()
                            + " soft pixels has more colour than alpha",
                    "If it is premultiplied, declare that, or its edges will darken.");
        }
    }

    /** Filtering mixes a clear pixel's colour into its visible neighbour, unless the page is premultiplied. */
    boolean lacksBleed(Pixels pixels) {
        if (page.alpha() != AlphaMode.STRAIGHT || !isFiltered()) {
            return false;
        }
        byte[] rgba = pixels.rgba();
        int row = 4 * pixels.width();
        long edges = 0;
        long sharp = 0;
        for (int at = 0; at < rgba.length; at += 4) {
            if (rgba[at + 3] != 0 || isAmidClear(rgba, at, row)) {
                continue;
            }
            int difference = -1;
            difference = Math.max(difference, at % row > 0 ? contrast(rgba, at, at - 4) : -1);
            difference = Math.max(difference, (at + 4) % row > 0 ? contrast(rgba, at, at + 4) : -1);
            difference = Math.max(difference, at >= row ? contrast(rgba, at, at - row) : -1);
            difference = Math.max(difference, at + row < rgba.length ? contrast(rgba, at, at + row) : -1);
            edges += difference >= 0 ? 1 : 0;
            // Bleeding leaves an average of several neighbours, which may differ from each but is seldom pure.
            sharp += difference > VISIBLE && isBlackOrWhite(rgba, at) ? 1 : 0;
        }
        return sharp >= FEWEST_HALO_PIXELS && sharp > edges / 4;
    }

    /** A quick way past most clear pixels. */
    private static boolean isAmidClear(byte[] rgba, int at, int row) {
        return at >= row
                && at + row < rgba.length
                && (rgba[at - 1] | rgba[at + 7] | rgba[at - row + 3] | rgba[at + row + 3]) == 0;
    }

    /** The greatest difference in a colour channel; -1 if the other pixel is not visible. */
    private static int contrast(byte[] rgba, int clear, int other) {
        if ((rgba[other + 3] & 0xff) < VISIBLE) {
            return -1;
        }
        int most = 0;
        for (int channel = 0; channel < 3; channel++) {
            most = Math.max(most, Math.abs((rgba[clear + channel] & 0xff) - (rgba[other + channel] & 0xff)));
        }
        return most;
    }

    private static boolean isBlackOrWhite(byte[] rgba, int at) {
        return (rgba[at] | rgba[at + 1] | rgba[at + 2]) == 0 || (rgba[at] & rgba[at + 1] & rgba[at + 2]) == -1;
    }

    /** A bilinear sample at a region's edge takes half of the pixel beyond it. */
    void checkPadding(Pixels pixels) {
        if (!isFiltered() || pixels.width() != page.width() || pixels.height() != page.height()) {
            return;
        }
        List<AdjacentRegions> seams = neighbours.stream()
                .filter(pair -> !pair.overlap() && showsSeam(pixels, pair))
                .toList();
        if (!seams.isEmpty()) {
            findings.add(
                    Rule.PADDING_TOO_SMALL,
                    places.of(seams.get(0).second()),
                    "visible pixels of " + seams.get(0).names() + " touch"
                            + (seams.size() > 1
                                    ? ", as do those of " + Decimals.count(seams.size() - 1L, "more pair")
                                    : ""),
                    "Pack with --padding 2, or filtering mixes them.");
        }
    }

    private static boolean showsSeam(Pixels pixels, AdjacentRegions pair) {
        int across = pair.width() == 0 ? 1 : 0;
        int down = 1 - across;
        for (int along = 0; along < pair.width() + pair.height(); along++) {
            int x = pair.left() + along * down;
            int y = pair.top() + along * across;
            int one = pixels.get(x, y);
            int other = pixels.get(x - across, y - down);
            if (Math.min(one & 0xff, other & 0xff) >= VISIBLE && one != other) {
                return true;
            }
        }
        return false;
    }

    private boolean isFiltered() {
        return page.sampling().minify() != Page.Filter.NEAREST
                || page.sampling().magnify() != Page.Filter.NEAREST;
    }

    private void report(Rule rule, String predicate, String remedy) {
        findings.add(rule, places.of(page), "the page " + Words.quoted(page.file()) + " " + predicate, remedy);
    }
}
