package dev.kiln.atlas;

import dev.kiln.Internal;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Tells pages that were packed by polygons: some of their rectangles overlap without being aliases. */
@Internal
public final class RegionOverlaps {
    private record Edges(int left, int top, int right, int bottom) {}

    private RegionOverlaps() {}

    /** The indexes of such pages. */
    public static BitSet pagesOf(Atlas atlas) {
        BitSet nested = new BitSet();
        List<List<Region>> pages = atlas.regionsByPage();
        for (int page = 0; page < pages.size(); page++) {
            nested.set(page, anyOverlap(pages.get(page)));
        }
        return nested;
    }

    private static boolean anyOverlap(List<Region> regions) {
        List<Edges> rects = regions.stream()
                .filter(it -> it.width() > 0 && it.height() > 0)
                .map(it -> new Edges(it.x(), it.y(), it.x() + it.widthOnPage(), it.y() + it.heightOnPage()))
                .distinct()
                .sorted(Comparator.comparingInt(Edges::left))
                .toList();
        for (int i = 0; i < rects.size(); i++) {
            Edges one = rects.get(i);
            for (int j = i + 1; j < rects.size() && rects.get(j).left() < one.right(); j++) {
                if (rects.get(j).top() < one.bottom()
                        && one.top() < rects.get(j).bottom()) {
                    return true;
                }
            }
        }
        return false;
    }
}
