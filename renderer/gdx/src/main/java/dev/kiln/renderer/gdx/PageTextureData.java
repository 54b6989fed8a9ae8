package dev.kiln.renderer.gdx;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.Texture.TextureFilter;
import com.badlogic.gdx.graphics.Texture.TextureWrap;
import com.badlogic.gdx.graphics.TextureData;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.kiln.atlas.Page;
import dev.kiln.image.AlphaMode;
import dev.kiln.io.Source;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A page as premultiplied pixels. It reads its image anew each time, so its texture outlives a lost context. */
final class PageTextureData implements TextureData {
    private final Page page;
    private final Supplier<Source> image;
    private final PageDecoder decoder;
    private @Nullable Pixmap prepared;
    private int width;
    private int height;

    PageTextureData(Page page, Supplier<Source> image, PageDecoder decoder) {
        this.page = page;
        this.image = image;
        this.decoder = decoder;
    }

    /** For the rendering thread. */
    Texture upload() {
        Page.Sampling sampling = page.sampling();
        Texture texture = new Texture(this);
        // Some atlases name a mipmap filter for magnifying, which OpenGL refuses.
        boolean hard = sampling.magnify() == Page.Filter.NEAREST;
        texture.setFilter(filter(sampling.minify()), hard ? TextureFilter.Nearest : TextureFilter.Linear);
        texture.setWrap(wrap(sampling.repeatX()), wrap(sampling.repeatY()));
        return texture;
    }

    /** Frees pixels that will not be uploaded. */
    void discard() {
        if (isPrepared()) {
            consumePixmap().dispose();
        }
    }

    @Override
    public void prepare() {
        Pixmap stored;
        try {
            stored = decoder.decode(image.get());
        } catch (GdxRuntimeException e) {
            throw new GdxRuntimeException("Cannot load the page \"" + page.file() + "\": " + e.getMessage(), e);
        }
        width = stored.getWidth();
        height = stored.getHeight();
        prepared = asRgba(stored);
        if (page.alpha() == AlphaMode.STRAIGHT) {
            premultiply(prepared.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN));
        }
    }

    private static Pixmap asRgba(Pixmap stored) {
        if (stored.getFormat() == Pixmap.Format.RGBA8888) {
            return stored;
        }
        Pixmap rgba = new Pixmap(stored.getWidth(), stored.getHeight(), Pixmap.Format.RGBA8888);
        if (stored.getFormat() == Pixmap.Format.Alpha) {
            // libGDX takes the one channel of a grey image for alpha.
            ByteBuffer greys = stored.getPixels().duplicate();
            ByteBuffer pixels = rgba.getPixels().duplicate().order(ByteOrder.BIG_ENDIAN);
            while (greys.hasRemaining()) {
                pixels.putInt((greys.get() & 0xff) * 0x01010100 | 0xff);
            }
        } else {
            rgba.setBlending(Pixmap.Blending.None);
            rgba.drawPixmap(stored, 0, 0);
        }
        stored.dispose();
        return rgba;
    }

    /** Filtering straight alpha would let the colour of clear texels into the edges. */
    private static void premultiply(ByteBuffer pixels) {
        for (int at = 0; at < pixels.limit(); at += 4) {
            int rgba = pixels.getInt(at);
            int alpha = rgba & 0xff;
            if (alpha < 0xff) {
                int red = ((rgba >>> 24) * alpha + 127) / 255;
                int green = ((rgba >> 16 & 0xff) * alpha + 127) / 255;
                int blue = ((rgba >> 8 & 0xff) * alpha + 127) / 255;
                pixels.putInt(at, red << 24 | green << 16 | blue << 8 | alpha);
            }
        }
    }

    private static TextureFilter filter(Page.Filter filter) {
        return switch (filter) {
            case NEAREST -> TextureFilter.Nearest;
            case LINEAR -> TextureFilter.Linear;
            case MIPMAP_NEAREST_NEAREST -> TextureFilter.MipMapNearestNearest;
            case MIPMAP_LINEAR_NEAREST -> TextureFilter.MipMapLinearNearest;
            case MIPMAP_NEAREST_LINEAR -> TextureFilter.MipMapNearestLinear;
            case MIPMAP_LINEAR_LINEAR -> TextureFilter.MipMapLinearLinear;
        };
    }

    private static TextureWrap wrap(boolean repeats) {
        return repeats ? TextureWrap.Repeat : TextureWrap.ClampToEdge;
    }

    @Override
    public boolean isPrepared() {
        return prepared != null;
    }

    @Override
    public Pixmap consumePixmap() {
        Pixmap pixmap = Objects.requireNonNull(prepared, "The page has not been prepared");
        prepared = null;
        return pixmap;
    }

    @Override
    public boolean disposePixmap() {
        return true;
    }

    @Override
    public TextureDataType getType() {
        return TextureDataType.Pixmap;
    }

    @Override
    public void consumeCustomData(int target) {
        throw new UnsupportedOperationException("A page is uploaded as a pixmap");
    }

    @Override
    public int getWidth() {
        return width;
    }

    @Override
    public int getHeight() {
        return height;
    }

    @Override
    public Pixmap.Format getFormat() {
        return Pixmap.Format.RGBA8888;
    }

    @Override
    public boolean useMipMaps() {
        return filter(page.sampling().minify()).isMipMap();
    }

    @Override
    public boolean isManaged() {
        return true;
    }
}
