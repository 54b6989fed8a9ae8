package dev.kiln.image;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Words;
import dev.kiln.io.Limit;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** Decodes PNG, JPEG, WebP, KTX2, PSD, TIFF, BMP, GIF and TGA files, which it tells apart by content. */
@Internal
public final class Images {
    /** How much of a file's start {@link #isImage} needs. */
    public static final int HEAD_BYTES = 64;

    private static final Set<String> EXTENSIONS =
            Set.of("png", "jpg", "jpeg", "webp", "ktx2", "psd", "tif", "tiff", "bmp", "gif", "tga");

    private Images() {}

    public static boolean isImage(Source head) {
        return ImageFormat.of(head) != null;
    }

    public static boolean isPng(Source head) {
        return ImageFormat.of(head) == ImageFormat.PNG;
    }

    /** The ending that suits an image file's content, such as ".png". */
    public static String extensionOf(byte[] image) {
        return "." + Words.id(Objects.requireNonNull(ImageFormat.of(new Source(Path.of("image.tga"), image))));
    }

    /** Whether a file or region name ends as an image file's does, in any letter case. */
    public static boolean hasImageExtension(String name) {
        int dot = name.lastIndexOf('.');
        return dot > 0 && EXTENSIONS.contains(name.substring(dot + 1).toLowerCase(Locale.ROOT));
    }

    /** The name less an image file's extension, if it has one. */
    public static String withoutImageExtension(String name) {
        return hasImageExtension(name) ? name.substring(0, name.lastIndexOf('.')) : name;
    }

    /** The upright size, without decoding. Throws {@link AssetException}. */
    public static ImageSize size(Source source) {
        return decoder(source).size();
    }

    /**
     * The stored values, turned upright and declared straight: gamma and colour profiles are not applied, and a 16-bit
     * sample becomes its high byte. Throws {@link AssetException}.
     */
    public static Pixels decode(Source source) {
        return decoder(source).decode();
    }

    /** As {@link #decode}, but where that is quicker, without clear margins and the colours of clear pixels. */
    public static CroppedPixels decodeVisible(Source source) {
        return decoder(source).decodeVisible();
    }

    /** An animation's frame on its clear canvas, which holds it. */
    static Pixels placed(Pixels frame, int left, int top, ImageSize canvas) {
        if (frame.width() == canvas.width() && frame.height() == canvas.height()) {
            return frame;
        }
        Pixels whole = new Pixels(canvas.width(), canvas.height(), frame.alpha());
        whole.paste(frame, 0, 0, frame.width(), frame.height(), left, top);
        return whole;
    }

    private static ImageDecoder decoder(Source source) {
        ImageFormat format = ImageFormat.of(source);
        if (format != null) {
            return switch (format) {
                case PNG -> new PngDecoder(source);
                case WEBP -> new WebpDecoder(source);
                case KTX2 -> new Ktx2Decoder(source);
                case TGA -> new TgaDecoder(source);
                case PSD -> new PsdDecoder(source);
                default -> new ImageIoDecoder(source, format);
            };
        }
        source.requireContent();
        throw new AssetException(
                Rule.MALFORMED_FILE,
                source.location(),
                "the content is no image that Kiln reads",
                "Save it as PNG, JPEG, WebP, PSD, TIFF, BMP, GIF or TGA.");
    }

    /** Throws an {@link AssetException} for a picture over Kiln's limits or too large for the heap. */
    public static void checkSize(long width, long height, Location where) {
        Limit.IMAGE_SIDE.check(Math.max(width, height), where);
        Limit.IMAGE_PIXELS.check(width * height, where);
        Limit.checkHeap(4 * width * height, where);
    }

    /** The size in a file's header, which must not be empty. */
    static ImageSize declaredSize(int width, int height, Location where) {
        ImageSize size = new ImageSize(width, height);
        if (width <= 0 || height <= 0) {
            throw damaged(where, "the image's size is given as " + size);
        }
        return size;
    }

    static AssetException damaged(Location where, String problem) {
        return new AssetException(
                Rule.MALFORMED_FILE, where, problem, "The image is cut short or damaged; export or copy it again.");
    }
}
