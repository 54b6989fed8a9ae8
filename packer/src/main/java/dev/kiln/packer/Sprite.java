package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Location;
import dev.kiln.image.CroppedPixels;
import dev.kiln.image.Pixels;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A named picture to pack. */
public final class Sprite {
    private final String name;
    private final String extension;
    private final Path file;
    private final Supplier<CroppedPixels> picture;
    private final boolean hasGuides;
    private final Region.@Nullable Pivot pivot;
    private final @Nullable Packed packed;

    /**
     * Where a sprite lay in the atlas that it is cut from.
     *
     * @param nested whether its page was packed by polygons, so that its rectangle may hold parts of others
     * @param keepsRectangle whether it must not be trimmed
     * @param animations that atlas's frame lists, by sprite name
     * @param layaPrefix what that atlas puts before each name to make its URL; empty if it does not say
     */
    record Packed(
            Page page,
            Region region,
            boolean nested,
            boolean keepsRectangle,
            List<FrameList> animations,
            String layaPrefix,
            Location location) {}

    Sprite(
            String name,
            String extension,
            Path file,
            Supplier<CroppedPixels> picture,
            boolean hasGuides,
            Region.@Nullable Pivot pivot,
            @Nullable Packed packed) {
        this.name = name;
        this.extension = extension;
        this.file = file;
        this.picture = picture;
        this.hasGuides = hasGuides;
        this.pivot = pivot;
        this.packed = packed;
    }

    /**
     * A sprite from anywhere.
     *
     * @param name its region's name, with no extension
     * @param file the file that a diagnostic names
     * @param picture in either alpha mode. It is called from any thread, and again if memory is short
     */
    public static Sprite of(String name, Path file, Supplier<Pixels> picture) {
        return new Sprite(name, ".png", file, () -> CroppedPixels.whole(copyOf(picture.get())), false, null, null);
    }

    private static Pixels copyOf(Pixels picture) {
        return picture.crop(0, 0, picture.width(), picture.height());
    }

    public Sprite withPivot(Region.Pivot origin) {
        return new Sprite(name, extension, file, picture, hasGuides, origin, packed);
    }

    @Internal
    public Sprite withName(String other) {
        return new Sprite(other, extension, file, picture, hasGuides, pivot, packed);
    }

    public String name() {
        return name;
    }

    /** For the formats that expect an extension. */
    String fileName() {
        return name + extension;
    }

    Location location() {
        return packed != null ? packed.location : Location.of(file);
    }

    /** Made anew, so the caller may change it. */
    CroppedPixels picture() {
        return picture.get();
    }

    /** Whether its outermost pixels are a nine-patch's guides. */
    boolean hasGuides() {
        return hasGuides;
    }

    @Nullable
    Packed packed() {
        return packed;
    }

    Region.@Nullable Pivot pivot() {
        return pivot;
    }
}
