package dev.kiln.texture;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Ktx2;
import dev.kiln.image.Pixels;
import dev.kiln.io.Decimals;
import dev.kiln.io.Source;
import dev.kiln.work.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * An atlas whose pages have been encoded anew, in memory.
 *
 * @param summaries one for each page; see {@link EncodedPage#summary}
 */
@Internal
public record RecodedPages(Textures textures, List<String> summaries) {
    /** Each page's name gets its new ending. Throws an {@code AssetException} as {@link PageEncoder#encode} does. */
    public static RecodedPages of(Textures source, PageEncoder encoder, Workers workers) {
        Atlas atlas = source.atlas();
        List<List<Region>> regions = atlas.regionsByPage();
        long largest = atlas.pages().stream()
                .mapToLong(page -> (long) page.width() * page.height())
                .max()
                .orElse(0);
        EncodedPage[] encoded = new EncodedPage[atlas.pages().size()];
        workers.within(encoder.workingBytesPerPixel() * largest)
                .run(encoded.length, index -> encoded[index] = encode(source, index, regions.get(index), encoder));
        List<Page> pages = new ArrayList<>();
        List<ImageSource> images = new ArrayList<>();
        List<String> summaries = new ArrayList<>();
        for (EncodedPage result : encoded) {
            Page old = atlas.pages().get(pages.size());
            String file = Images.withoutImageExtension(old.file()) + result.extension();
            Page renamed = stored(old, encoder).withFile(file);
            images.add(ImageSource.within(source.images().get(pages.size()).file(), result::bytes));
            pages.add(source.places().put(renamed, source.places().of(old)));
            summaries.add(result.summary());
        }
        Atlas recoded = new Atlas(pages, atlas.regions(), atlas.animations());
        return new RecodedPages(new Textures(recoded, images, source.places()), summaries);
    }

    /** The page as its new file holds it. */
    private static Page stored(Page page, PageEncoder encoder) {
        return encoder.settings().format() != TextureFormat.KTX2
                ? page
                : new Page(
                        page.file(),
                        Ktx2.inWholeBlocks(page.width()),
                        Ktx2.inWholeBlocks(page.height()),
                        encoder.storedAlpha(page.alpha()),
                        page.sampling(),
                        page.scale());
    }

    /** Repeats the last column and row, which is what sampling past the edge gave before. */
    private static Pixels inWholeBlocks(Pixels pixels, Page page, Location where) {
        int width = pixels.width();
        int height = pixels.height();
        if ((width | height | page.width() | page.height()) % Ktx2.BLOCK == 0) {
            return pixels;
        }
        boolean resized = width != page.width() || height != page.height();
        if (resized
                || page.sampling().repeatX() && width % Ktx2.BLOCK != 0
                || page.sampling().repeatY() && height % Ktx2.BLOCK != 0) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    where,
                    "a KTX2's sides must be multiples of 4, and the page " + Words.quoted(page.file())
                            + " cannot be padded, since " + (resized ? "its image was resized" : "it repeats"),
                    "Give it such a size, or choose another --texture.");
        }
        Pixels padded = new Pixels(Ktx2.inWholeBlocks(width), Ktx2.inWholeBlocks(height), pixels.alpha());
        padded.paste(pixels, 0, 0, width, height, 0, 0);
        for (int x = width; x < padded.width(); x++) {
            padded.paste(pixels, width - 1, 0, 1, height, x, 0);
        }
        for (int y = height; y < padded.height(); y++) {
            padded.paste(padded, 0, height - 1, padded.width(), 1, 0, y);
        }
        return padded;
    }

    private static EncodedPage encode(Textures source, int index, List<Region> regions, PageEncoder encoder) {
        Page page = source.atlas().pages().get(index);
        Pixels pixels = source.decodePage(index);
        Page grown = stored(page, encoder);
        if (encoder.settings().format() == TextureFormat.KTX2) {
            pixels = inWholeBlocks(pixels, page, source.places().of(page));
        }
        Source stored = source.images().get(index).encoded();
        EncodedPage fresh =
                encoder.encode(pixels, grown, regions, source.places().of(page));
        // A file that is of the wanted kind and no larger loses nothing by staying, unless decoding has mended it.
        boolean keep = stored.bytes().length <= fresh.bytes().length
                && encoder.allows(stored)
                && Arrays.equals(pixels.rgba(), Images.decode(stored).rgba());
        return keep
                ? new EncodedPage(
                        stored.bytes(),
                        Images.extensionOf(stored.bytes()),
                        "unchanged, " + Decimals.bytes(stored.bytes().length) + ", exact")
                : fresh;
    }
}
