package dev.kiln.diff;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the fewest parts whose moves explain a new order. */
final class Reordering {
    private Reordering() {}

    /** Those of both lists that are outside a longest run that keeps its order. */
    static Set<PartName> moved(List<PartName> before, List<PartName> after) {
        int[] oldPlaces = RigNames.indexesIn(after, before);
        // For each length, the run that ends on the lowest old place; and for each part, the one before it in its run.
        int[] ends = new int[after.size()];
        int[] previous = new int[after.size()];
        int longest = 0;
        Set<PartName> moved = new HashSet<>();
        for (int at = 0; at < after.size(); at++) {
            if (oldPlaces[at] >= 0) {
                moved.add(after.get(at));
                int length = longest;
                while (length > 0 && oldPlaces[ends[length - 1]] > oldPlaces[at]) {
                    length--;
                }
                previous[at] = length == 0 ? -1 : ends[length - 1];
                ends[length] = at;
                longest = Math.max(longest, length + 1);
            }
        }
        for (int at = longest == 0 ? -1 : ends[longest - 1]; at >= 0; at = previous[at]) {
            moved.remove(after.get(at));
        }
        return moved;
    }
}
