package dev.kiln.packer.layout;

import java.util.Arrays;
import java.util.SplittableRandom;

/** What a search varies: the order in which rectangles are offered, the fits preferred, and the size of each bin. */
final class SearchPlan {
    /** See {@link UnplacedBoxes#refill}. */
    final int[] order;

    final int[] binWidths;
    final int[] binHeights;
    final int preferences;

    SearchPlan(int[] order, int preferences, int bins, Box bin) {
        this.order = order.clone();
        this.preferences = preferences;
        binWidths = new int[bins];
        binHeights = new int[bins];
        Arrays.fill(binWidths, bin.width());
        Arrays.fill(binHeights, bin.height());
    }

    SearchPlan copy() {
        SearchPlan copy = new SearchPlan(order, preferences, binWidths.length, new Box(0, 0));
        System.arraycopy(binWidths, 0, copy.binWidths, 0, binWidths.length);
        System.arraycopy(binHeights, 0, copy.binHeights, 0, binHeights.length);
        return copy;
    }

    /** Exchanges two rectangles, moves one, or turns one. Neighbours in the order are alike, so near is likelier. */
    void disturbOrder(SplittableRandom random, boolean mayTurn) {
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
