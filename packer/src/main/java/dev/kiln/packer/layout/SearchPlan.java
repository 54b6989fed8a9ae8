package dev.kiln.packer.layout;

import java.util.Arrays;
import java.util.SplittableRandom;

/** What a search varies: the {@link UnplacedBoxes#refill order} of the rectangles, the fits preferred, and the bins. */
@SuppressWarnings("ArrayRecordComponent") // The search changes the arrays in place.
record SearchPlan(int[] order, int preferences, int[] binWidths, int[] binHeights) {

    /** With every bin of one size. */
    static SearchPlan of(int[] order, int preferences, int bins, Box bin) {
        int[] widths = new int[bins];
        int[] heights = new int[bins];
        Arrays.fill(widths, bin.width());
        Arrays.fill(heights, bin.height());
        return new SearchPlan(order.clone(), preferences, widths, heights);
    }

    SearchPlan copy() {
        return new SearchPlan(order.clone(), preferences, binWidths.clone(), binHeights.clone());
    }

    /** Exchanges two rectangles, moves one, or turns one. Neighbours in the order are alike, so near is likelier. */
    void mutateOrder(SplittableRandom random, boolean mayTurn) {
        int from = random.nextInt(order.length);
        int reach = random.nextBoolean() ? order.length : 1 + order.length / 16;
        int to = random.nextInt(Math.max(0, from - reach), Math.min(order.length, from + reach + 1));
        int moved = order[from];
        switch (random.nextInt(mayTurn ? 4 : 3)) {
            case 0, 1 -> {
                order[from] = order[to];
                order[to] = moved;
            }
            case 2 -> {
                if (from < to) {
                    System.arraycopy(order, from + 1, order, from, to - from);
                } else {
                    System.arraycopy(order, to, order, to + 1, from - to);
                }
                order[to] = moved;
            }
            default -> order[from] = moved ^ 1;
        }
    }
}
