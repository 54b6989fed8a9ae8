package dev.kiln.renderer.software;

import dev.kiln.renderer.scene.DrawTint;
import dev.kiln.renderer.scene.Scene;
import dev.kiln.rig.Blend;

/** Paints horizontal spans of one run: looks texels up, tints them, and blends them. */
final class SpanPainter {
    /** Texture coordinates are stepped in fixed point with this many bits of fraction. */
    private static final int FRACTION_BITS = 32;

    private static final double ONE_TEXEL = 1L << FRACTION_BITS;
    private static final float PER_BYTE = 1f / 255;

    private final int[] texels;
    private final int width;
    private final int height;
    private final boolean nearest;
    private final Blend blend;
    private final DrawTint tint;
    private final int[] samples;
    private final int[] span;

    /** {@code span} is scratch space as long as a row of {@code samples}. */
    SpanPainter(Scene.Run run, int[] samples, int[] span) {
        this.texels = run.texture().texels();
        this.width = run.texture().width();
        this.height = run.texture().height();
        this.nearest = run.nearest();
        this.blend = run.blend();
        this.tint = run.tint();
        this.samples = samples;
        this.span = span;
    }

    /** Paints {@code length} samples from {@code start}; the first shows (u, v), and each is a step further. */
    void paint(int start, int length, double u, double v, double stepU, double stepV) {
        if (nearest) {
            lookUpNearest(length, fixed(u), fixed(v), fixed(stepU), fixed(stepV));
        } else {
            lookUpBilinear(length, fixed(u - 0.5), fixed(v - 0.5), fixed(stepU), fixed(stepV));
        }
        if (blend == Blend.NORMAL && tint.isPlain()) {
            cover(start, length);
        } else {
            for (int i = 0; i < length; i++) {
                if (span[i] != 0) {
                    samples[start + i] = blended(span[i], samples[start + i]);
                }
            }
        }
    }

    private static long fixed(double texels) {
        return (long) (texels * ONE_TEXEL);
    }

    private void lookUpNearest(int length, long u, long v, long stepU, long stepV) {
        for (int i = 0; i < length; i++) {
            span[i] = clamped((int) (u + i * stepU >> FRACTION_BITS), (int) (v + i * stepV >> FRACTION_BITS));
        }
    }

    private void lookUpBilinear(int length, long startU, long startV, long stepU, long stepV) {
        // Half of a weight's step, so that the weights below are rounded and not cut.
        long u = startU + (1L << FRACTION_BITS - 9);
        long v = startV + (1L << FRACTION_BITS - 9);
        for (int i = 0; i < length; i++, u += stepU, v += stepV) {
            int x = (int) (u >> FRACTION_BITS);
            int y = (int) (v >> FRACTION_BITS);
            int across = (int) u >>> 24;
            int down = (int) v >>> 24;
            if (x >= 0 && y >= 0 && x < width - 1 && y < height - 1) {
                int at = y * width + x;
                span[i] = filter(texels[at], texels[at + 1], texels[at + width], texels[at + width + 1], across, down);
            } else {
                span[i] = filter(
                        clamped(x, y), clamped(x + 1, y), clamped(x, y + 1), clamped(x + 1, y + 1), across, down);
            }
        }
    }

    private int clamped(int x, int y) {
        return texels[Math.max(0, Math.min(y, height - 1)) * width + Math.max(0, Math.min(x, width - 1))];
    }

    private static int filter(int topLeft, int topRight, int bottomLeft, int bottomRight, int across, int down) {
        if (((topLeft ^ topRight) | (topLeft ^ bottomLeft) | (topLeft ^ bottomRight)) == 0) {
            return topLeft;
        }
        long top = PackedChannels.mix(PackedChannels.spread(topLeft), PackedChannels.spread(topRight), across);
        long bottom = PackedChannels.mix(PackedChannels.spread(bottomLeft), PackedChannels.spread(bottomRight), across);
        return PackedChannels.pack(PackedChannels.mix(top, bottom, down));
    }

    /** The common case: untinted, and blended normally. */
    private void cover(int start, int length) {
        for (int i = 0; i < length; i++) {
            int texel = span[i];
            int showing = 255 - (texel >>> 24);
            if (showing == 0) {
                samples[start + i] = texel;
            } else if (texel != 0) {
                long behind = PackedChannels.scale(PackedChannels.spread(samples[start + i]), showing);
                samples[start + i] = PackedChannels.pack(PackedChannels.add(PackedChannels.spread(texel), behind));
            }
        }
    }

    private int blended(int texel, int sample) {
        int texelAlpha = texel >>> 24;
        float alpha = texelAlpha * tint.alpha() * PER_BYTE;
        int alphaBehind = sample >>> 24;
        float red = tinted(texel & 0xff, texelAlpha, tint.red(), tint.darkRed());
        float green = tinted(texel >>> 8 & 0xff, texelAlpha, tint.green(), tint.darkGreen());
        float blue = tinted(texel >>> 16 & 0xff, texelAlpha, tint.blue(), tint.darkBlue());
        boolean isLight = blend == Blend.ADDITIVE || blend == Blend.SCREEN;
        return blended(red, alpha, sample & 0xff, alphaBehind)
                | blended(green, alpha, sample >>> 8 & 0xff, alphaBehind) << 8
                | blended(blue, alpha, sample >>> 16 & 0xff, alphaBehind) << 16
                | (isLight ? alphaBehind : rounded(255 * alpha + alphaBehind * (1 - alpha))) << 24;
    }

    private float tinted(int channel, int texelAlpha, float light, float dark) {
        float value = tint.alpha() * (channel * light + (texelAlpha - channel) * dark);
        return value < 0 ? 0 : value;
    }

    /** One channel. {@code alpha} runs to 1, and the rest to 255. */
    private int blended(float source, float alpha, int behind, int alphaBehind) {
        if (blend == Blend.NORMAL) {
            return rounded(source + behind * (1 - alpha));
        }
        if (blend == Blend.ADDITIVE) {
            return rounded(source + behind);
        }
        if (blend == Blend.SCREEN) {
            return rounded(source + behind * (1 - source * PER_BYTE));
        }
        return rounded(source * (1 - alphaBehind * PER_BYTE) + behind * Math.min(1, source * PER_BYTE + 1 - alpha));
    }

    private static int rounded(float value) {
        return Math.min(255, (int) (value + 0.5f));
    }
}
