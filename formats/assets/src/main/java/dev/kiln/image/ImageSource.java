package dev.kiln.image;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.files.Inputs;
import dev.kiln.io.Source;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;

/** An image file, on disk or inside another file, that is read only when its pixels are needed. */
public final class ImageSource {
    /** Enough for all that comes before the pixels in most PNG files. */
    private static final int HEAD_BYTES = 4096;

    private final Path file;
    private final Supplier<Source> head;
    private final Supplier<Source> content;

    private ImageSource(Path file, Supplier<Source> head, Supplier<Source> content) {
        this.file = file;
        this.head = head;
        this.content = content;
    }

    @Internal
    public static ImageSource onDisk(Path file, Inputs inputs) {
        return new ImageSource(file, () -> inputs.readHead(file, HEAD_BYTES), () -> inputs.read(file));
    }

    /** An image that is embedded in, or made from, {@code file}. */
    public static ImageSource within(Path file, Supplier<byte[]> encoded) {
        Supplier<Source> content = () -> new Source(file, encoded.get());
        return new ImageSource(file, content, content);
    }

    /** The file to name in a diagnostic. */
    public Path file() {
        return file;
    }

    /** The image file's bytes. Throws {@link AssetException}. */
    public Source encoded() {
        return content.get();
    }

    /** From the header, without decoding. Throws {@link AssetException}. */
    public ImageSize size() {
        return Images.size(header());
    }

    /** The alpha mode that Kiln noted in a page that it wrote; empty for other images. */
    @Internal
    public Optional<AlphaMode> notedAlpha() {
        Source start = header();
        return Images.isPng(start)
                ? Optional.ofNullable(PngNotes.read(start).alpha())
                : PageMark.inWebp(start).map(PageMark::alpha);
    }

    /** Whether Kiln encoded it as an atlas page. */
    @Internal
    public boolean isKilnPage() {
        return PageMark.isOn(header());
    }

    /** What it takes on a GPU with its own mipmaps, if it is in a GPU's format. Throws {@link AssetException}. */
    @Internal
    public OptionalLong compressedGpuBytes() {
        return ImageFormat.of(head.get()) == ImageFormat.KTX2
                ? Optional.of(new Ktx2Decoder(encoded())).filter(Ktx2Decoder::isCompressed).stream()
                        .mapToLong(Ktx2Decoder::gpuBytes)
                        .findFirst()
                : OptionalLong.empty();
    }

    private Source header() {
        Source start = head.get();
        return Images.isPng(start) && PngNotes.read(start).complete() ? start : encoded();
    }

    /** Decodes anew on each call; the stored values are declared straight. Throws {@link AssetException}. */
    public Pixels decode() {
        return Images.decode(encoded());
    }
}
