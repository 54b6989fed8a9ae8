package dev.kiln.packer.layout;

import java.util.SortedMap;

/** Fills bins one after another from a fixed set of boxes. The searches run it again and again with other plans. */
sealed interface BinFiller permits SkylineFiller, OutlineFiller {
    /** Preferences are four switches, whose meaning is each filler's own. These suit most sets. */
    int USUAL_PREFERENCES = 1;

    int ALL_PREFERENCES = 15;

    static BinFiller of(PaddedBoxes boxes) {
        return boxes.outlines.isEmpty() ? new SkylineFiller(boxes) : new OutlineFiller(boxes);
    }

    /** Starts again with nothing placed. Each entry of the order is 2 x a box's index, plus 1 to favour turning it. */
    void start(int[] order, int preferences);

    /** Fills the next bin from what is left. It may stop early once more than {@code mostLeftOut} has not fitted. */
    void fill(int width, int height, long mostLeftOut);

    long totalArea();

    long unplacedArea();

    /** Of the latest bin; 0 if nothing went into it. */
    int usedWidth();

    int usedHeight();

    /** Steps taken in all. Searches are bounded by it, not by time. */
    long work();

    /** The places of the boxes that have one, by index. */
    SortedMap<Integer, BoxPosition> positions(int border);
}
