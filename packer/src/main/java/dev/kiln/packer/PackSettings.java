package dev.kiln.packer;

import dev.kiln.Internal;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Ktx2;
import dev.kiln.io.Limit;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.packer.layout.Box;
import dev.kiln.packer.layout.PageConstraints;
import dev.kiln.rig.Rig;
import dev.kiln.texture.PageEncoder;
import dev.kiln.texture.TextureFormat;
import dev.kiln.texture.TextureSettings;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to pack. Immutable: start from {@link #DEFAULT}, which is what {@code kiln pack} does with no options. */
public final class PackSettings implements Cloneable {
    public static final PackSettings DEFAULT = new PackSettings();

    /** In pixels. */
    @Internal
    public static final int MOST_SPACING = 1024;

    private List<AtlasFormat> formats = List.of(AtlasFormat.SPINE);
    private ImageSize maxSize = new ImageSize(2048, 2048);
    private int maxPages = Integer.MAX_VALUE;
    private int padding = 2;
    private int border;
    private int extrude;
    private Map<Feature, Boolean> chosen = new EnumMap<>(Feature.class);
    private Page.@Nullable Filter filter;
    private @Nullable Wrap wrap;
    private Region.@Nullable Pivot pivot;
    private Page inherited = new Page("", 0, 0, AlphaMode.STRAIGHT);
    private float scale = 1;
    private Effort effort = Effort.NORMAL;
    private TextureSettings texture = TextureSettings.DEFAULT;
    private List<Rig> skeletons = List.of();

    private record Wrap(boolean repeatX, boolean repeatY) {}

    /** What can be turned on and off. Rotating, aliasing and bleeding start on. */
    public enum Feature {
        /**
         * Cut clear margins away. Unless it is set, that is done wherever no mesh can suffer: for the Spine formats
         * only {@link #withSkeletons with skeletons}.
         */
        TRIM,
        /** Turn sprites on their side where that packs tighter. */
        ROTATE,
        /** Store equal sprites once. */
        ALIAS,
        /** Give clear pixels the nearest visible colour. */
        BLEED,
        /** Unless it is set, only a repacked atlas that was premultiplied stays so. */
        PREMULTIPLY,
        POWER_OF_TWO,
        /**
         * Nest the images that only meshes of the {@link #withSkeletons skeletons} use by their outlines, if that saves
         * area. It needs the Spine formats.
         */
        POLYGONS,
        /** Mark a Flax SpriteAtlas as sRGB, as a project in linear colour needs. */
        FLAX_LINEAR_COLOR
    }

    private PackSettings() {}

    private static void require(boolean inRange, String what) {
        if (!inRange) {
            throw new IllegalArgumentException("The " + what + " is out of range");
        }
    }

    private PackSettings changed(Consumer<PackSettings> change) {
        try {
            PackSettings copy = (PackSettings) clone();
            copy.chosen = new EnumMap<>(chosen);
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }

    /** The descriptors to write. They share the pages, so sprites are trimmed or turned only if all allow it. */
    public PackSettings withFormats(List<AtlasFormat> wanted) {
        return changed(copy -> copy.formats = wanted.stream().distinct().toList());
    }

    public PackSettings withMaxSize(int width, int height) {
        require(Math.min(width, height) >= 1 && Math.max(width, height) <= Limit.IMAGE_SIDE.most(), "page size");
        return changed(copy -> copy.maxSize = new ImageSize(width, height));
    }

    public PackSettings withMaxPages(int pages) {
        require(pages >= 1, "page limit");
        return changed(copy -> copy.maxPages = pages);
    }

    /**
     * Sets the spacing, in pixels.
     *
     * @param between clear pixels between sprites
     * @param atEdge clear pixels between sprites and the page's edge
     * @param repeated how far each sprite's outermost pixels are repeated outwards, before the clear ones start
     */
    public PackSettings withSpacing(int between, int atEdge, int repeated) {
        require(IntStream.of(between, atEdge, repeated).allMatch(it -> it >= 0 && it <= MOST_SPACING), "spacing");
        return changed(copy -> {
            copy.padding = between;
            copy.border = atEdge;
            copy.extrude = repeated;
        });
    }

    public PackSettings with(Feature feature, boolean on) {
        return changed(copy -> copy.chosen.put(feature, on));
    }

    /**
     * The pages' filter for shrinking; they are magnified by its first half. With nearest, scaling keeps hard pixels
     * too. The default is a repacked atlas's own, else linear.
     */
    public PackSettings withFilter(Page.Filter minify) {
        return changed(copy -> copy.filter = minify);
    }

    /** Whether the pages repeat along each axis. The default is as in a repacked atlas, else not. */
    public PackSettings withRepeat(boolean alongX, boolean alongY) {
        return changed(copy -> copy.wrap = new Wrap(alongX, alongY));
    }

    /** One origin for every sprite, in place of any that it has. */
    public PackSettings withPivot(Region.Pivot origin) {
        require(Float.isFinite(origin.x()) && Float.isFinite(origin.y()), "pivot");
        return changed(copy -> copy.pivot = origin);
    }

    /** Takes what has not been chosen from a page that sprites were cut from. */
    PackSettings inheriting(Page source) {
        return changed(copy -> copy.inherited = source);
    }

    public PackSettings withScale(float factor) {
        require(factor > 0 && Float.isFinite(factor), "scale");
        return changed(copy -> copy.scale = factor);
    }

    public PackSettings withEffort(Effort level) {
        return changed(copy -> copy.effort = level);
    }

    /** How the pages are encoded. The engines of all the formats must load it. */
    public PackSettings withTexture(TextureSettings encoding) {
        return changed(copy -> copy.texture = encoding);
    }

    /** Why the pages cannot be encoded as asked; empty if they can. */
    @Internal
    public Optional<String> textureConflict() {
        if (isKtx2() && has(Feature.PREMULTIPLY)) {
            return Optional.of(
                    "--texture ktx2 does not work with --premultiply, since PixiJS takes every KTX2 for straight");
        }
        if (isKtx2() && Math.min(maxSize.width(), maxSize.height()) < Ktx2.inWholeBlocks(2 * (border + extrude) + 1)) {
            return Optional.of("--max-size leaves no room for the 4 x 4 blocks of --texture ktx2");
        }
        return formats.stream()
                .filter(format -> !format.loads(texture.format()))
                .findFirst()
                .map(format -> "--texture " + texture.format() + " does not work with --format " + format.id()
                        + ", whose engine cannot load it; use --texture "
                        + Stream.of(TextureFormat.values())
                                .filter(format::loads)
                                .map(String::valueOf)
                                .collect(Collectors.joining(" or ")));
    }

    @Internal
    public PageEncoder encoder() {
        return new PageEncoder(texture, effort, formats.stream().allMatch(format -> format.loads(TextureFormat.WEBP)));
    }

    /** Whatever the meshes of these skeletons sample is never trimmed away. */
    public PackSettings withSkeletons(List<Rig> rigs) {
        return changed(copy -> copy.skeletons = List.copyOf(rigs));
    }

    List<AtlasFormat> formats() {
        return formats;
    }

    /** Whether some format has a place for a pivot. */
    @Internal
    public boolean holdsPivots() {
        return formats.stream().anyMatch(AtlasFormat::holdsPivots);
    }

    int maxPages() {
        return maxPages;
    }

    int extrude() {
        return extrude;
    }

    float scale() {
        return scale;
    }

    Effort effort() {
        return effort;
    }

    List<Rig> skeletons() {
        return skeletons;
    }

    Region.@Nullable Pivot pivot() {
        return pivot;
    }

    boolean has(Feature feature) {
        return chosen.getOrDefault(
                feature,
                switch (feature) {
                    case TRIM -> !skeletons.isEmpty() || formats.stream().noneMatch(AtlasFormat::servesMeshes);
                    case ROTATE, ALIAS, BLEED -> true;
                    case PREMULTIPLY ->
                        inherited.alpha() == AlphaMode.PREMULTIPLIED
                                && !isKtx2()
                                && formats.stream().allMatch(AtlasFormat::allowsPremultiplied);
                    case POWER_OF_TWO, POLYGONS, FLAX_LINEAR_COLOR -> false;
                });
    }

    /** A page of the result. Its scale counts from the first sprites, through any atlas that they were cut from. */
    Page page(String file, Box size) {
        return new Page(file, size.width(), size.height(), alpha(), sampling(), scale * inherited.scale());
    }

    Page.Sampling sampling() {
        Page.Sampling old = inherited.sampling();
        Wrap repeat = wrap != null ? wrap : new Wrap(old.repeatX(), old.repeatY());
        if (filter == null) {
            return new Page.Sampling(old.minify(), old.magnify(), repeat.repeatX, repeat.repeatY);
        }
        Page.Filter magnify =
                switch (filter) {
                    case NEAREST, MIPMAP_NEAREST_NEAREST, MIPMAP_NEAREST_LINEAR -> Page.Filter.NEAREST;
                    case LINEAR, MIPMAP_LINEAR_NEAREST, MIPMAP_LINEAR_LINEAR -> Page.Filter.LINEAR;
                };
        return new Page.Sampling(filter, magnify, repeat.repeatX, repeat.repeatY);
    }

    AlphaMode alpha() {
        return has(Feature.PREMULTIPLY) ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
    }

    boolean trims() {
        return has(Feature.TRIM) && formats.stream().allMatch(AtlasFormat::allowsTrim);
    }

    boolean nests() {
        return has(Feature.POLYGONS) && formats.stream().allMatch(AtlasFormat::servesMeshes);
    }

    /** Whether margins stay only because unknown meshes may sample them. */
    boolean awaitsSkeletons() {
        return !chosen.containsKey(Feature.TRIM)
                && !trims()
                && with(Feature.TRIM, true).trims();
    }

    /** How far anticlockwise a turned sprite is stored; 0 if none may be turned. */
    int turnDegrees() {
        int degrees = formats.isEmpty() ? 0 : formats.get(0).turnDegrees();
        return has(Feature.ROTATE) && formats.stream().allMatch(format -> format.turnDegrees() == degrees)
                ? degrees
                : 0;
    }

    private boolean isKtx2() {
        return texture.format() == TextureFormat.KTX2;
    }

    /** The page that is written for one of a layout. */
    Box storedSize(Box page) {
        return isKtx2() ? new Box(Ktx2.inWholeBlocks(page.width()), Ktx2.inWholeBlocks(page.height())) : page;
    }

    PageConstraints pageConstraints() {
        int unit = isKtx2() ? Ktx2.BLOCK : 1;
        Box largest = new Box(maxSize.width() / unit * unit, maxSize.height() / unit * unit);
        return new PageConstraints(largest, padding, border, has(Feature.POWER_OF_TWO), turnDegrees() != 0);
    }
}
