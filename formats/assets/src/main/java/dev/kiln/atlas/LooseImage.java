package dev.kiln.atlas;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import java.nio.file.Path;
import java.util.List;

/** An image that belongs to no atlas, as a page of its own. */
@Internal
public record LooseImage(Page page, ImageSource image) {
    /** Reads the image's size. Throws an {@link AssetException}. */
    public static LooseImage onDisk(Path file, Inputs inputs, AlphaMode alpha) {
        ImageSource image = ImageSource.onDisk(file, inputs);
        ImageSize size = image.size();
        Limit.IMAGE_SIDE.check(Math.max(size.width(), size.height()), Location.of(file));
        return new LooseImage(new Page(FileNames.name(file), size.width(), size.height(), alpha), image);
    }

    /** An atlas whose one region is all of the image. */
    public Textures asTextures(String regionName) {
        Region region = Region.whole(regionName, 0, 0, 0, page.width(), page.height());
        return new Textures(
                new Atlas(List.of(page), List.of(region), List.of()), List.of(image), new Places(image.file()));
    }
}
