package dev.kiln.renderer.movie;

import java.util.Arrays;

/**
 * A canonical prefix code as deflate defines it.
 *
 * @param lengths in bits for each symbol; 0 for one that never occurs
 * @param bits each symbol's code, reversed, since deflate writes a code's highest bit first into the lowest place
 */
record HuffmanCode(int[] lengths, int[] bits) {
    static final int LONGEST = 15;

    /** At least two symbols must occur. If the best code is too long, the counts are evened out until it is not. */
    static HuffmanCode forCounts(int[] counts) {
        for (int halvings = 0; ; halvings++) {
            int[] lengths = depths(counts, halvings);
            if (Arrays.stream(lengths).allMatch(length -> length <= LONGEST)) {
                return ofLengths(lengths);
            }
        }
    }

    static HuffmanCode ofLengths(int[] lengths) {
        int[] next = new int[LONGEST + 2];
        for (int length : lengths) {
            next[length + 1] += length > 0 ? 2 : 0;
        }
        for (int length = 2; length <= LONGEST; length++) {
            next[length] += 2 * next[length - 1];
        }
        int[] bits = new int[lengths.length];
        for (int symbol = 0; symbol < lengths.length; symbol++) {
            if (lengths[symbol] > 0) {
                bits[symbol] = Integer.reverse(next[lengths[symbol]]++) >>> Integer.SIZE - lengths[symbol];
            }
        }
        return new HuffmanCode(lengths, bits);
    }

    /**
     * Joins the two lightest nodes until one is left. An entry is a node's weight above its number. Joined nodes arise
     * in order of weight, so they need no sorting.
     */
    private static int[] depths(int[] counts, int halvings) {
        long[] entries = new long[2 * counts.length];
        int leaves = 0;
        for (int symbol = 0; symbol < counts.length; symbol++) {
            if (counts[symbol] > 0) {
                entries[leaves++] = (long) Math.max(1, counts[symbol] >> halvings) << Short.SIZE | symbol;
            }
        }
        Arrays.sort(entries, 0, leaves);
        int[] parents = new int[2 * counts.length];
        int nodes = counts.length;
        for (int leaf = 0, joined = leaves, end = leaves; end < 2 * leaves - 1; end++, nodes++) {
            long weight = 0;
            for (int child = 0; child < 2; child++) {
                boolean takeLeaf = leaf < leaves && (joined == end || entries[leaf] < entries[joined]);
                long lightest = entries[takeLeaf ? leaf++ : joined++];
                parents[(short) lightest] = nodes;
                weight += lightest >> Short.SIZE;
            }
            entries[end] = weight << Short.SIZE | nodes;
        }
        int[] depths = new int[nodes];
        for (int node = nodes - 2; node >= 0; node--) {
            depths[node] = parents[node] == 0 ? 0 : depths[parents[node]] + 1;
        }
        return Arrays.copyOf(depths, counts.length);
    }
}
