package dev.kiln.packer.layout;

import dev.kiln.Internal;
import java.util.List;

/**
 * What a page may be. The search adds the padding to the right of and below every rectangle, and fits those into a
 * <em>bin</em>: the page less its border, plus the one padding that may overhang.
 *
 * @param largest the largest page; with {@code powerOfTwo} its sides are rounded down
 * @param padding pixels between rectangles
 * @param border pixels between the rectangles and the page's edge
 */
@Internal
public record PageConstraints(Box largest, int padding, int border, boolean powerOfTwo, boolean mayTurn) {
    public PageConstraints {
        if (powerOfTwo) {
            largest = new Box(Integer.highestOneBit(largest.width()), Integer.highestOneBit(largest.height()));
        }
    }

    public boolean fits(Box box) {
        int width = largest.width() - 2 * border;
        int height = largest.height() - 2 * border;
        return (box.width() <= width && box.height() <= height)
                || (mayTurn && !box.upright() && box.height() <= width && box.width() <= height);
    }

    Box largestBin() {
        return new Box(binSide(largest.width()), binSide(largest.height()));
    }

    /** The area that a rectangle takes up in a bin. */
    long paddedArea(Box box) {
        Outline outline = box.outline();
        return outline != null ? outline.area : (long) (box.width() + padding) * (box.height() + padding);
    }

    /** How many of the largest pages the rectangles would fill with no waste. */
    double pagesWorth(List<Box> boxes) {
        return (double) boxes.stream().mapToLong(this::paddedArea).sum()
                / largestBin().area();
    }

    /** The smallest page that holds the filler's latest bin. */
    Box pageAround(BinFiller filler) {
        return new Box(pageSide(filler.usedWidth()), pageSide(filler.usedHeight()));
    }

    /** The side of the smallest bin that is at least this long and uses all of its page. */
    int roundUpBinSide(double binSide) {
        return binSide(pageSide((int) Math.ceil(binSide)));
    }

    /** The side of the smallest page that holds this much of a bin. */
    int pageSide(int binSide) {
        int side = Math.max(1, binSide - padding + 2 * border);
        return powerOfTwo && side > 1 ? Integer.highestOneBit(side - 1) << 1 : side;
    }

    /** The side of the largest bin whose page is no longer than this. */
    int binSide(int pageSide) {
        return (powerOfTwo ? Integer.highestOneBit(Math.max(0, pageSide)) : pageSide) + padding - 2 * border;
    }
}
