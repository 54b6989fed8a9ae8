package dev.kiln.flax.content;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Diagnostics;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.flax.container.ContainerWriter;
import dev.kiln.flax.container.Guid;
import dev.kiln.image.Pixels;
import dev.kiln.rig.Floats;
import java.util.ArrayList;
import java.util.List;

/** Writes a page of an atlas as a Flax SpriteAtlas, with its pixels inside. */
@Internal
public final class SpriteAtlasWriter {
    private SpriteAtlasWriter() {}

    /**
     * Throws an {@link AssetException} for a page that is too large, and for a rotated or trimmed region, which the
     * format cannot describe.
     *
     * @param idName what the asset's id is derived from, such as {@link FlaxIdentity#nameOf}
     * @param where the place to name in diagnostics
     */
    public static byte[] write(
            Atlas atlas,
            int page,
            Pixels pixels,
            FlaxColorSpace colorSpace,
            String idName,
            Location where,
            Diagnostics diagnostics) {
        if (Math.max(pixels.width(), pixels.height()) > FlaxTexture.LONGEST_SIDE) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    where,
                    "the page is " + pixels.width() + " x " + pixels.height() + ", and Flax loads sides up to "
                            + FlaxTexture.LONGEST_SIDE,
                    "Lower --max-size.");
        }
        List<FlaxTexture.Sprite> sprites = new ArrayList<>();
        List<String> withExtras = new ArrayList<>();
        for (Region region : atlas.regions()) {
            if (region.page() == page) {
                sprites.add(sprite(region, atlas.pages().get(page), where));
                if (region.ninePatch() != null || region.pivot() != null) {
                    withExtras.add(region.name());
                }
            }
        }
        if (!withExtras.isEmpty()) {
            diagnostics.add(
                    Rule.FEATURE_DROPPED,
                    where,
                    "a Flax SpriteAtlas cannot hold the nine-patch borders or pivots of " + Words.list(withExtras),
                    "Set them on the brush or actor that shows the sprite.");
        }
        return ContainerWriter.write(
                TextureCodec.write(Guid.derivedFrom("sprites/" + idName), pixels, colorSpace, sprites));
    }

    private static FlaxTexture.Sprite sprite(Region region, Page page, Location where) {
        if (region.degrees() != 0 || region.isTrimmed()) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    where,
                    "\"" + region.name() + "\" is rotated or trimmed, which a Flax SpriteAtlas cannot say",
                    "Pack with --no-rotate and --no-trim.");
        }
        float width = page.width();
        float height = page.height();

        return new FlaxTexture.Sprite(
                region.numberedName(),
                Floats.of(region.x() / width, region.y() / height, region.width() / width, region.height() / height));
    }
}
