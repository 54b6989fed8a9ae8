package dev.kiln.pipeline.viewer;

import dev.kiln.Internal;
import dev.kiln.asset.Asset;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Textures;
import dev.kiln.compact.KilnWriter;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.image.Png;
import dev.kiln.io.Source;
import dev.kiln.pipeline.job.Resources;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;

/** The web player and assets for it, as text that can stand inside a script element. */
@Internal
public final class WebEmbedding {
    private static final Set<String> BROWSER_FORMATS = Set.of(".png", ".jpeg", ".webp");

    private WebEmbedding() {}

    /** Defines {@code <kiln-player>}. */
    public static String playerScript() {
        return Resources.text(WebEmbedding.class, "/dev/kiln/renderer/web/kiln-player.js");
    }

    /** A {@code .kiln} with its pages inside, in Base64. The pages lose their names, which may be someone's paths. */
    public static String kilnOf(Asset asset) {
        Atlas atlas = asset.textures().atlas();
        List<Page> pages = new ArrayList<>();
        List<byte[]> images = new ArrayList<>();
        for (Page page : atlas.pages()) {
            images.add(imageOf(asset.textures(), pages.size()));
            pages.add(page.withFile("page-" + images.size()));
        }
        Atlas renamed = new Atlas(pages, atlas.regions(), atlas.animations());
        return Base64.getEncoder().encodeToString(KilnWriter.write(asset.file(), asset.rig(), renamed, images));
    }

    /** The stored file, if a browser decodes it to the same pixels as Kiln does. */
    private static byte[] imageOf(Textures textures, int page) {
        Source stored = textures.images().get(page).encoded();
        Pixels pixels = textures.decodePage(page);
        boolean mended = pixels.alpha() == AlphaMode.PREMULTIPLIED
                && !Arrays.equals(pixels.rgba(), Images.decode(stored).rgba());
        return !mended && BROWSER_FORMATS.contains(Images.extensionOf(stored.bytes()))
                ? stored.bytes()
                : Png.encode(pixels, Effort.FAST);
    }
}
