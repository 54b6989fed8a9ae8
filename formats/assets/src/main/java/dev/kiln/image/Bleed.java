package dev.kiln.image;

import dev.kiln.Internal;
import java.util.Arrays;

/**
 * Gives every clear pixel of a straight-alpha picture the colour of the nearest visible one, so that filtering and
 * mipmaps draw no dark fringe. Two sweeps carry distances across the picture: down and right, then up and left.
 */
@Internal
public final class Bleed {
    /** Steps in the ratio 2 : 3 come close to true distance. */
    private static final int STRAIGHT_STEP = 2;

    private static final int DIAGONAL_STEP = 3;
    private static final char FAR = Character.MAX_VALUE;

    private final byte[] rgba;
    private final int width;
    private final int height;

    /** To the nearest visible pixel, with a frame of one {@link #FAR} cell around the picture to spare edge tests. */
    private final char[] distances;

    private Bleed(Pixels pixels) {
        rgba = pixels.rgba();
        width = pixels.width();
        height = pixels.height();
        distances = new char[(width + 2) * (height + 2)];
        Arrays.fill(distances, FAR);
    }

    /** Changes the picture in place. A premultiplied one is left alone, since its clear pixels must stay black. */
    public static void spread(Pixels pixels) {
        if (pixels.alpha() == AlphaMode.STRAIGHT) {
            Bleed bleed = new Bleed(pixels);
            for (int y = 0; y < bleed.height; y++) {
                bleed.sweepRow(0, y, 1);
            }
            for (int y = bleed.height - 1; y >= 0; y--) {
                bleed.sweepRow(bleed.width - 1, y, -1);
            }
        }
    }

    /** Each clear pixel looks at the four neighbours that the sweep has already passed. */
    private void sweepRow(int firstX, int y, int direction) {
        int pixel = y * width + firstX;
        int cell = (y + 1) * (width + 2) + firstX + 1;
        int rowBack = direction * (width + 2);
        for (int left = width; left > 0; left--, pixel += direction, cell += direction) {
            if (rgba[4 * pixel + 3] != 0) {
                distances[cell] = 0;
                continue;
            }
            int nearest = distances[cell];
            int donor = pixel;
            if (distances[cell - direction] + STRAIGHT_STEP < nearest) {
                nearest = distances[cell - direction] + STRAIGHT_STEP;
                donor = pixel - direction;
            }
            for (int side = -1; side <= 1; side++) {
                int distance = distances[cell - rowBack + side] + (side == 0 ? STRAIGHT_STEP : DIAGONAL_STEP);
                if (distance < nearest) {
                    nearest = distance;
                    donor = pixel - direction * width + side;
                }
            }
            distances[cell] = (char) nearest;
            rgba[4 * pixel] = rgba[4 * donor];
            rgba[4 * pixel + 1] = rgba[4 * donor + 1];
            rgba[4 * pixel + 2] = rgba[4 * donor + 2];
        }
    }
}
