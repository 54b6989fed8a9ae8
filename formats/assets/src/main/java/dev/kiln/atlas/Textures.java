package dev.kiln.atlas;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import java.nio.IntBuffer;
import java.nio.file.Path;
import java.util.List;

/**
 * An atlas with the images of its pages.
 *
 * @param images one for each page
 * @param places where the pages and regions were read; its file is the atlas's
 */
public record Textures(Atlas atlas, List<ImageSource> images, Places places) {
    /**
     * What pngquant turns clear pixels into, as 0xAABBGGRR. Premultiplied, it would add a green box to every sprite.
     */
    private static final int PNGQUANT_CLEAR = 0x004c7047;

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
        Pixels pixels =
                images.get(page).decode().declared(atlas.pages().get(page).alpha());
        if (pixels.alpha() == AlphaMode.PREMULTIPLIED) {
            IntBuffer colors = pixels.abgr();
            int[] row = new int[pixels.width()];
            for (int at = 0; at < colors.limit(); at += row.length) {
                colors.get(at, row);
                if (clearPngquantPixels(row)) {
                    colors.put(at, row);
                }
            }
        }
        return pixels;
    }

    private static boolean clearPngquantPixels(int[] row) {
        boolean found = false;
        for (int x = 0; x < row.length; x++) {
            if (row[x] == PNGQUANT_CLEAR) {
                row[x] = 0;
                found = true;
            }
        }
        return found;
    }
}
