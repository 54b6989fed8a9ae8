package dev.kiln.renderer.gdx;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.kiln.io.Source;

/** Decodes the image file of a page. It may be called on a loading thread. */
@FunctionalInterface
public interface PageDecoder {
    /** PNG and JPEG through libGDX, and WebP through ImageIO, which only the desktop has. */
    PageDecoder DEFAULT = image -> {
        if (image.hasSignature(1, "KTX 20")) {
            throw new GdxRuntimeException("libGDX cannot decode KTX2; convert with PNG or WebP pages");
        }
        return image.hasSignature(8, "WEBP")
                ? WebpPixmaps.decode(image.bytes())
                : new Pixmap(image.bytes(), 0, image.bytes().length);
    };

    /** The colours as the file stores them, with 8 bits a channel. The caller disposes of the pixmap. */
    Pixmap decode(Source image);
}
