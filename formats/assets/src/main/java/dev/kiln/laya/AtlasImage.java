package dev.kiln.laya;

import dev.kiln.Internal;
import dev.kiln.atlas.LooseImage;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import java.nio.file.Path;
import java.util.function.Supplier;

/** An image as one region of some atlas. A loose image is the only region of its own. */
@Internal
public record AtlasImage(Textures textures, Region region) {
    /** Reads the image's size. Throws {@link AssetException}. */
    public static AtlasImage loose(String url, Path file, LayaContext context) {
        return whole(url, LooseImage.onDisk(file, context.inputs(), context.alphaOrStraight()));
    }

    /** A picture that is painted only when its pixels are needed. */
    public static AtlasImage painted(
            String name, String fileName, ImageSize size, Path origin, Supplier<Pixels> paint) {
        Images.checkSize(size.width(), size.height(), Location.of(origin));
        ImageSource image =
                ImageSource.within(origin, () -> Png.encode(paint.get().converted(AlphaMode.STRAIGHT), Effort.NORMAL));
        return whole(name, new LooseImage(new Page(fileName, size.width(), size.height(), AlphaMode.STRAIGHT), image));
    }

    private static AtlasImage whole(String name, LooseImage image) {
        Textures textures = image.asTextures(name);
        return new AtlasImage(textures, textures.atlas().regions().get(0));
    }

    public Page page() {
        return textures.atlas().pages().get(region.page());
    }

    public ImageSource image() {
        return textures.images().get(region.page());
    }

    /** Untrimmed. Throws {@link AssetException}. */
    public Pixels decode() {
        return new RegionCutter(textures, region.page()).untrimmed(region);
    }
}
