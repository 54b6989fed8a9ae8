package dev.kiln.packer.layout;

import java.util.Arrays;

/**
 * The rectangles still to be placed, in order of preference, with indexes that find the best one for a gap without
 * looking at the rest. A <em>piece</em> is a rectangle lying one way: 2 x its rank, plus 1 for its second way.
 * Both pieces of a rectangle that must stay upright are the same.
 */
final class UnplacedBoxes {
    static final int NONE = -1;

    private static final int NEVER_FITS = Integer.MAX_VALUE;

    /** How many pieces of one width or height are compared, so that thousands of equal tiles stay cheap. */
    private static final int LONGEST_SCAN = 12;

    private final PaddedBoxes boxes;
    private final boolean mayTurn;
    private final int[] widths;
    private final int[] heights;
    private final boolean[] taken;
    private final Chains byWidth;
    private final Chains byHeight;

    /** A binary tree over the ranks: each node holds the least width that a rectangle below it needs. */
    private final int[] narrowest;

    private final int firstLeaf;

    /** For each length, the pieces that have it, by rank. */
    private final class Chains {
        final int[] first;
        final int[] next = new int[widths.length];

        Chains(int longest) {
            first = new int[longest + 1];
            Arrays.fill(first, NONE);
        }

        void link(int[] lengths) {
            for (int length : lengths) {
                first[length] = NONE;
            }
            int step = mayTurn ? 1 : 2;
            for (int piece = lengths.length - step; piece >= 0; piece -= step) {
                next[piece] = first[lengths[piece]];
                first[lengths[piece]] = piece;
            }
        }

        int head(int length) {
            if (length >= first.length) {
                return NONE;
            }
            first[length] = skipTaken(first[length]);
            return first[length];
        }

        int after(int piece) {
            next[piece] = skipTaken(next[piece]);
            return next[piece];
        }

        private int skipTaken(int from) {
            int piece = from;
            while (piece != NONE && taken[piece >> 1]) {
                piece = next[piece];
            }
            return piece;
        }
    }

    UnplacedBoxes(PaddedBoxes boxes) {
        this.boxes = boxes;
        mayTurn = boxes.mayTurn;
        int count = boxes.widths.length;
        widths = new int[2 * count];
        heights = new int[2 * count];
        taken = new boolean[count];
        int longest = 0;
        for (int box = 0; box < count; box++) {
            longest = Math.max(longest, Math.max(boxes.widths[box], boxes.heights[box]));
        }
        byWidth = new Chains(longest);
        byHeight = new Chains(longest);
        firstLeaf = Integer.highestOneBit(count) << 1;
        narrowest = new int[2 * firstLeaf];
        Arrays.fill(narrowest, NEVER_FITS);
    }

    /** Puts every rectangle back. Each entry of the order is 2 x a rectangle's index, plus 1 to try it turned first. */
    void refill(int[] order) {
        for (int rank = 0; rank < order.length; rank++) {
            int upright = 2 * rank + (order[rank] & 1);
            int box = order[rank] >> 1;
            widths[upright] = boxes.widths[box];
            heights[upright] = boxes.heights[box];
            widths[upright ^ 1] = boxes.turnable[box] ? boxes.heights[box] : boxes.widths[box];
            heights[upright ^ 1] = boxes.turnable[box] ? boxes.widths[box] : boxes.heights[box];
        }
        Arrays.fill(taken, false);
        byWidth.link(widths);
        byHeight.link(heights);
    }

    /** Offers again the rectangles that were too tall for what was left of the last bin. */
    void startBin() {
        for (int rank = 0; rank < taken.length; rank++) {
            narrowest[firstLeaf + rank] = taken[rank] ? NEVER_FITS : leastWidth(rank, Integer.MAX_VALUE);
        }
        for (int node = firstLeaf - 1; node > 0; node--) {
            narrowest[node] = Math.min(narrowest[2 * node], narrowest[2 * node + 1]);
        }
    }

    int width(int piece) {
        return widths[piece];
    }

    int height(int piece) {
        return heights[piece];
    }

    /** No piece that still fits the bin is narrower. */
    int leastWidth() {
        return narrowest[1];
    }

    boolean isExhausted() {
        return narrowest[1] == NEVER_FITS;
    }

    void take(int piece) {
        taken[piece >> 1] = true;
        setLeastWidth(piece >> 1, NEVER_FITS);
    }

    /** The first piece that fits. Within one bin, {@code room} must never grow. */
    int firstFitting(int gap, int room) {
        while (narrowest[1] <= gap) {
            int node = 1;
            while (node < firstLeaf) {
                node = 2 * node + (narrowest[2 * node] <= gap ? 0 : 1);
            }
            int rank = node - firstLeaf;
            int least = leastWidth(rank, room);
            if (least <= gap) {
                return widths[2 * rank] <= gap && heights[2 * rank] <= room ? 2 * rank : 2 * rank + 1;
            }
            setLeastWidth(rank, least);
        }
        return NONE;
    }

    /** A piece exactly as wide as the gap: the first that is also level with a side, else the first. */
    int spanning(int gap, int room, int leftSide, int rightSide) {
        int found = NONE;
        int piece = byWidth.head(gap);
        for (int seen = 0; piece != NONE && seen < LONGEST_SCAN; seen++, piece = byWidth.after(piece)) {
            if (heights[piece] == leftSide || heights[piece] == rightSide) {
                return piece;
            }
            if (found == NONE && heights[piece] <= room) {
                found = piece;
            }
        }
        return found;
    }

    /** The first piece of exactly this height that fits the gap. */
    int withHeight(int height, int gap) {
        int piece = byHeight.head(height);
        for (int seen = 0; piece != NONE && seen < LONGEST_SCAN; seen++, piece = byHeight.after(piece)) {
            if (widths[piece] <= gap) {
                return piece;
            }
        }
        return NONE;
    }

    /** This piece or one soon after it, if some other piece would fill the rest of the gap exactly. */
    int withPartner(int piece, int gap, int room) {
        if (gap > 3 * widths[piece]) {
            return piece;
        }
        int end = Math.min(widths.length, piece + 4 * LONGEST_SCAN);
        for (int other = piece; other < end; other += mayTurn ? 1 : 2) {
            if (!taken[other >> 1] && widths[other] < gap && heights[other] <= room) {
                int partner = byWidth.head(gap - widths[other]);
                if (partner != NONE && partner >> 1 != other >> 1 && heights[partner] <= room) {
                    return other;
                }
            }
        }
        return piece;
    }

    private int leastWidth(int rank, int room) {
        int first = heights[2 * rank] <= room ? widths[2 * rank] : NEVER_FITS;
        return mayTurn && heights[2 * rank + 1] <= room ? Math.min(first, widths[2 * rank + 1]) : first;
    }

    private void setLeastWidth(int rank, int width) {
        int node = firstLeaf + rank;
        narrowest[node] = width;
        for (node >>= 1; node > 0; node >>= 1) {
            int least = Math.min(narrowest[2 * node], narrowest[2 * node + 1]);
            if (narrowest[node] == least) {
                return;
            }
            narrowest[node] = least;
        }
    }
}
