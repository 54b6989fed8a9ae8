package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Places;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;

/** Cuts the sprites of one page back out, upright and in the page's alpha mode. */
@Internal
public final class RegionCutter {
    private final Page page;
    private final Pixels image;
    private final Places places;

    /** Decodes the page. An image that was resized since packing is brought back to the declared size. */
    public RegionCutter(Textures textures, int pageIndex) {
        page = textures.atlas().pages().get(pageIndex);
        places = textures.places();
        Images.checkSize(page.width(), page.height(), places.of(page));
        image = Resampler.resize(textures.decodePage(pageIndex), page.width(), page.height());
    }

    /** With the clear margins that trimming took. Throws an {@link AssetException} for a faulty region. */
    public Pixels untrimmed(Region given) {
        Region region = given.hasLeftOverOffset() ? given.withoutTrim() : given;
        if (!page.holds(given)) {
            throw new AssetException(
                    Rule.REGION_OUT_OF_BOUNDS,
                    places.of(given),
                    "the region \"" + given.name() + "\" leaves its page of " + page.width() + " x " + page.height(),
                    "Pack the atlas again.");
        }
        Region.Trim trim = region.trim();
        if (Math.min(trim.left(), trim.top()) < 0 || Math.min(region.trimmedRight(), region.trimmedBottom()) < 0) {
            throw new AssetException(
                    Rule.REGION_TRIM_INVALID,
                    places.of(region),
                    "the " + region.width() + " x " + region.height() + " pixels of \"" + region.name()
                            + "\" do not fit its untrimmed size of " + trim.sourceWidth() + " x " + trim.sourceHeight()
                            + " at their offset",
                    "Pack the atlas again.");
        }
        Images.checkSize(trim.sourceWidth(), trim.sourceHeight(), places.of(region));
        Pixels sprite = new Pixels(Math.max(1, trim.sourceWidth()), Math.max(1, trim.sourceHeight()), image.alpha());
        copy(region, sprite, trim.left(), trim.top());
        return sprite;
    }

    private void copy(Region region, Pixels sprite, int left, int top) {
        if (region.degrees() == 0) {
            sprite.paste(image, region.x(), region.y(), region.width(), region.height(), left, top);
            return;
        }
        for (int j = 0; j < region.height(); j++) {
            for (int i = 0; i < region.width(); i++) {
                int color = image.get((int) region.pageX(i + 0.5, j + 0.5), (int) region.pageY(i + 0.5, j + 0.5));
                sprite.set(left + i, top + j, color);
            }
        }
    }
}
