package dev.kiln.laya;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.RegionCutter;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/** An image as one region of some atlas. A loose image is the only region of its own. */
record Sprite(Textures textures, Region region) {
    /** Reads the image's size. Throws {@link AssetException}. */
    static Sprite loose(String url, Path file, Lookup lookup) {
        ImageSource image = ImageSource.onDisk(file, lookup.inputs());
        ImageSize size = image.size();
        Limit.IMAGE_SIDE.check(Math.max(size.width(), size.height()), Location.of(file));
        return whole(url, FileNames.name(file), size, image, lookup.alphaOrStraight());
    }

    /** A picture that is painted only when its pixels are needed. */
    static Sprite painted(String name, String fileName, ImageSize size, Path blame, Supplier<Pixels> paint) {
        Images.checkSize(size.width(), size.height(), Location.of(blame));
        ImageSource image =
                ImageSource.within(blame, () -> Png.encode(paint.get().converted(AlphaMode.STRAIGHT), Effort.NORMAL));
        return whole(name, fileName, size, image, AlphaMode.STRAIGHT);
    }

    private static Sprite whole(String name, String fileName, ImageSize size, ImageSource image, AlphaMode alpha) {
        Region region = Region.whole(name, 0, 0, 0, size.width(), size.height());
        Page page = new Page(fileName, size.width(), size.height(), alpha);
        Atlas atlas = new Atlas(List.of(page), List.of(region), List.of());
        return new Sprite(new Textures(atlas, List.of(image), new Places(image.file())), region);
    }

    Page page() {
        return textures.atlas().pages().get(region.page());
    }

    ImageSource image() {
        return textures.images().get(region.page());
    }

    /** Untrimmed. Throws {@link AssetException}. */
    Pixels decode() {
        return new RegionCutter(textures, region.page()).untrimmed(region);
    }
}
