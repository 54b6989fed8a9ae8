package dev.kiln.compact;

import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.FrameList;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.image.AlphaMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code ATLS} chunk. */
final class AtlasCodec extends Codec {
    private static final Page NO_PAGE = new Page("", 0, 0, AlphaMode.STRAIGHT);
    private static final Region NO_REGION = Region.whole("", 0, 0, 0, 0, 0);
    private static final Region.Insets NO_INSETS = new Region.Insets(0, 0, 0, 0);

    private final NameCodec name = new NameCodec.Pool(coder).name();
    private final SymbolContext number = coder.field();
    private final SymbolContext flag = coder.field();
    private final DecimalFloat real = new DecimalFloat(coder, 1);
    private final SymbolContext page = coder.field();
    private final SymbolContext position = coder.field();
    private final SymbolContext size = coder.field();
    private final SymbolContext degrees = coder.field();
    private final SymbolContext trim = coder.field();
    private final SymbolContext index = coder.field();
    private Region latest = NO_REGION;

    private AtlasCodec(Coder coder) {
        super(coder);
    }

    static Atlas code(Coder coder, Atlas given) {
        AtlasCodec codec = new AtlasCodec(coder);
        List<Page> pages = codec.number.list(given.pages(), NO_PAGE, codec::page);
        List<Region> regions = codec.number.list(given.regions(), NO_REGION, codec::region);
        if (pages.stream().anyMatch(page -> (page.width() | page.height()) < 0)
                || regions.stream().anyMatch(region -> (region.width() | region.height()) < 0)) {
            throw coder.malformed("a page or region of negative size");
        }
        for (Region region : regions) {
            coder.index(region.page(), pages.size());
            coder.index(List.of(0, 90, 180, 270).indexOf(region.degrees()), 4);
        }
        FrameList blank = new FrameList("", List.of(), 0);
        return new Atlas(pages, regions, codec.number.list(given.animations(), blank, codec::frames));
    }

    private Page page(Page given) {
        Page.Sampling sampling = given.sampling();
        return new Page(
                name.code(given.file()),
                number.natural(given.width()),
                number.natural(given.height()),
                number.choice(given.alpha(), AlphaMode.values()),
                new Page.Sampling(
                        number.choice(sampling.minify(), Page.Filter.values()),
                        number.choice(sampling.magnify(), Page.Filter.values()),
                        flag.flag(sampling.repeatX()),
                        flag.flag(sampling.repeatY())),
                real.code(given.scale()));
    }

    private Region region(Region given) {
        String label = name.code(given.name(), latest.name());
        int width = size.near(given.width(), latest.width());
        int height = size.near(given.height(), latest.height());
        Region.Trim cut = given.trim();
        latest = new Region(
                label,
                page.near(given.page(), latest.page()),
                position.near(given.x(), latest.x()),
                position.near(given.y(), latest.y()),
                width,
                height,
                90 * degrees.natural(given.degrees() / 90),
                new Region.Trim(
                        trim.near(cut.left(), 0),
                        trim.near(cut.top(), 0),
                        trim.near(cut.sourceWidth(), width),
                        trim.near(cut.sourceHeight(), height)),
                index.near(given.index(), latest.index()),
                flag.flag(given.ninePatch() != null) ? ninePatch(given.ninePatch()) : null,
                flag.flag(given.pivot() != null) ? pivot(given.pivot()) : null);
        return latest;
    }

    private Region.NinePatch ninePatch(Region.@Nullable NinePatch patch) {
        Region.NinePatch given = patch != null ? patch : new Region.NinePatch(NO_INSETS, null);
        return new Region.NinePatch(
                insets(given.borders()), flag.flag(given.padding() != null) ? insets(given.padding()) : null);
    }

    private Region.Insets insets(Region.@Nullable Insets insets) {
        Region.Insets given = insets != null ? insets : NO_INSETS;
        return new Region.Insets(
                number.natural(given.left()),
                number.natural(given.right()),
                number.natural(given.top()),
                number.natural(given.bottom()));
    }

    private Region.Pivot pivot(Region.@Nullable Pivot pivot) {
        Region.Pivot given = pivot != null ? pivot : new Region.Pivot(0, 0);
        return new Region.Pivot(real.code(given.x()), real.code(given.y()));
    }

    private FrameList frames(FrameList given) {
        return new FrameList(
                name.code(given.name()), number.list(given.frames(), "", name::code), real.code(given.fps()));
    }
}
