package dev.kiln.laya.sk;

import dev.kiln.Internal;
import dev.kiln.atlas.Atlas;
import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.diagnostic.Suggestions;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.io.FileNames;
import dev.kiln.io.Limit;
import dev.kiln.laya.LayaContext;
import dev.kiln.laya.sk.SkFile.SkAttachment;
import dev.kiln.laya.sk.SkFile.SkRegion;
import dev.kiln.rig.Floats;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The atlas of a {@code .sk}. Its table does not say which regions are turned; only their attachments do. */
@Internal
public final class SkPages {
    private static final int CORNER_NUMBERS = 8;
    /** Keeps sums of coordinates far from overflowing. */
    private static final int LARGEST_COORDINATE = 1 << 24;

    private final SkFile file;
    private final LayaContext context;
    private final Map<String, SkRegion> table = new LinkedHashMap<>();
    private final Map<String, Integer> pageIndexes = new HashMap<>();
    private final List<Page> pages = new ArrayList<>();
    private final List<ImageSource> images = new ArrayList<>();
    private final Map<String, Region> regions = new LinkedHashMap<>();

    /**
     * A page that is not there is an error only if {@code pagesNeeded}.
     *
     * @param knownSize of every page; null to look at their files
     */
    public SkPages(SkFile file, LayaContext context, boolean pagesNeeded, @Nullable ImageSize knownSize) {
        this.file = file;
        this.context = context;
        file.regions().forEach(region -> table.put(region.name(), region));
        List<SkAttachment> cornered = file.skins().stream()
                .flatMap(skin -> skin.slots().values().stream())
                .flatMap(List::stream)
                .filter(SkPages::hasCorners)
                .toList();
        for (SkRegion region : file.regions()) {
            if (pageIndexes.putIfAbsent(region.page(), pages.size()) == null) {
                if (knownSize == null) {
                    addPage(region, cornered, pagesNeeded);
                } else {
                    pages.add(new Page(region.page(), knownSize.width(), knownSize.height(), AlphaMode.STRAIGHT));
                }
            }
        }
        if (!pages.isEmpty()) {
            cornered.forEach(this::regionOf);
        }
    }

    private static boolean hasCorners(SkAttachment attachment) {
        return attachment.kind() == SkAttachment.Kind.REGION && attachment.uvs().size() == CORNER_NUMBERS;
    }

    private void addPage(SkRegion first, List<SkAttachment> cornered, boolean needed) {
        Location where = context.places().of(first);
        Path path = context.inputs().locate(FileNames.resolve(context.folder(), first.page(), where));
        ImageSource image = ImageSource.onDisk(path, context.inputs());
        Optional<ImageSize> implied = cornered.stream()
                .flatMap(attachment -> impliedSize(attachment, first.page()).stream())
                .findFirst();
        ImageSize size;
        if (context.inputs().isFile(path)) {
            ImageSize real = image.size();
            size = implied.filter(it -> differs(it, real)).orElse(real);
            if (!size.equals(real)) {
                context.diagnostics()
                        .warn(
                                Rule.PAGE_SIZE_MISMATCH,
                                where,
                                "page \"" + first.page() + "\" is " + real.width() + " x " + real.height()
                                        + ", but the skeleton was made for " + size.width() + " x " + size.height(),
                                "Convert it again, unless the page was resized on purpose.");
            }
        } else {
            size = implied.orElseGet(() -> extentOf(first.page()));
            if (needed) {
                String problem = "page \"" + first.page() + "\" is not beside the skeleton";
                context.diagnostics().add(Rule.PAGE_MISSING, where, problem, "Copy it there, under this very name.");
            }
        }
        pages.add(context.places()
                .put(new Page(first.page(), size.width(), size.height(), context.alphaOrStraight()), where));
        images.add(image);
    }

    /** By more than the rounding of texture coordinates explains. */
    private static boolean differs(ImageSize one, ImageSize other) {
        return Math.abs(one.width() - other.width()) > 2 + other.width() / 50
                || Math.abs(one.height() - other.height()) > 2 + other.height() / 50;
    }

    /** A region's far corner is given both in pixels and as a fraction of the page. */
    private Optional<ImageSize> impliedSize(SkAttachment attachment, String page) {
        SkRegion region = table.get(attachment.region());
        Floats uvs = attachment.uvs();
        if (region == null || !region.page().equals(page) || degreesOf(uvs) > 90) {
            return Optional.empty();
        }
        int width = pixels((region.x() + region.width()) / Math.max(uvs.get(0), uvs.get(4)));
        int height = pixels((region.y() + region.height()) / Math.max(uvs.get(1), uvs.get(5)));
        boolean plausible = Math.min(width, height) > 0 && Math.max(width, height) <= Limit.IMAGE_SIDE.most();
        return plausible ? Optional.of(new ImageSize(width, height)) : Optional.empty();
    }

    private ImageSize extentOf(String page) {
        int width = 1;
        int height = 1;
        for (SkRegion region : file.regions()) {
            if (region.page().equals(page)) {
                width = Math.max(width, pixels(region.x() + region.width()));
                height = Math.max(height, pixels(region.y() + region.height()));
            }
        }
        return new ImageSize(width, height);
    }

    /** By where the image's bottom left corner lies from its top right one. */
    private static int degreesOf(Floats corners) {
        boolean below = corners.get(1) >= corners.get(5);
        if (corners.get(0) <= corners.get(4)) {
            return below ? 0 : 270;
        }
        return below ? 90 : 180;
    }

    private static int pixels(double value) {
        return (int) Math.max(-LARGEST_COORDINATE, Math.min(LARGEST_COORDINATE, Math.round(value)));
    }

    /** What an attachment shows. An unknown name is tried less its last letter, and then means the last page. */
    public Region regionOf(SkAttachment attachment) {
        String name = attachment.region();
        Location where = context.places().of(attachment);
        SkRegion entry = table.getOrDefault(name, table.get(name.substring(0, Math.max(0, name.length() - 1))));
        if (entry == null) {
            entry = wholePage(name, where);
        }
        if (hasCorners(attachment)) {
            return register(turned(entry, attachment.uvs()), where);
        }
        Region known = regions.get(entry.name());
        return known != null ? known : register(upright(entry), context.places().of(entry));
    }

    private SkRegion wholePage(String name, Location where) {
        String problem = "the skeleton's table has no region \"" + name + "\"";
        if (pages.isEmpty()) {
            throw new AssetException(Rule.REGION_MISSING, where, problem, "Convert it again, with its atlas.");
        }
        String remedy = Suggestions.didYouMean(name, table.keySet(), "Convert it again, with its atlas.");
        context.diagnostics().warn(Rule.IMAGE_MISSING, where, problem + ", so Laya takes the whole page", remedy);
        Page page = pages.get(pageOf(file.regions().get(file.regions().size() - 1)));
        return new SkRegion(page.file(), name, 0, 0, page.width(), page.height(), 0, 0, page.width(), page.height());
    }

    private int pageOf(SkRegion entry) {
        return pageIndexes.getOrDefault(entry.page(), 0);
    }

    /** A mesh from Spine may lie turned in its rectangle, so nothing is assumed about what was trimmed from it. */
    private Region upright(SkRegion entry) {
        int width = Math.max(1, pixels(entry.width()));
        int height = Math.max(1, pixels(entry.height()));
        Region.Trim trim = file.dragonBones()
                ? new Region.Trim(
                        pixels(-entry.offsetX()),
                        pixels(-entry.offsetY()),
                        sizeOr(entry.sourceWidth(), width),
                        sizeOr(entry.sourceHeight(), height))
                : new Region.Trim(0, 0, width, height);
        return new Region(entry.name(), pageOf(entry), pixels(entry.x()), pixels(entry.y()), width, height, 0, trim);
    }

    private Region turned(SkRegion entry, Floats corners) {
        Page page = pages.get(pageOf(entry));
        int degrees = degreesOf(corners);
        // The engine swaps the table's sizes for this turn only.
        boolean swapped = degrees == 90;
        int width = Math.max(1, pixels(swapped ? entry.height() : entry.width()));
        int height = Math.max(1, pixels(swapped ? entry.width() : entry.height()));
        int sourceWidth = sizeOr(swapped ? entry.sourceHeight() : entry.sourceWidth(), width);
        int sourceHeight = sizeOr(swapped ? entry.sourceWidth() : entry.sourceHeight(), height);
        int top = sourceHeight - height - pixels(entry.offsetY());
        Region.Trim trim = new Region.Trim(pixels(entry.offsetX()), top, sourceWidth, sourceHeight);
        int x = pixels(Math.min(corners.get(0), corners.get(4)) * page.width());
        int y = pixels(Math.min(corners.get(1), corners.get(5)) * page.height());
        return new Region(entry.name(), pageOf(entry), x, y, width, height, degrees, trim);
    }

    private static int sizeOr(float size, int fallback) {
        return pixels(size) > 0 ? pixels(size) : fallback;
    }

    /** Attachments that share a name but not a rectangle get a region each. */
    private Region register(Region region, Location where) {
        for (int number = 1; ; number++) {
            Region named = number == 1 ? region : region.withName(region.name() + "#" + number);
            Region known = regions.computeIfAbsent(
                    named.name(), name -> context.places().put(named, where));
            if (known.equals(named)) {
                return known;
            }
        }
    }

    /** Texture coordinates over a page, as coordinates over one region's untrimmed image. */
    public Floats withinRegion(Floats pageUvs, Region region) {
        Page page = pages.get(region.page());
        Region.Trim trim = region.trim();
        double x = region.pageX(-trim.left(), -trim.top());
        double y = region.pageY(-trim.left(), -trim.top());
        int right = trim.sourceWidth() - trim.left();
        int bottom = trim.sourceHeight() - trim.top();
        Affine toPage = new Affine(
                region.pageX(right, -trim.top()) - x,
                region.pageY(right, -trim.top()) - y,
                region.pageX(-trim.left(), bottom) - x,
                region.pageY(-trim.left(), bottom) - y,
                x,
                y);
        float[] uvs = pageUvs.toArray();
        for (int i = 0; i + 1 < uvs.length; i += 2) {
            Affine.Point uv = toPage.unapply(new Affine.Point(uvs[i] * page.width(), uvs[i + 1] * page.height()));
            uvs[i] = (float) uv.x();
            uvs[i + 1] = (float) uv.y();
        }
        return Floats.of(uvs);
    }

    /** With the regions that attachments show. */
    public Textures textures() {
        return new Textures(new Atlas(pages, List.copyOf(regions.values()), List.of()), images, context.places());
    }
}
