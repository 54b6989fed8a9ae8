package dev.kiln.bake;

import dev.kiln.Internal;
import java.util.Arrays;
import java.util.BitSet;

/** Finds the most items that are in order already, so that a new draw order moves or copies the fewest. */
@Internal
public final class RisingRun {
    private RisingRun() {}

    /** The positions of a longest strictly rising subsequence, by patience sorting. */
    public static BitSet longest(int[] values) {
        int[] tailValues = new int[values.length];
        int[] tailPositions = new int[values.length];
        int[] previous = new int[values.length];
        int length = 0;
        for (int position = 0; position < values.length; position++) {
            int found = Arrays.binarySearch(tailValues, 0, length, values[position]);
            int pile = found < 0 ? -1 - found : found;
            tailValues[pile] = values[position];
            tailPositions[pile] = position;
            previous[position] = pile == 0 ? -1 : tailPositions[pile - 1];
            length = Math.max(length, pile + 1);
        }
        BitSet positions = new BitSet();
        for (int at = length == 0 ? -1 : tailPositions[length - 1]; at >= 0; at = previous[at]) {
            positions.set(at);
        }
        return positions;
    }
}
