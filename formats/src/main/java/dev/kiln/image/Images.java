package dev.kiln.image;

import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Rule;
import dev.kiln.io.Source;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import javax.imageio.ImageIO;

/** Decodes image files. */
public final class Images {
    private Images() {}

    /** The stored values, declared straight. Throws {@link AssetException}. */
    public static Pixels decode(Source source) {
        try {
            BufferedImage image = ImageIO.read(new ByteArrayInputStream(source.bytes()));
            if (image == null) {
                throw new IOException("no known image format");
            }
            Pixels pixels = new Pixels(image.getWidth(), image.getHeight(), AlphaMode.STRAIGHT);
            for (int y = 0; y < pixels.height(); y++) {
                for (int x = 0; x < pixels.width(); x++) {
                    pixels.set(x, y, Integer.rotateLeft(image.getRGB(x, y), 8));
                }
            }
            return pixels;
        } catch (IOException e) {
            throw new AssetException(Rule.MALFORMED_FILE, source.location(), "the image cannot be decoded", "");
        }
    }
}
