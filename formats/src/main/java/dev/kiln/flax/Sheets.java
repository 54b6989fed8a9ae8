package dev.kiln.flax;

import dev.kiln.atlas.Textures;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.diagnostic.Rule;
import dev.kiln.image.AlphaMode;
import dev.kiln.image.Bleed;
import dev.kiln.image.ImageSize;
import dev.kiln.image.ImageSource;
import dev.kiln.image.Pixels;
import dev.kiln.io.Limit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.TreeMap;

/**
 * The textures of a written character. The engine draws a model's meshes in no fixed order, and a mesh has one texture,
 * so the atlas's pages are laid side by side on as few sheets as will hold them.
 */
final class Sheets {
    /** Half-precision coordinates are exact on a power-of-two texture up to this size. */
    static final int LONGEST_SIDE_FOR_HALVES = 2048;

    /** Pages share a sheet up to this size, which every desktop and most phones can load. */
    private static final int LONGEST_SHARED_SIDE = 8192;

    /** The engine's sampler wraps round and pages have neighbours, so each page's edge is repeated this far. */
    private static final int MARGIN = 1;

    private final Textures textures;
    private final Map<Integer, Spot> spots = new TreeMap<>();
    private final List<ImageSize> sizes = new ArrayList<>();

    /** Where a page lies, in pixels. */
    private record Spot(int sheet, int x, int y, ImageSize size) {}

    /** Lays out some of the pages. Throws an {@link AssetException} for one that the engine cannot load. */
    Sheets(Textures textures, SortedSet<Integer> pages) {
        this.textures = textures;
        Map<Integer, ImageSize> waiting = new LinkedHashMap<>();
        pages.stream()
                .map(page -> Map.entry(page, sizeOf(page)))
                .sorted(Comparator.comparingInt(page -> -page.getValue().height()))
                .forEach(page -> waiting.put(page.getKey(), page.getValue()));
        while (!waiting.isEmpty()) {
            Map<Integer, Spot> sheet = fullestSheet(waiting);
            if (sheet.size() <= 1) {
                int page = waiting.keySet().iterator().next();
                ImageSize size = Objects.requireNonNull(waiting.get(page));
                sheet = Map.of(page, new Spot(sizes.size(), 0, 0, size));
                sizes.add(size);
            } else {
                sizes.add(extent(sheet));
            }
            spots.putAll(sheet);
            waiting.keySet().removeAll(sheet.keySet());
        }
    }

    private ImageSize sizeOf(int page) {
        ImageSource image = textures.images().get(page);
        ImageSize size = image.size();
        if (longestSide(size) > Texture.LONGEST_SIDE) {
            throw new AssetException(
                    Rule.FEATURE_UNSUPPORTED,
                    Location.of(image.file()),
                    "the page is " + size.width() + " x " + size.height() + ", and Flax loads sides up to "
                            + Texture.LONGEST_SIDE,
                    "Pack it onto smaller pages.");
        }
        return size;
    }

    /** Tries rows of each power-of-two width, and keeps the layout with the most pages and then the shortest side. */
    private Map<Integer, Spot> fullestSheet(Map<Integer, ImageSize> pages) {
        Map<Integer, Spot> best = Map.of();
        for (int width = 64; width <= LONGEST_SHARED_SIDE; width *= 2) {
            Map<Integer, Spot> sheet = rows(pages, width);
            if (sheet.size() > best.size()
                    || (sheet.size() == best.size() && longestSide(extent(sheet)) < longestSide(extent(best)))) {
                best = sheet;
            }
        }
        return best;
    }

    private Map<Integer, Spot> rows(Map<Integer, ImageSize> tallestFirst, int sheetWidth) {
        Map<Integer, Spot> sheet = new TreeMap<>();
        int x = 0;
        int top = 0;
        int bottom = 0;
        for (Map.Entry<Integer, ImageSize> page : tallestFirst.entrySet()) {
            int width = page.getValue().width() + 2 * MARGIN;
            int height = page.getValue().height() + 2 * MARGIN;
            if (x + width > sheetWidth) {
                x = 0;
                top = bottom;
            }
            if (width <= sheetWidth && top + height <= LONGEST_SHARED_SIDE) {
                sheet.put(page.getKey(), new Spot(sizes.size(), x + MARGIN, top + MARGIN, page.getValue()));
                x += width;
                bottom = Math.max(bottom, top + height);
            }
        }
        return sheet;
    }

    private static ImageSize extent(Map<Integer, Spot> sheet) {
        int width = 0;
        int height = 0;
        for (Spot spot : sheet.values()) {
            width = Math.max(width, spot.x() + spot.size().width() + MARGIN);
            height = Math.max(height, spot.y() + spot.size().height() + MARGIN);
        }
        return new ImageSize(width, height);
    }

    private static int longestSide(ImageSize size) {
        return Math.max(size.width(), size.height());
    }

    int count() {
        return sizes.size();
    }

    /** 0 if there is no sheet. */
    int longestSide() {
        return sizes.stream().mapToInt(Sheets::longestSide).max().orElse(0);
    }

    /** Pads each sheet on the right and below, so that texel edges fall on half-precision coordinates. */
    void padToPowersOfTwo() {
        sizes.replaceAll(size -> new ImageSize(nextPowerOfTwo(size.width()), nextPowerOfTwo(size.height())));
    }

    private static int nextPowerOfTwo(int side) {
        return Integer.highestOneBit(2 * side - 1);
    }

    int sheetOf(int page) {
        return spot(page).sheet();
    }

    /** From a page's texture coordinates to those of its sheet. */
    Affine toSheet(int page) {
        Spot spot = spot(page);
        double width = sizes.get(spot.sheet()).width();
        double height = sizes.get(spot.sheet()).height();
        return new Affine(
                spot.size().width() / width, 0, 0, spot.size().height() / height, spot.x() / width, spot.y() / height);
    }

    private Spot spot(int page) {
        return Objects.requireNonNull(spots.get(page));
    }

    /** In straight alpha, with colour spread into the clear pixels so that filtering draws no dark fringe. */
    Pixels paint(int sheet) {
        ImageSize size = sizes.get(sheet);
        Limit.checkHeap(
                3 * 4L * size.width() * size.height(),
                Location.of(textures.places().file()));
        Pixels pixels = new Pixels(size.width(), size.height(), AlphaMode.STRAIGHT);
        spots.forEach((page, spot) -> {
            if (spot.sheet() == sheet) {
                Pixels content = textures.decodePage(page).converted(AlphaMode.STRAIGHT);
                Bleed.spread(content);
                pixels.paste(content, 0, 0, content.width(), content.height(), spot.x(), spot.y());
                repeatEdges(pixels, spot);
            }
        });
        return pixels;
    }

    private static void repeatEdges(Pixels sheet, Spot spot) {
        int right = spot.x() + spot.size().width() - 1;
        int bottom = spot.y() + spot.size().height() - 1;
        for (int y = Math.max(0, spot.y() - MARGIN); y <= Math.min(sheet.height() - 1, bottom + MARGIN); y++) {
            int nearestY = Math.max(spot.y(), Math.min(bottom, y));
            for (int x = Math.max(0, spot.x() - MARGIN); x <= Math.min(sheet.width() - 1, right + MARGIN); x++) {
                int nearestX = Math.max(spot.x(), Math.min(right, x));
                if (nearestX != x || nearestY != y) {
                    sheet.set(x, y, sheet.get(nearestX, nearestY));
                }
            }
        }
    }
}
