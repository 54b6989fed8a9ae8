package dev.kiln.texture;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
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
            Page renamed = old.withFile(Images.withoutImageExtension(old.file()) + result.extension());
            images.add(ImageSource.within(source.images().get(pages.size()).file(), result::bytes));
            pages.add(source.places().put(renamed, source.places().of(old)));
            summaries.add(result.summary());
        }
        Atlas recoded = new Atlas(pages, atlas.regions(), atlas.animations());
        return new RecodedPages(new Textures(recoded, images, source.places()), summaries);
    }

    private static EncodedPage encode(Textures source, int index, List<Region> regions, PageEncoder encoder) {
        Page page = source.atlas().pages().get(index);
        Pixels pixels = source.decodePage(index);
        Source stored = source.images().get(index).encoded();
        EncodedPage fresh =
                encoder.encode(pixels, page, regions, source.places().of(page));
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
