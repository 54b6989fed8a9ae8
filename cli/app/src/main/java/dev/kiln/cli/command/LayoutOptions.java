package dev.kiln.cli.command;

import dev.kiln.atlas.Page;
import dev.kiln.image.Effort;
import dev.kiln.image.ImageSize;
import dev.kiln.io.Limit;
import dev.kiln.packer.PackSettings;
import dev.kiln.pipeline.job.UsageException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How sprites are put on pages: the options of every command that packs. */
final class LayoutOptions {
    private static final String DEFAULT_MAX_SIZE = "2048";
    private static final int DEFAULT_PADDING = 2;
    private static final float LEAST_SCALE = 0.001f;
    private static final float MOST_SCALE = 16;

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

    @Option(names = "--max-size", paramLabel = "N|WxH", description = "The largest page. Default: 2048.")
    private String maxSize = DEFAULT_MAX_SIZE;

    @Option(names = "--max-pages", paramLabel = "N", description = "Fail if more pages are needed.")
    private int maxPages = Integer.MAX_VALUE;

    @Option(names = "--padding", paramLabel = "N", description = "Pixels between sprites. Default: 2.")
    private int padding = DEFAULT_PADDING;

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

    @Option(names = "--pot", description = "Make each side of a page a power of two.")
    private boolean powerOfTwo;

    @Option(names = "--effort", paramLabel = "LEVEL", description = "fast, normal or max. Default: normal.")
    private Effort effort = Effort.NORMAL;

    /** Throws a {@link UsageException} for a wrong option. */
    PackSettings toSettings() {
        requireWithin("--max-pages", maxPages, 1, Integer.MAX_VALUE);
        requireWithin("--padding", padding, 0, PackSettings.MOST_SPACING);
        requireWithin("--border", border, 0, PackSettings.MOST_SPACING);
        requireWithin("--extrude", extrude, 0, PackSettings.MOST_SPACING);
        ImageSize largest = largestPage();
        PackSettings settings = PackSettings.DEFAULT
                .withMaxSize(largest.width(), largest.height())
                .withMaxPages(maxPages)
                .withSpacing(padding, border, extrude)
                .with(PackSettings.Feature.POWER_OF_TWO, powerOfTwo)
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
        return repeat == null
                ? settings
                : settings.withRepeat(repeat == Axes.X || repeat == Axes.XY, repeat == Axes.Y || repeat == Axes.XY);
    }

    private static PackSettings switched(PackSettings settings, PackSettings.Feature feature, @Nullable Boolean on) {
        return on == null ? settings : settings.with(feature, on);
    }

    /** Whether any asks for more than the defaults. {@code --effort} does not count, as it changes no result's look. */
    boolean areGiven() {
        return !maxSize.equals(DEFAULT_MAX_SIZE)
                || maxPages != Integer.MAX_VALUE
                || padding != DEFAULT_PADDING
                || border != 0
                || extrude != 0
                || powerOfTwo
                || Stream.of(trim, rotate, alias, bleed, premultiply, filter, repeat)
                        .anyMatch(Objects::nonNull);
    }

    boolean mayTrim() {
        return trim == null || trim;
    }

    /** The longest side that a sprite may have on a page, in pixels. */
    int longestSide() {
        ImageSize page = largestPage();
        return Math.max(page.width(), page.height()) - 2 * (border + extrude);
    }

    static void requireScale(float factor) {
        UsageException.require(factor >= LEAST_SCALE && factor <= MOST_SCALE, "--scale must be from 0.001 to 16");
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
}
