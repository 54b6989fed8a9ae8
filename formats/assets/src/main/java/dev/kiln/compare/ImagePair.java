package dev.kiln.compare;

import dev.kiln.rig.AttachmentRef;
import dev.kiln.rig.Floats;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An image of a source and the baked one that stands for it, with the tints in which the two differ most. */
final class ImagePair {
    /** Red, green and blue of the light and of the dark colour, and alpha. */
    static final int CHANNELS = 7;

    static final int ALPHA = 3;

    /** One frame of one attachment. */
    record Shown(AttachmentRef ref, int frame) {}

    /** As {@link dev.kiln.pose.Pose#tint} gives them. */
    record Tints(Floats expected, Floats actual) {}

    final Shown expected;
    final Shown actual;

    /** For each channel, its greatest gap in each direction. A fade has hundreds of tints, and these bound the rest. */
    private final double[] gaps = new double[2 * CHANNELS];

    private final @Nullable Tints[] extremes = new Tints[2 * CHANNELS];

    ImagePair(Shown expected, Shown actual) {
        this.expected = expected;
        this.actual = actual;
        Arrays.fill(gaps, Double.NEGATIVE_INFINITY);
    }

    void add(float[] wanted, float[] got) {
        for (int extreme = 0; extreme < gaps.length; extreme++) {
            int channel = extreme / 2;
            double gap = onScreen(wanted, channel) - onScreen(got, channel);
            // Of equal gaps the most opaque moment is kept, since it shows the most of a wrong image.
            double rank = (extreme % 2 == 0 ? gap : -gap) + 0.01 * wanted[ALPHA];
            if (rank > gaps[extreme]) {
                gaps[extreme] = rank;
                extremes[extreme] = new Tints(Floats.of(wanted.clone()), Floats.of(got.clone()));
            }
        }
    }

    private static double onScreen(float[] tint, int channel) {
        return channel == ALPHA ? tint[ALPHA] : tint[channel] * tint[ALPHA];
    }

    List<Tints> tints() {
        return Arrays.stream(extremes).filter(Objects::nonNull).distinct().toList();
    }
}
