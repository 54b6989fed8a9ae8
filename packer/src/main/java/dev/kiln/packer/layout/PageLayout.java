package dev.kiln.packer.layout;

import dev.kiln.Internal;
import java.util.List;

/**
 * Rectangles on pages.
 *
 * @param spots one for each rectangle, in their order
 */
@Internal
public record PageLayout(List<Box> pages, List<BoxPosition> spots) {
    public PageLayout {
        pages = List.copyOf(pages);
        spots = List.copyOf(spots);
    }

    public long area() {
        return pages.stream().mapToLong(Box::area).sum();
    }

    /** Fewer pages, or as many with less area. */
    boolean isBetterThan(PageLayout other) {
        return pages.size() != other.pages.size() ? pages.size() < other.pages.size() : area() < other.area();
    }
}
