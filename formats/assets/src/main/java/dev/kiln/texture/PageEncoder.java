package dev.kiln.texture;

import dev.kiln.Internal;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Compression;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.IndexedPixels;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.image.Webp;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * Encodes pages as the settings ask.
 *
 * @param webpLoads false keeps {@link TextureFormat#AUTO} to PNG
 */
@Internal
public record PageEncoder(TextureSettings settings, Effort effort, boolean webpLoads) {
    /** In dB. Without a floor, {@code auto} keeps what a full palette reaches, but within these two. */
    private static final double LEAST_DEFAULT_PSNR = 35;

    private static final double MOST_DEFAULT_PSNR = 40;

    /** The heap that one page's encoding needs for each of its pixels. */
    public int workingBytesPerPixel() {
        // For exact PNG: the page, its filtered rows, the compressor's output and the distances for bleeding.
        return settings.format() == TextureFormat.PNG ? 14 : 44;
    }

    /** The alpha mode of the file that is made from such pixels. */
    AlphaMode storedAlpha(AlphaMode given) {
        return settings.format() == TextureFormat.KTX2 ? AlphaMode.STRAIGHT : given;
    }

    /** Whether a file is known to be as the settings ask. A KTX2 never is, as its codec and mipmaps may differ. */
    boolean allows(Source file) {
        String extension = Images.extensionOf(file.bytes());
        boolean png = extension.equals(".png");
        return switch (settings.format()) {
            case PNG -> png;
            case PNG8 -> png && Compression.of(file) == Compression.PALETTE;
            case WEBP -> extension.equals(".webp");
            case KTX2 -> false;
            case AUTO -> png || webpLoads && extension.equals(".webp");
        };
    }

    /**
     * Throws an {@link AssetException} if the format cannot hold the page or meet the floor.
     *
     * @param regions those on this page, of which the summary names the worst
     */
    public EncodedPage encode(Pixels pixels, Page page, List<Region> regions, Location where) {
        boolean fitsWebp = Math.max(pixels.width(), pixels.height()) <= Webp.LONGEST_SIDE;
        if (settings.format() == TextureFormat.WEBP && !fitsWebp) {
            throw new AssetException(
                    Rule.LIMIT_EXCEEDED,
                    where,
                    "the page is " + pixels.width() + " x " + pixels.height() + ", and a WebP's side is at most "
                            + Webp.LONGEST_SIDE,
                    "Pack with a smaller --max-size.");
        }
        PageTrial chosen =
                switch (settings.format()) {
                    case PNG -> exactPng(pixels);
                    case PNG8 -> palettePng(pixels, where);
                    case WEBP -> settings.psnr() == null ? exactWebp(pixels) : smallest(pixels, false, true);
                    case KTX2 -> ktx2(pixels, page);
                    case AUTO -> smallest(pixels, true, webpLoads && fitsWebp);
                };
        String quality = Double.isInfinite(chosen.psnr()) ? "exact" : measure(pixels, page, regions, chosen, where);
        return new EncodedPage(
                chosen.file(),
                Images.extensionOf(chosen.file()),
                chosen.encoding() + ", " + Decimals.bytes(chosen.file().length) + ", " + quality);
    }

    private PageTrial exactPng(Pixels pixels) {
        return PageTrial.exact(Png.page(pixels, effort), "PNG");
    }

    private PageTrial exactWebp(Pixels pixels) {
        return PageTrial.exact(Webp.losslessPage(pixels, true, effort), "lossless WebP");
    }

    private PageTrial palettePng(Pixels pixels, Location where) {
        PaletteSearch search = new PaletteSearch(pixels, new PageError(pixels), gradientsOf(pixels));
        Double floor = settings.psnr();
        if (floor != null && search.best().psnr() < floor) {
            throw belowFloor(search.best().psnr(), where);
        }
        return asPng(floor == null ? search.balanced() : search.smallest(floor));
    }

    private PageTrial ktx2(Pixels pixels, Page page) {
        Page.Filter filter = page.sampling().minify();
        boolean mipmaps = settings.mipmaps() || filter != Page.Filter.NEAREST && filter != Page.Filter.LINEAR;
        Ktx2Search search = new Ktx2Search(pixels, mipmaps, effort);
        Double floor = settings.psnr();
        return floor == null ? search.best(settings.codec()) : search.smallest(settings.codec(), floor);
    }

    private PageTrial smallest(Pixels pixels, boolean png, boolean webp) {
        PageError error = new PageError(pixels);
        Gradients gradients = gradientsOf(pixels);
        PaletteSearch palettes = new PaletteSearch(pixels, error, gradients);
        double reach = palettes.best().psnr();
        Double asked = settings.psnr();
        double floor = asked != null ? asked : Math.max(LEAST_DEFAULT_PSNR, Math.min(MOST_DEFAULT_PSNR, reach));
        List<PageTrial> trials = new ArrayList<>(List.of(webp ? exactWebp(pixels) : exactPng(pixels)));
        if (reach >= floor) {
            PaletteSearch.Result reduced = palettes.smallest(floor);
            if (png) {
                trials.add(asPng(reduced));
            }
            if (webp) {
                trials.add(asWebp(reduced));
            }
        }
        if (webp) {
            WebpSearch search = new WebpSearch(pixels, error, gradients, effort);
            search.lossy(floor, smallestOf(trials).file().length).ifPresent(trials::add);
            if (reach < floor) {
                search.nearLossless(floor).ifPresent(trials::add);
            }
        }
        return smallestOf(trials);
    }

    private static PageTrial smallestOf(List<PageTrial> trials) {
        return Collections.min(trials, Comparator.comparingInt(trial -> trial.file().length));
    }

    private static Gradients gradientsOf(Pixels pixels) {
        return new Gradients(pixels.premultipliedAbgr(), pixels.width());
    }

    private PageTrial asPng(PaletteSearch.Result reduced) {
        IndexedPixels picture = reduced.picture();
        return new PageTrial(Png.page(picture, effort), "palette PNG, " + colorsOf(picture), reduced.psnr());
    }

    private PageTrial asWebp(PaletteSearch.Result reduced) {
        IndexedPixels picture = reduced.picture();
        byte[] file = Webp.losslessPage(picture.expanded(), Double.isInfinite(reduced.psnr()), effort);
        return new PageTrial(file, "palette WebP, " + colorsOf(picture), reduced.psnr());
    }

    private static String colorsOf(IndexedPixels picture) {
        return Decimals.count(picture.palette().length, "colour");
    }

    /** Decodes the file itself, whatever the search has measured. */
    private String measure(Pixels pixels, Page page, List<Region> regions, PageTrial chosen, Location where) {
        PageError error = new PageError(pixels);
        Pixels decoded = PageError.decode(chosen.file(), storedAlpha(pixels.alpha()));
        double psnr = error.psnr(decoded);
        if (settings.psnr() != null && psnr < settings.psnr()) {
            throw belowFloor(psnr, where);
        }
        String worst = "";
        double least = Double.POSITIVE_INFINITY;
        boolean resized = page.width() != pixels.width() || page.height() != pixels.height();
        for (Region region : resized ? List.<Region>of() : regions) {
            double own = error.psnr(decoded, region);
            if (own < least) {
                least = own;
                worst = "; worst sprite " + Words.quoted(region.numberedName()) + " at " + decibels(own);
            }
        }
        return decibels(psnr) + worst;
    }

    private AssetException belowFloor(double reached, Location where) {
        return new AssetException(
                Rule.TEXTURE_ERROR_EXCEEDED,
                where,
                "as " + settings.format() + " the page reaches only " + decibels(reached)
                        + ", less than --texture-psnr",
                "Ask for less, or use --texture auto, which can meet any floor.");
    }

    /** Rounded down, so that the figure is a floor that the page meets. */
    private static String decibels(double psnr) {
        return Decimals.format(Math.floor(100 * psnr) / 100, 2) + " dB";
    }
}
