package dev.kiln.renderer.gdx;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.ImageInputStream;
import javax.imageio.stream.MemoryCacheImageInputStream;

/** Decodes WebP. It is a class of its own so that ImageIO is loaded only for such a page. */
final class WebpPixmaps {
    private WebpPixmaps() {}

    static Pixmap decode(byte[] file) {
        BufferedImage image = read(file);
        Pixmap pixmap = new Pixmap(image.getWidth(), image.getHeight(), Pixmap.Format.RGBA8888);
        ByteBuffer rgba = pixmap.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN);
        int[] row = new int[image.getWidth()];
        for (int y = 0; y < image.getHeight(); y++) {
            for (int argb : image.getRGB(0, y, row.length, 1, row, 0, row.length)) {
                rgba.putInt(Integer.rotateLeft(argb, 8));
            }
        }
        return pixmap;
    }

    private static BufferedImage read(byte[] file) {
        Iterator<ImageReader> readers = ImageIO.getImageReadersByFormatName("webp");
        if (!readers.hasNext()) {
            throw new GdxRuntimeException("a WebP page needs webp-imageio on the class path, or a PageDecoder");
        }
        ImageReader reader = readers.next();
        ImageReadParam settings = reader.getDefaultReadParam();
        try (ImageInputStream in = new MemoryCacheImageInputStream(new ByteArrayInputStream(file))) {
            reader.setInput(in);
            return reader.read(0, settings);
        } catch (IOException e) {
            throw new GdxRuntimeException("the WebP is damaged", e);
        } finally {
            // Its native part is freed once it is unreachable, even while libwebp reads it.
            Reference.reachabilityFence(settings);
            reader.dispose();
        }
    }
}
