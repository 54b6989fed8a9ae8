package dev.kiln.rig;

/** Straight-alpha sRGB, each channel from 0 to 1. */
public record Color(float red, float green, float blue, float alpha) {
    public static final Color WHITE = new Color(1, 1, 1, 1);

    /** From 0xRRGGBBAA. Each channel is its byte divided by {@code 255f}. */
    public static Color ofRgba(int rgba) {
        return new Color(
                (rgba >>> 24) / 255f, (rgba >> 16 & 255) / 255f, (rgba >> 8 & 255) / 255f, (rgba & 255) / 255f);
    }

    /** To the nearest 0xRRGGBBAA. */
    public int toRgba() {
        return toByte(red) << 24 | toByte(green) << 16 | toByte(blue) << 8 | toByte(alpha);
    }

    /** The nearest of 0 to 255 for one channel. */
    public static int toByte(float channel) {
        return Math.max(0, Math.min(255, Math.round(channel * 255)));
    }
}
