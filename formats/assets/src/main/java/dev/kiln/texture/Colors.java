package dev.kiln.texture;

/** Arithmetic on colours that are packed as 0xAABBGGRR. */
final class Colors {
    static final int OPAQUE = 0xff000000;

    private Colors() {}

    /** 0 is red, and 3 is alpha. */
    static int channel(int color, int channel) {
        return color >>> 8 * channel & 0xff;
    }

    static boolean isOpaque(int color) {
        return color >>> 24 == 255;
    }

    /** A visible premultiplied colour at full alpha. */
    static int madeOpaque(int color) {
        int alpha = color >>> 24;
        int opaque = OPAQUE;
        for (int channel = 0; channel < 3; channel++) {
            opaque |= Math.min(255, (255 * channel(color, channel) + alpha / 2) / alpha) << 8 * channel;
        }
        return opaque;
    }

    /** As {@link #distance}, between two premultiplied colours that are laid over white. */
    static int distanceOnWhite(int one, int other) {
        int alpha = (one >>> 24) - (other >>> 24);
        int sum = 0;
        for (int channel = 0; channel < 3; channel++) {
            int difference = channel(one, channel) - channel(other, channel) - alpha;
            sum += difference * difference;
        }
        return sum;
    }

    /** The sum of the channels' squared differences. */
    static int distance(int one, int other) {
        int red = (one & 0xff) - (other & 0xff);
        int green = (one >>> 8 & 0xff) - (other >>> 8 & 0xff);
        int blue = (one >>> 16 & 0xff) - (other >>> 16 & 0xff);
        int alpha = (one >>> 24) - (other >>> 24);
        return red * red + green * green + blue * blue + alpha * alpha;
    }

    /** The largest of the channels' differences. */
    static int step(int one, int other) {
        int most = 0;
        for (int shift = 0; one != other && shift < 32; shift += 8) {
            most = Math.max(most, Math.abs((one >>> shift & 0xff) - (other >>> shift & 0xff)));
        }
        return most;
    }

    /** A hash in the lowest {@code bits} bits. */
    static int hash(int color, int bits) {
        return color * 0x9e3779b1 >>> 32 - bits;
    }
}
