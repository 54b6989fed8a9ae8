package dev.kiln.packer;

import dev.kiln.image.AlphaMode;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Limit;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.packer.layout.Box;
import dev.kiln.packer.layout.PageRules;
import dev.kiln.rig.Rig;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** How to pack. Immutable: start from {@link #DEFAULT}, which is what {@code kiln pack} does with no options. */
public final class PackSettings {
    public static final PackSettings DEFAULT = new PackSettings();

    private static final int MOST_SPACING = 1024;

    private List<AtlasFormat> formats = List.of(AtlasFormat.SPINE);
    private ImageSize maxSize = new ImageSize(2048, 2048);
    private int maxPages = Integer.MAX_VALUE;
    private int padding = 2;
    private int border;
    private int extrude;
    private Set<Feature> features = EnumSet.of(Feature.TRIM, Feature.ROTATE, Feature.ALIAS, Feature.BLEED);
    private float scale = 1;
    private Effort effort = Effort.NORMAL;
    private List<Rig> skeletons = List.of();

    /** What can be turned on and off. The first four start on. */
    public enum Feature {
        /** Cut clear margins away. */
        TRIM,
        /** Turn sprites on their side where that packs tighter. */
        ROTATE,
        /** Store equal sprites once. */
        ALIAS,
        /** Give clear pixels the nearest visible colour. */
        BLEED,
        PREMULTIPLY,
        POWER_OF_TWO
    }

    private PackSettings() {}

    private static void require(boolean inRange, String what) {
        if (!inRange) {
            throw new IllegalArgumentException("The " + what + " is out of range");
        }
    }

    private PackSettings changed(Consumer<PackSettings> change) {
        PackSettings copy = new PackSettings();
        copy.formats = formats;
        copy.maxSize = maxSize;
        copy.maxPages = maxPages;
        copy.padding = padding;
        copy.border = border;
        copy.extrude = extrude;
        copy.features = EnumSet.copyOf(features);
        copy.scale = scale;
        copy.effort = effort;
        copy.skeletons = skeletons;
        change.accept(copy);
        return copy;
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
        return changed(copy -> {
            copy.features.remove(feature);
            if (on) {
                copy.features.add(feature);
            }
        });
    }

    public PackSettings withScale(float factor) {
        require(factor > 0 && Float.isFinite(factor), "scale");
        return changed(copy -> copy.scale = factor);
    }

    public PackSettings withEffort(Effort level) {
        return changed(copy -> copy.effort = level);
    }

    /** Whatever the meshes of these skeletons sample is never trimmed away. */
    public PackSettings withSkeletons(List<Rig> rigs) {
        return changed(copy -> copy.skeletons = List.copyOf(rigs));
    }

    List<AtlasFormat> formats() {
        return formats;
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

    boolean has(Feature feature) {
        return features.contains(feature);
    }

    AlphaMode alpha() {
        return has(Feature.PREMULTIPLY) ? AlphaMode.PREMULTIPLIED : AlphaMode.STRAIGHT;
    }

    boolean trims() {
        return has(Feature.TRIM) && formats.stream().allMatch(AtlasFormat::allowsTrim);
    }

    /** How far anticlockwise a turned sprite is stored; 0 if none may be turned. */
    int turnDegrees() {
        int degrees = formats.isEmpty() ? 0 : formats.get(0).turnDegrees();
        return has(Feature.ROTATE) && formats.stream().allMatch(format -> format.turnDegrees() == degrees)
                ? degrees
                : 0;
    }

    PageRules pageRules() {
        Box largest = new Box(maxSize.width(), maxSize.height());
        return new PageRules(largest, padding, border, has(Feature.POWER_OF_TWO), turnDegrees() != 0);
    }
}
