package dev.kiln.packer.layout;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The rectangles of one search with their padding added, and the orders that a search starts from. */
final class PaddedBoxes {
    private static final int INDEX_BITS = 24;

    final int[] widths;
    final int[] heights;
    final boolean[] turnable;
    final boolean mayTurn;
    /** One for each box, or none. */
    final List<Outline> outlines = new ArrayList<>();

    private final int[][] orders;

    PaddedBoxes(List<Box> boxes, PageConstraints limits) {
        widths = new int[boxes.size()];
        heights = new int[boxes.size()];
        turnable = new boolean[boxes.size()];
        for (int i = 0; i < widths.length; i++) {
            turnable[i] = limits.mayTurn() && !boxes.get(i).upright();
            widths[i] = boxes.get(i).width() + limits.padding();
            heights[i] = boxes.get(i).height() + limits.padding();
            Outline outline = boxes.get(i).outline();
            if (outline != null) {
                outlines.add(outline);
            }
        }
        mayTurn = limits.mayTurn();
        orders = new int[mayTurn ? 8 : 4][0];
    }

    /** One of the starting orders with some of the preferences, and every bin of the given size. */
    SearchPlan freshPlan(SplittableRandom random, int bins, Box bin) {
        return SearchPlan.of(
                order(random.nextInt(orders.length)), random.nextInt(BinFiller.ALL_PREFERENCES + 1), bins, bin);
    }

    /** Largest first, by one of four measures. With turning, each comes with all lying down and with all standing. */
    int[] order(int kind) {
        if (orders[kind].length == 0) {
            long[] keys = new long[widths.length];
            for (int i = 0; i < keys.length; i++) {
                boolean turned = turnable[i] && (kind < 4 ? widths[i] < heights[i] : widths[i] > heights[i]);
                long size = turned ? size(kind % 4, heights[i], widths[i]) : size(kind % 4, widths[i], heights[i]);
                keys[i] = -size << (INDEX_BITS + 1) | 2L * i | (turned ? 1 : 0);
            }
            Arrays.sort(keys);
            orders[kind] = new int[keys.length];
            for (int rank = 0; rank < keys.length; rank++) {
                orders[kind][rank] = (int) (keys[rank] & ((2 << INDEX_BITS) - 1));
            }
        }
        return orders[kind];
    }

    private static long size(int measure, long width, long height) {
        return switch (measure) {
            case 0 -> width * height;
            case 1 -> width << 17 | height;
            case 2 -> height << 17 | width;
            default -> (width + height) << 17 | width;
        };
    }

    /** The narrowest bin of this height that takes any one rectangle. */
    int leastBinWidth(int binHeight) {
        int least = 1;
        for (int i = 0; i < widths.length; i++) {
            int upright = heights[i] <= binHeight ? widths[i] : Integer.MAX_VALUE;
            least = Math.max(least, turnable[i] && widths[i] <= binHeight ? Math.min(upright, heights[i]) : upright);
        }
        return least;
    }
}
