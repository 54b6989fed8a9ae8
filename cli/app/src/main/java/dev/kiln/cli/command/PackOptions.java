package dev.kiln.cli.command;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.flax.content.FlaxColorSpace;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.packer.AtlasFiles;
import dev.kiln.packer.PackSettings;
import dev.kiln.packer.descriptor.AtlasFormat;
import dev.kiln.pipeline.job.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every command that packs. */
final class PackOptions {

    private static final float LEAST_SCALE = 0.001f;
    private static final float MOST_SCALE = 16;
    private static final float MOST_PIVOT = 100;

    private enum TextureFilter {
        NEAREST,
        LINEAR,
        MIPMAP
    }

    private enum Axes {
        X,
        Y,
        XY,
        NONE
    }

    @Option(
            names = "--format",
            paramLabel = "NAME",
            split = ",",
            description = "spine, spine3, libgdx, laya, pixi, phaser, cocos, starling, godot, css or flax;"
                    + " several share the pages. Default: spine.")
    private List<AtlasFormat> formats = new ArrayList<>();

    @Option(names = "--max-size", paramLabel = "N|WxH", description = "The largest page. Default: 2048.")
    private String maxSize = "2048";

    @Option(names = "--max-pages", paramLabel = "N", description = "Fail if more pages are needed.")
    private int maxPages = Integer.MAX_VALUE;

    @Option(names = "--padding", paramLabel = "N", description = "Pixels between sprites. Default: 2.")
    private int padding = 2;

    @Option(names = "--border", paramLabel = "N", description = "Pixels at the page's edge. Default: 0.")
    private int border;

    @Option(names = "--extrude", paramLabel = "N", description = "Repeat each sprite's edge outwards. Default: 0.")
    private int extrude;

    @Option(
            names = "--trim",
            negatable = true,
            description = "Cut clear margins away. Default: on, but pack to spine or spine3 needs --skeleton.")
    private @Nullable Boolean trim;

    @Option(names = "--rotate", negatable = true, description = "Turn sprites if the format allows. Default: on.")
    private @Nullable Boolean rotate;

    @Option(names = "--alias", negatable = true, description = "Store equal sprites once. Default: on.")
    private @Nullable Boolean alias;

    @Option(names = "--bleed", negatable = true, description = "Spread colour into clear pixels. Default: on.")
    private @Nullable Boolean bleed;

    @Option(
            names = "--premultiply",
            negatable = true,
            description = "Write premultiplied alpha. Default: off, or as a repacked atlas has it.")
    private @Nullable Boolean premultiply;

    @Option(
            names = "--filter",
            paramLabel = "NAME",
            description = "nearest, linear or mipmap; nearest also scales with hard pixels."
                    + " Default: linear, or a repacked atlas's.")
    private @Nullable TextureFilter filter;

    @Option(
            names = "--repeat",
            paramLabel = "AXES",
            arity = "0..1",
            fallbackValue = "xy",
            description = "x, y, xy or none: how the pages wrap. Default: none, or as a repacked atlas does.")
    private @Nullable Axes repeat;

    @Option(
            names = "--pivot",
            paramLabel = "X,Y",
            split = ",",
            hideParamSyntax = true,
            description =
                    "Every sprite's origin, in fractions of its size from the top left: 0.5,1 is the bottom centre.")
    private List<Float> pivot = new ArrayList<>();

    @Option(names = "--pot", description = "Make each side of a page a power of two.")
    private boolean powerOfTwo;

    @Option(
            names = "--scale",
            paramLabel = "FACTOR",
            split = ",",
            description = "Resize the sprites. Of several, each but 1 is written to PREFIX@<factor>x.")
    private List<Float> scales = new ArrayList<>();

    @Option(names = "--effort", paramLabel = "LEVEL", description = "fast, normal or max. Default: normal.")
    private Effort effort = Effort.NORMAL;

    @Option(
            names = "--flax-color-space",
            paramLabel = "SPACE",
            description = "gamma or linear. Default: that of the Flax project written into, else gamma.")
    private @Nullable FlaxColorSpace flaxColorSpace;

    /** Throws a {@link UsageException} for a wrong option, so call it before any long work. */
    PackSettings toSettings(Path prefix) {
        UsageException.require(
                flaxColorSpace == null || formats.contains(AtlasFormat.FLAX),
                "--flax-color-space works only with --format flax");
        boolean linear = formats.contains(AtlasFormat.FLAX)
                && FlaxColorSpace.LINEAR
                        == Objects.requireNonNullElseGet(
                                flaxColorSpace, () -> FlaxColorSpace.ofProjectAt(FileNames.folder(prefix)));
        requireWithin("--max-pages", maxPages, 1, Integer.MAX_VALUE);
        requireWithin("--padding", padding, 0, PackSettings.MOST_SPACING);
        requireWithin("--border", border, 0, PackSettings.MOST_SPACING);
        requireWithin("--extrude", extrude, 0, PackSettings.MOST_SPACING);
        UsageException.require(
                scales.stream().allMatch(scale -> scale >= LEAST_SCALE && scale <= MOST_SCALE),
                "--scale must be from 0.001 to 16");
        ImageSize largest = largestPage();
        PackSettings settings = PackSettings.DEFAULT
                .withFormats(formats.isEmpty() ? List.of(AtlasFormat.SPINE) : formats)
                .withMaxSize(largest.width(), largest.height())
                .withMaxPages(maxPages)
                .withSpacing(padding, border, extrude)
                .with(PackSettings.Feature.POWER_OF_TWO, powerOfTwo)
                .with(PackSettings.Feature.FLAX_LINEAR_COLOR, linear)
                .withEffort(effort);
        settings = switched(settings, PackSettings.Feature.TRIM, trim);
        settings = switched(settings, PackSettings.Feature.ROTATE, rotate);
        settings = switched(settings, PackSettings.Feature.ALIAS, alias);
        settings = switched(settings, PackSettings.Feature.BLEED, bleed);
        settings = switched(settings, PackSettings.Feature.PREMULTIPLY, premultiply);
        if (filter != null) {
            settings = settings.withFilter(
                    filter == TextureFilter.MIPMAP
                            ? Page.Filter.MIPMAP_LINEAR_LINEAR
                            : Page.Filter.valueOf(filter.name()));
        }
        if (repeat != null) {
            settings =
                    settings.withRepeat(repeat == Axes.X || repeat == Axes.XY, repeat == Axes.Y || repeat == Axes.XY);
        }
        return pivot.isEmpty() ? settings : settings.withPivot(origin());
    }

    /** As {@link #toSettings}, for rendered frames: no mesh samples their margins. */
    PackSettings toFrameSettings(Path prefix) {
        return toSettings(prefix).with(PackSettings.Feature.TRIM, trim == null || trim);
    }

    private static PackSettings switched(PackSettings settings, PackSettings.Feature feature, @Nullable Boolean on) {
        return on == null ? settings : settings.with(feature, on);
    }

    private Region.Pivot origin() {
        boolean valid = pivot.size() == 2 && pivot.stream().allMatch(fraction -> Math.abs(fraction) <= MOST_PIVOT);
        UsageException.require(valid, "--pivot must be two fractions of a sprite's size, such as 0.5,1");
        return new Region.Pivot(pivot.get(0), pivot.get(1));
    }

    /** The longest side that a sprite may have, before it is scaled. */
    double longestSprite() {
        ImageSize page = largestPage();
        float scale = scales.stream().max(Float::compare).orElse(1f);
        return (Math.max(page.width(), page.height()) - 2.0 * (border + extrude)) / scale;
    }

    private ImageSize largestPage() {
        if (!maxSize.matches("\\d{1,6}(x\\d{1,6})?")) {
            throw new UsageException("--max-size must be a number of pixels such as 2048, or two such as 2048x1024");
        }
        String[] sides = maxSize.split("x", -1);
        ImageSize size = new ImageSize(Integer.parseInt(sides[0]), Integer.parseInt(sides[sides.length - 1]));
        requireWithin("--max-size", size.width(), 1, (int) Limit.IMAGE_SIDE.most());
        requireWithin("--max-size", size.height(), 1, (int) Limit.IMAGE_SIDE.most());
        if (Math.min(size.width(), size.height()) <= 2 * (border + extrude)) {
            throw new UsageException("--border and --extrude leave no room on a page of " + size);
        }
        return size;
    }

    private static void requireWithin(String option, int value, int least, int most) {
        String range = most == Integer.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
        UsageException.require(value >= least && value <= most, option + " must be " + range);
    }

    /** As given: empty for the default. */
    List<AtlasFormat> formats() {
        return formats;
    }

    /** The files that {@code -o} means. An extension such as {@code .png} is no part of the prefix. */
    static AtlasFiles filesAt(Path prefix) {
        String name = FileNames.name(prefix).replaceFirst("\\.(png|webp|ktx2|atlas|json|plist|xml|css|tres|flax)$", "");
        if (name.isEmpty() || name.equals(".") || name.equals("..")) {
            throw new UsageException("-o must end in the name of the atlas, as out/hero does");
        }
        return new AtlasFiles(prefix.resolveSibling(name));
    }

    /** The factors to pack at, each once. */
    List<Float> scales() {
        return scales.isEmpty() ? List.of(1f) : scales.stream().distinct().toList();
    }
}
