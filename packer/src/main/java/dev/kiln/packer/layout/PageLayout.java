package dev.kiln.packer.layout;

import dev.kiln.Internal;
import java.util.Comparator;
import java.util.List;

/**
 * Rectangles on pages.
 *
 * @param positions one for each rectangle, in their order
 */
@Internal
public record PageLayout(List<Box> pages, List<BoxPosition> positions) {
    /** By the number of pages, then by area. */
    public static final Comparator<PageLayout> BEST_FIRST =
            Comparator.<PageLayout>comparingInt(layout -> layout.pages.size()).thenComparingLong(PageLayout::area);

    public PageLayout {
        pages = List.copyOf(pages);
        positions = List.copyOf(positions);
    }

    public long area() {
        return pages.stream().mapToLong(Box::area).sum();
    }
}
