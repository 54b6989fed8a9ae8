package dev.kiln.renderer;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.renderer.scene.Texture;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The pages of one asset, each decoded when it is first needed. Safe to share between threads. */
final class Pages {
    private final Textures textures;
    private final List<Lazy> pages = new ArrayList<>();

    Pages(Textures textures) {
        this.textures = textures;
        for (int page = 0; page < textures.images().size(); page++) {
            pages.add(new Lazy(page));
        }
    }

    /** Throws an {@link AssetException} if the page cannot be decoded. */
    Texture texture(int page) {
        return pages.get(page).get();
    }

    /** Whether the atlas asks for hard pixel edges when the page is enlarged. */
    boolean isPixelArt(int page) {
        return textures.atlas().pages().get(page).sampling().magnify() == Page.Filter.NEAREST;
    }

    Location location() {
        return Location.of(textures.places().file());
    }

    /** Every level of every page that has been decoded. */
    List<Texture> decoded() {
        List<Texture> levels = new ArrayList<>();
        pages.forEach(page -> levels.addAll(page.levels()));
        return levels;
    }

    private final class Lazy {
        private final int page;
        private @Nullable Texture texture;

        Lazy(int page) {
            this.page = page;
        }

        synchronized Texture get() {
            if (texture == null) {
                texture = Texture.of(textures.decodePage(page));
            }
            return texture;
        }

        synchronized List<Texture> levels() {
            return texture == null ? List.of() : texture.levels();
        }
    }
}
