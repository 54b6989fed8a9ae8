package dev.kiln.atlas;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import java.nio.file.Path;
import java.util.List;

/**
 * An atlas with the images of its pages.
 *
 * @param images one for each page
 * @param places where the pages and regions were read; its file is the atlas's
 */
public record Textures(Atlas atlas, List<ImageSource> images, Places places) {
    public Textures {
        images = List.copyOf(images);
    }

    /** For an asset that has no textures, or was opened without them. */
    public static Textures none(Path assetFile) {
        return new Textures(Atlas.EMPTY, List.of(), new Places(assetFile));
    }

    public boolean isEmpty() {
        return atlas.pages().isEmpty();
    }

    /** Decodes a page anew, in the alpha mode that the atlas gives it. Throws {@link AssetException}. */
    public Pixels decodePage(int page) {
        return images.get(page).decode().declared(atlas.pages().get(page).alpha());
    }
}
