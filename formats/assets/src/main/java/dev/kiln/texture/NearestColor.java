package dev.kiln.texture;

import java.util.Arrays;

/**
 * Finds a colour's nearest palette entry, by Orchard's method: only entries within twice the distance of a guess can
 * beat it. An opaque colour gets an opaque entry, so that nothing shows through solid art.
 */
final class NearestColor {
    private final int[] palette;
    private final int solidAlpha;
    /** For each entry, all entries by rising distance: the squared distance above the lowest byte, the index in it. */
    private final int[][] neighbours;

    NearestColor(int[] palette) {
        this(palette, 255);
    }

    /** An opaque colour may have an entry whose alpha is at least {@code solidAlpha}. */
    NearestColor(int[] palette, int solidAlpha) {
        this.solidAlpha = solidAlpha;
        this.palette = palette;
        neighbours = new int[palette.length][palette.length];
        for (int entry = 0; entry < palette.length; entry++) {
            for (int other = 0; other < palette.length; other++) {
                neighbours[entry][other] = Colors.distance(palette[entry], palette[other]) << 8 | other;
            }
            Arrays.sort(neighbours[entry]);
        }
    }

    /** At most {@code count} entries that are nearest to one, itself included. */
    int[] around(int entry, int count) {
        return Arrays.stream(neighbours[entry])
                .limit(count)
                .map(it -> it & 0xff)
                .toArray();
    }

    /** Any entry will do for the guess, but a near one is quicker. */
    int find(int color, int guess) {
        boolean opaque = Colors.isOpaque(color);
        int best = guess;
        int least = opaque && palette[guess] >>> 24 < solidAlpha
                ? Integer.MAX_VALUE / 4
                : Colors.distance(color, palette[guess]);
        int reach = 4 * least;
        for (int neighbour : neighbours[guess]) {
            if (neighbour >>> 8 > reach) {
                break;
            }
            int entry = neighbour & 0xff;
            int distance = Colors.distance(color, palette[entry]);
            if (distance < least && (!opaque || palette[entry] >>> 24 >= solidAlpha)) {
                least = distance;
                best = entry;
            }
        }
        return best;
    }
}
