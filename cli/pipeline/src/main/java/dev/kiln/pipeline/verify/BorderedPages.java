package dev.kiln.pipeline.verify;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Limit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Puts a clear pixel around pages. Filtering fades a sprite's outermost half pixel into its padding, but not at a
 * page's edge. Which sprites lie there is the packer's choice, and must not count as a difference when one is enlarged.
 */
final class BorderedPages {
    private BorderedPages() {}

    /** A page stays as it is if it repeats, was resized, or would get a side longer than {@code longestSide}. */
    static Textures of(Textures textures, int longestSide) {
        List<Page> pages = new ArrayList<>(textures.atlas().pages());
        List<ImageSource> images = new ArrayList<>(textures.images());
        BitSet bordered = new BitSet();
        for (int index = 0; index < pages.size(); index++) {
            Page page = pages.get(index);
            ImageSize size = images.get(index).size();
            int width = size.width() + 2;
            int height = size.height() + 2;
            if (!page.sampling().repeatX()
                    && !page.sampling().repeatY()
                    && size.equals(new ImageSize(page.width(), page.height()))
                    && Math.max(width, height) <= Math.min(longestSide, Limit.IMAGE_SIDE.most())
                    && (long) width * height <= Limit.IMAGE_PIXELS.most()) {
                bordered.set(index);
                pages.set(index, new Page(page.file(), width, height, page.alpha(), page.sampling(), page.scale()));
                images.set(index, borderedImage(textures, index));
            }
        }
        List<Region> regions = textures.atlas().regions().stream()
                .map(region -> bordered.get(region.page()) ? moved(region) : region)
                .toList();
        return new Textures(new Atlas(pages, regions, textures.atlas().animations()), images, textures.places());
    }

    private static ImageSource borderedImage(Textures textures, int index) {
        Pixels page = textures.decodePage(index);
        Pixels bordered = new Pixels(page.width() + 2, page.height() + 2, page.alpha());
        bordered.paste(page, 0, 0, page.width(), page.height(), 1, 1);
        byte[] file = Png.encode(bordered, Effort.FAST);
        return ImageSource.within(textures.images().get(index).file(), () -> file);
    }

    private static Region moved(Region it) {
        return new Region(
                it.name(), it.page(), it.x() + 1, it.y() + 1, it.width(), it.height(), it.degrees(), it.trim());
    }
}
