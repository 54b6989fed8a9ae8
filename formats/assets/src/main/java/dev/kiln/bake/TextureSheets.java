package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.geometry.Affine;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Bleed;
import dev.kiln.image.ImageSize;
import dev.kiln.image.Pixels;
import dev.kiln.image.Resampler;
import dev.kiln.io.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The textures of a baked result: pages and tinted copies of images, side by side on as few sheets as hold them. */
@Internal
public final class TextureSheets {
    /** The most that graphics cards load. */
    private static final int LONGEST_SIDE = 16_384;

    /** Patches share a sheet up to this size, which every desktop and most phones can load. */
    public static final int LONGEST_SHARED_SIDE = 8192;

    /** A sampler may wrap round and patches have neighbours, so each one's edge is repeated this far. */
    private static final int MARGIN = 1;

    private final Textures textures;
    private final Map<PagePatch, Spot> spots = new LinkedHashMap<>();
    private final List<ImageSize> sizes = new ArrayList<>();

    /** Where a patch's top left lies, in pixels. */
    private record Spot(int sheet, int x, int y) {}

    /** Lays the patches out. Throws an {@link AssetException} for one that engines cannot load. */
    public TextureSheets(Textures textures, List<PagePatch> patches) {
        this.textures = textures;
        Set<PagePatch> waiting = patches.stream()
                .sorted(Comparator.comparingInt(patch -> -patch.height()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
        while (!waiting.isEmpty()) {
            Map<PagePatch, Spot> sheet = fullestSheet(waiting);
            if (sheet.size() <= 1) {
                PagePatch alone = requireLoadable(waiting.iterator().next());
                sheet = Map.of(alone, new Spot(sizes.size(), 0, 0));
            }
            sizes.add(extent(sheet));
            spots.putAll(sheet);
            waiting.removeAll(sheet.keySet());
        }
    }

    private PagePatch requireLoadable(PagePatch patch) {
        if (Math.max(patch.width(), patch.height()) > LONGEST_SIDE) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    Location.of(textures.images().get(patch.page()).file()),
                    "the page is " + patch.pageSize() + ", and engines load sides up to " + LONGEST_SIDE,
                    "Pack it onto smaller pages.");
        }
        return patch;
    }

    /** Tries rows of each power-of-two width, and keeps the layout with the most patches, and then the smallest. */
    private Map<PagePatch, Spot> fullestSheet(Set<PagePatch> patches) {
        Comparator<Map<PagePatch, Spot>> better = Comparator.<Map<PagePatch, Spot>>comparingInt(Map::size)
                .thenComparingInt(sheet ->
                        -padded(extent(sheet)).width() - padded(extent(sheet)).height());
        return IntStream.iterate(64, width -> width <= LONGEST_SHARED_SIDE, width -> 2 * width)
                .mapToObj(width -> rows(patches, width))
                .max(better)
                .orElseThrow();
    }

    private Map<PagePatch, Spot> rows(Set<PagePatch> tallestFirst, int sheetWidth) {
        Map<PagePatch, Spot> sheet = new LinkedHashMap<>();
        int x = 0;
        int top = 0;
        int bottom = 0;
        for (PagePatch patch : tallestFirst) {
            int width = patch.width() + 2 * MARGIN;
            int height = patch.height() + 2 * MARGIN;
            if (x + width > sheetWidth) {
                x = 0;
                top = bottom;
            }
            if (patch.width() <= sheetWidth && top + height <= LONGEST_SHARED_SIDE) {
                // A page as wide as the sheet goes without side margins, which would double the sheet.
                sheet.put(patch, new Spot(sizes.size(), width > sheetWidth ? 0 : x + MARGIN, top + MARGIN));
                x += width;
                bottom = Math.max(bottom, top + height);
            }
        }
        return sheet;
    }

    /** A patch that starts at the sheet's edge has no margin in that direction. */
    private static ImageSize extent(Map<PagePatch, Spot> sheet) {
        int width = 1;
        int height = 1;
        for (Map.Entry<PagePatch, Spot> entry : sheet.entrySet()) {
            Spot spot = entry.getValue();
            width = Math.max(width, spot.x() + entry.getKey().width() + Math.min(MARGIN, spot.x()));
            height = Math.max(height, spot.y() + entry.getKey().height() + Math.min(MARGIN, spot.y()));
        }
        return new ImageSize(width, height);
    }

    private static ImageSize padded(ImageSize size) {
        return new ImageSize(Integer.highestOneBit(2 * size.width() - 1), Integer.highestOneBit(2 * size.height() - 1));
    }

    public ImageSize size(int sheet) {
        return sizes.get(sheet);
    }

    public int count() {
        return sizes.size();
    }

    public long paddedTexels() {
        return sizes.stream()
                .map(TextureSheets::padded)
                .mapToLong(size -> (long) size.width() * size.height())
                .sum();
    }

    /** 0 if there is no sheet. */
    public int longestSide() {
        return sizes.stream()
                .mapToInt(size -> Math.max(size.width(), size.height()))
                .max()
                .orElse(0);
    }

    /** Pads each sheet on the right and below, so that texel edges fall on half-precision coordinates. */
    public void padToPowersOfTwo() {
        sizes.replaceAll(TextureSheets::padded);
    }

    public int sheetOf(PagePatch patch) {
        return spot(patch).sheet();
    }

    /** From the texture coordinates of a patch's page to those of its sheet. */
    public Affine toSheet(PagePatch patch) {
        Spot spot = spot(patch);
        double width = sizes.get(spot.sheet()).width();
        double height = sizes.get(spot.sheet()).height();
        return new Affine(
                patch.pageSize().width() / width,
                0,
                0,
                patch.pageSize().height() / height,
                (spot.x() - patch.x()) / width,
                (spot.y() - patch.y()) / height);
    }

    private Spot spot(PagePatch patch) {
        return Objects.requireNonNull(spots.get(patch));
    }

    /** In straight alpha, with colour spread into the clear pixels so that filtering draws no dark fringe. */
    public Pixels paint(int sheet) {
        ImageSize size = sizes.get(sheet);
        Limit.checkHeap(
                3 * 4L * size.width() * size.height(),
                Location.of(textures.places().file()));
        Pixels pixels = new Pixels(size.width(), size.height(), AlphaMode.STRAIGHT);
        Map<Integer, List<PagePatch>> byPage = spots.keySet().stream()
                .filter(patch -> sheetOf(patch) == sheet)
                .collect(Collectors.groupingBy(PagePatch::page, TreeMap::new, Collectors.toList()));
        byPage.forEach((page, patches) -> {
            ImageSize read = patches.get(0).pageSize();
            Pixels content = Resampler.resize(textures.decodePage(page), read.width(), read.height())
                    .converted(AlphaMode.STRAIGHT);
            Bleed.spread(content);
            patches.forEach(patch -> paint(patch, content, pixels));
        });
        return pixels;
    }

    private void paint(PagePatch patch, Pixels page, Pixels sheet) {
        Spot spot = spot(patch);
        int right = Math.min(sheet.width(), spot.x() + patch.width() + MARGIN);
        int bottom = Math.min(sheet.height(), spot.y() + patch.height() + MARGIN);
        for (int y = Math.max(0, spot.y() - MARGIN); y < bottom; y++) {
            for (int x = Math.max(0, spot.x() - MARGIN); x < right; x++) {
                sheet.set(x, y, patch.texel(page, x - spot.x(), y - spot.y()));
            }
        }
    }
}
