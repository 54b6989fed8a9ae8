package dev.kiln.texture;

import java.util.Arrays;

/**
 * Gives each visible pixel a palette entry. Gradients are dithered where their steps would show, with an ordered
 * pattern, which compresses far better than diffused error. Elsewhere a pixel repeats a neighbour's entry if that is
 * nearly as good as the nearest, which lengthens the compressor's matches.
 */
final class PaletteMapper {
    /** In levels. A step between two bands that is no higher cannot be seen. */
    private static final int UNSEEN_STEP = 3;

    private static final int MIX_CANDIDATES = 32;
    private static final int[] BAYER = {0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    private static final int CACHE_BITS = 15;
    private static final int SIMILAR_COLORS = 0xfcfcfcfc;

    private final int[] palette;
    private final NearestColor nearest;
    /** By the hash of similar colours, the entry that was found last. */
    private final byte[] guesses = new byte[1 << CACHE_BITS];

    /** By the hash of a colour: the colour, and what {@link #mixFor} gave. */
    private final int[] mixedColors = new int[1 << CACHE_BITS];

    private final int[] mixes = new int[1 << CACHE_BITS];

    /** The palette is premultiplied, and its entry 0 is clear. */
    PaletteMapper(int[] palette) {
        this.palette = palette;
        nearest = new NearestColor(palette);
    }

    /** {@code slack} is the squared error that a pixel may gain by repeating a neighbour. */
    byte[] map(int[] colors, int width, Gradients gradients, int slack) {
        byte[] indices = new byte[colors.length];
        for (int y = 0, at = 0; at < colors.length; y++) {
            for (int x = 0; x < width; x++, at++) {
                int color = colors[at];
                if (color == 0) {
                    continue;
                }
                int entry;
                if (gradients.contains(x, y)) {
                    entry = dithered(color, BAYER[(y & 3) * 4 + (x & 3)]);
                } else {
                    int left = x > 0 ? indices[at - 1] & 0xff : 0;
                    int above = y > 0 ? indices[at - width] & 0xff : 0;
                    entry = repeatedOrNearest(color, left, above, slack);
                }
                indices[at] = (byte) entry;
            }
        }
        return indices;
    }

    /** The squared distance to the nearest entry. */
    int errorOf(int color) {
        return cost(color, nearestTo(color));
    }

    private int repeatedOrNearest(int color, int left, int above, int slack) {
        int entry = nearestTo(color);
        int least = cost(color, entry);
        if (least == 0) {
            return entry;
        }
        int neighbour = cost(color, left) <= cost(color, above) ? left : above;
        return cost(color, neighbour) - slack < least ? neighbour : entry;
    }

    private int cost(int color, int entry) {
        return isAllowed(color, entry) ? Colors.distance(color, palette[entry]) : Integer.MAX_VALUE;
    }

    private boolean isAllowed(int color, int entry) {
        return !Colors.isOpaque(color) || Colors.isOpaque(palette[entry]);
    }

    /** An entry that is near on black alone would draw a ring in a glow on a light ground. */
    private static int seenDistance(int one, int other) {
        return Colors.distance(one, other) + Colors.distanceOnWhite(one, other);
    }

    private int nearestTo(int color) {
        int slot = Colors.hash(color & SIMILAR_COLORS, CACHE_BITS);
        int entry = nearest.find(color, guesses[slot] & 0xff);
        guesses[slot] = (byte) entry;
        return entry;
    }

    private int dithered(int color, int threshold) {
        int slot = Colors.hash(color, CACHE_BITS);
        if (mixedColors[slot] != color) {
            mixedColors[slot] = color;
            mixes[slot] = mixFor(color);
        }
        int mix = mixes[slot];
        return (threshold < mix >>> 16 ? mix >>> 8 : mix) & 0xff;
    }

    /**
     * Two entries whose mixture comes nearest to a colour: the first in the lowest byte, the second in the next, and
     * above those the second's share in sixteenths. Shares are no finer than it takes to hide the step.
     */
    private int mixFor(int color) {
        int closest = nearestTo(color);
        if (Colors.step(color, palette[closest]) <= UNSEEN_STEP / 2) {
            return closest;
        }
        int[] candidates = Arrays.stream(nearest.around(closest, MIX_CANDIDATES))
                .filter(entry -> isAllowed(color, entry))
                .toArray();
        int first = closest;
        for (int entry : candidates) {
            first = seenDistance(color, palette[entry]) < seenDistance(color, palette[first]) ? entry : first;
        }
        int error = seenDistance(color, palette[first]);
        int best = first;
        double least = error;
        for (int second : candidates) {
            int span = seenDistance(palette[first], palette[second]);
            // The colour's offset from the first entry, times the second's.
            double along = (error + span - seenDistance(color, palette[second])) / 2.0;
            int step = along > 0 ? Colors.step(palette[first], palette[second]) : 0;
            if (step > UNSEEN_STEP) {
                int parts = step <= 2 * UNSEEN_STEP ? 2 : step <= 4 * UNSEEN_STEP ? 4 : 16;
                double share = (double) Math.round(parts * along / span) / parts;
                // What is left once the eye has averaged the pattern, and a part of the pattern's own noise.
                double seen = error - 2 * share * along + share * share * span + share * (1 - share) * span / 8;
                if (seen < least) {
                    least = seen;
                    // The same order from either side, or the pattern would flip halfway between the two.
                    int sixteenths = (int) (16 * share);
                    best = first < second
                            ? sixteenths << 16 | second << 8 | first
                            : 16 - sixteenths << 16 | first << 8 | second;
                }
            }
        }
        return best;
    }
}
