package dev.kiln.check;

import dev.kiln.atlas.Page;
import dev.kiln.atlas.Region;
import dev.kiln.diagnostic.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Two regions of a page whose rectangles touch or overlap. {@code first} comes earlier in the atlas. */
record AdjacentRegions(Region first, Region second) {
    /** Only a page on which everything lies on everything else has more. */
    private static final int MOST_PAIRS = 200_000;

    /** The pairs among regions that lie on the page, taking exact aliases as one. */
    static List<AdjacentRegions> on(Page page, List<Region> regions) {
        Map<List<Integer>, Region> distinct = new LinkedHashMap<>();
        for (Region region : regions) {
            if (page.holds(region) && region.width() > 0 && region.height() > 0) {
                distinct.putIfAbsent(List.of(region.x(), region.y(), right(region), bottom(region)), region);
            }
        }
        List<Region> all = List.copyOf(distinct.values());
        // A sweep along the page's longer side compares each region only with those level with it.
        boolean wide = page.width() >= page.height();
        ToIntFunction<Region> start = wide ? Region::x : Region::y;
        ToIntFunction<Region> end = wide ? AdjacentRegions::right : AdjacentRegions::bottom;
        int[] order = IntStream.range(0, all.size())
                .boxed()
                .sorted(Comparator.comparingInt(index -> start.applyAsInt(all.get(index))))
                .mapToInt(Integer::intValue)
                .toArray();
        List<AdjacentRegions> pairs = new ArrayList<>();
        for (int i = 0; i < order.length && pairs.size() < MOST_PAIRS; i++) {
            Region one = all.get(order[i]);
            int reach = end.applyAsInt(one);
            for (int j = i + 1; j < order.length && start.applyAsInt(all.get(order[j])) <= reach; j++) {
                Region other = all.get(order[j]);
                AdjacentRegions pair =
                        order[i] < order[j] ? new AdjacentRegions(one, other) : new AdjacentRegions(other, one);
                if (pair.width() >= 0 && pair.height() >= 0 && pair.width() + pair.height() > 0) {
                    pairs.add(pair);
                }
            }
        }
        return pairs;
    }

    boolean overlap() {
        return width() > 0 && height() > 0;
    }

    /** With {@link #top}, {@link #width} and {@link #height}, the shared rectangle: a line if they only touch. */
    int left() {
        return Math.max(first.x(), second.x());
    }

    int top() {
        return Math.max(first.y(), second.y());
    }

    int width() {
        return Math.min(right(first), right(second)) - left();
    }

    int height() {
        return Math.min(bottom(first), bottom(second)) - top();
    }

    String names() {
        return Words.quoted(first.name()) + " and " + Words.quoted(second.name());
    }

    private static int right(Region region) {
        return region.x() + region.widthOnPage();
    }

    private static int bottom(Region region) {
        return region.y() + region.heightOnPage();
    }
}
