package dev.kiln.asset;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Textures;
import dev.kiln.compact.KilnFile;
import dev.kiln.diagnostic.Places;
import dev.kiln.files.Inputs;
import dev.kiln.image.ImageSource;
import java.util.List;

/** Gives the pages of a {@code .kiln} to Kiln's image decoders, which the runtime does not have. */
public final class KilnTextures {
    private KilnTextures() {}

    /** The atlas with its pages' images, which are read when they are first decoded. */
    public static Textures of(KilnFile file) {
        return of(file, new Inputs());
    }

    static Textures of(KilnFile file, Inputs inputs) {
        Atlas atlas = file.atlas();
        List<ImageSource> images = file.embedsImages()
                ? file.embeddedImages(atlas).stream()
                        .map(image -> ImageSource.within(file.path(), image))
                        .toList()
                : atlas.pages().stream()
                        .map(page -> ImageSource.onDisk(inputs.locate(file.pagePath(page)), inputs))
                        .toList();
        return new Textures(atlas, images, new Places(file.path()));
    }
}
