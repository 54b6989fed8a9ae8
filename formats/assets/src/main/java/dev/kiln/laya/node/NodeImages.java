package dev.kiln.laya.node;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Places;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Images;
import dev.kiln.image.Pixels;
import dev.kiln.io.FileNames;
import dev.kiln.laya.AtlasImage;
import dev.kiln.laya.LayaContext;
import dev.kiln.rig.Attachment;
import dev.kiln.rig.Rig;
import dev.kiln.rig.Skin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The pictures of one tree of nodes: found by URL, or cut and stretched from those, then gathered into one atlas. */
@Internal
public final class NodeImages {
    private static final Pattern PAINTED_SUFFIX = Pattern.compile("(?:-\\d++x\\d++-(?:at-)?[\\d_]++)++$");

    /** A nine-slice is painted at each size that it takes, up to this many. */
    private static final int MOST_EXACT_SIZES = 16;
    /** Further sizes are rounded to powers of this, and the picture is stretched the rest of the way. */
    private static final double SIZE_STEP = 1.1;

    private final LayaContext context;
    private final Finder finder;
    private final Map<String, Optional<NodeImage>> byUrl = new HashMap<>();
    private final Map<String, AtlasImage> byRegion = new HashMap<>();
    private final Map<String, Integer> sizeCounts = new HashMap<>();

    /** Is asked once for each URL, and reports a missing image at the place that it is given. */
    public interface Finder {
        Optional<AtlasImage> find(String url, Location where);
    }

    public NodeImages(LayaContext context, Finder finder) {
        this.context = context;
        this.finder = finder;
    }

    public @Nullable NodeImage find(String url, Location where) {
        return byUrl.computeIfAbsent(url, unused -> finder.find(url, where).map(sprite -> add(url, url, sprite, 1)))
                .orElse(null);
    }

    /** Takes in a picture that was found or painted elsewhere, with {@code density} of its pixels to a unit. */
    public NodeImage add(String name, String region, AtlasImage sprite, double density) {
        byRegion.putIfAbsent(region, sprite);
        double scale = sprite.page().scale() * density;
        Region.Trim trim = sprite.region().trim();
        return new NodeImage(name, region, trim.sourceWidth() / scale, trim.sourceHeight() / scale);
    }

    /** One of the equal strips of a button's skin, counted from the top. */
    public NodeImage strip(NodeImage skin, int strips, int index) {
        double height = skin.height() / strips;
        return part(skin, 0, index * height, skin.width(), height);
    }

    /** The cell of its skin that a clip shows. */
    public NodeImage cell(NodeImage skin, NodeProperties clip) {
        double columns = Math.max(1, Math.floor(clip.number("clipX")));
        double rows = Math.max(1, Math.floor(clip.number("clipY")));
        double width = clip.number("clipWidth") > 0 ? clip.number("clipWidth") : Math.ceil(skin.width() / columns);
        double height = clip.number("clipHeight") > 0 ? clip.number("clipHeight") : Math.ceil(skin.height() / rows);
        double cell = Math.max(0, Math.min(Math.floor(clip.number("index")), columns * rows - 1));
        return part(skin, cell % columns * width, Math.floor(cell / columns) * height, width, height);
    }

    /** A rectangle of a picture, in units from its top left corner, cut back to the picture's edges. */
    private NodeImage part(NodeImage whole, double x, double y, double width, double height) {
        Region.Trim trim = spriteOf(whole.region()).region().trim();
        double density = trim.sourceWidth() / whole.width();
        int left = within(x * density, 0, trim.sourceWidth() - 1);
        int top = within(y * density, 0, trim.sourceHeight() - 1);
        int columns = within(width * density, 1, trim.sourceWidth() - left);
        int rows = within(height * density, 1, trim.sourceHeight() - top);
        if (columns == trim.sourceWidth() && rows == trim.sourceHeight()) {
            return whole;
        }
        String suffix = "-" + columns + "x" + rows + "-at-" + left + "_" + top;
        String region = paint(whole, suffix, new ImageSize(columns, rows), all -> all.crop(left, top, columns, rows));
        return new NodeImage(whole.name(), region, width, height);
    }

    private static int within(double value, int least, int most) {
        return (int) Math.max(least, Math.min(most, Math.round(value)));
    }

    /** The picture stretched to about this size with its borders kept. */
    public NodeImage sliced(NodeImage image, NineSlice grid, double width, double height) {
        if (width == image.width() && height == image.height()) {
            return image;
        }
        double density = spriteOf(image.region()).region().trim().sourceWidth() / image.width();
        ImageSize size = sizeOf(width * density, height * density);
        if (!byRegion.containsKey(image.region() + suffix(grid, size))
                && sizeCounts.merge(image.region(), 1, (count, one) -> Math.min(count + one, MOST_EXACT_SIZES + 1))
                        > MOST_EXACT_SIZES) {
            size = sizeOf(stepped(size.width()), stepped(size.height()));
        }
        int columns = size.width();
        int rows = size.height();
        String region = paint(image, suffix(grid, size), size, all -> grid.stretch(all, columns, rows));
        return new NodeImage(image.name(), region, columns / density, rows / density);
    }

    private static ImageSize sizeOf(double width, double height) {
        return new ImageSize((int) Math.max(1, Math.rint(width)), (int) Math.max(1, Math.rint(height)));
    }

    /** The nearest of the lengths at which a nine-slice of changing size is painted. */
    public static double stepped(double length) {
        return StrictMath.pow(SIZE_STEP, Math.rint(StrictMath.log(length) / StrictMath.log(SIZE_STEP)));
    }

    /** The region from which one was cut or stretched; any other region's own name. */
    public static String sourceOf(String region) {
        return PAINTED_SUFFIX.matcher(region).replaceFirst("");
    }

    private static String suffix(NineSlice grid, ImageSize size) {
        return "-" + size.width() + "x" + size.height() + "-" + grid.toString().replace(',', '_');
    }

    private String paint(NodeImage from, String suffix, ImageSize size, UnaryOperator<Pixels> change) {
        AtlasImage source = spriteOf(from.region());
        String region = from.region() + suffix;
        byRegion.computeIfAbsent(region, unused -> {
            String stem = Images.withoutImageExtension(from.name());
            String fileName = FileNames.portable(stem.substring(stem.lastIndexOf('/') + 1) + suffix + ".png");
            return AtlasImage.painted(
                    region, fileName, size, context.places().file(), () -> change.apply(source.decode()));
        });
        return region;
    }

    private AtlasImage spriteOf(String region) {
        return Objects.requireNonNull(byRegion.get(region));
    }

    /** An atlas of the regions that a rig shows, with only the pages that they lie on. */
    public Textures texturesOf(Rig rig) {
        Map<ImageSource, Integer> pageIndexes = new HashMap<>();
        List<ImageSource> images = new ArrayList<>();
        List<Page> pages = new ArrayList<>();
        Map<String, Region> regions = new LinkedHashMap<>();
        Places places = context.places();
        for (Skin.Entry entry : rig.skins().get(0).entries()) {
            String name = ((Attachment.Quad) entry.attachment()).picture().path();
            AtlasImage sprite = spriteOf(name);
            Places source = sprite.textures().places();
            if (pageIndexes.putIfAbsent(sprite.image(), pages.size()) == null) {
                images.add(sprite.image());
                pages.add(places.put(sprite.page(), source.of(sprite.page())));
            }
            Region region =
                    sprite.region().withName(name).onPage(Objects.requireNonNull(pageIndexes.get(sprite.image())));
            regions.putIfAbsent(name, places.put(region, source.of(sprite.region())));
        }
        return new Textures(new Atlas(pages, List.copyOf(regions.values()), List.of()), images, places);
    }
}
