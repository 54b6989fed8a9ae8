package dev.kiln.bake;

import dev.kiln.Internal;
import dev.kiln.pose.Pose;
import dev.kiln.rig.Color;

/**
 * What a slot does to the colours of its image, in 8 bits a channel.
 *
 * @param light what white becomes, and the opacity, as 0xRRGGBBAA
 * @param dark what black becomes, likewise; its alpha is unused
 */
@Internal
public record SlotTint(int light, int dark) {
    public static final SlotTint NONE = new SlotTint(0xffffffff, 0);

    /** How many numbers {@link Pose#tint} writes. */
    public static final int CHANNELS = 7;

    /** Which of them is the opacity. */
    public static final int ALPHA = 3;

    /** From the numbers of {@link Pose#tint}. */
    public static SlotTint of(float[] channels) {
        return new SlotTint(
                new Color(channels[0], channels[1], channels[2], channels[3]).toRgba(),
                new Color(channels[4], channels[5], channels[6], 0).toRgba());
    }

    /** The same colours with an opacity from 0 to 255. */
    public SlotTint withAlpha(int alpha) {
        return new SlotTint((light & ~0xff) | alpha, dark);
    }

    /** The most, from 0 to 1, by which a channel on screen can differ between the two. */
    public double distanceTo(SlotTint other) {
        int alpha = light & 0xff;
        int otherAlpha = other.light & 0xff;
        int most = 255 * Math.abs(alpha - otherAlpha);
        for (int shift = 8; shift < 32; shift += 8) {
            most = Math.max(most, Math.abs(alpha * channel(light, shift) - otherAlpha * channel(other.light, shift)));
            most = Math.max(most, Math.abs(alpha * channel(dark, shift) - otherAlpha * channel(other.dark, shift)));
        }
        return most / (255.0 * 255);
    }

    /** Tints a straight-alpha texel. */
    int apply(int texel) {
        int tinted = mix(0, light & 0xff, texel & 0xff);
        for (int shift = 8; shift < 32; shift += 8) {
            tinted |= mix(channel(dark, shift), channel(light, shift), channel(texel, shift)) << shift;
        }
        return tinted;
    }

    /** Flax's multiply mode ignores alpha, so a texel for it must fade to white instead. */
    static int asMultiplier(int texel) {
        int alpha = texel & 0xff;
        int multiplier = alpha == 0 ? 0 : 0xff;
        for (int shift = 8; shift < 32; shift += 8) {
            multiplier |= mix(255, channel(texel, shift), alpha) << shift;
        }
        return multiplier;
    }

    private static int channel(int color, int shift) {
        return color >>> shift & 0xff;
    }

    private static int mix(int from, int to, int amount) {
        return (from * (255 - amount) + to * amount + 127) / 255;
    }
}
