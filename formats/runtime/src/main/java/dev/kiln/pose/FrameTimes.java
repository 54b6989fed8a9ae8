package dev.kiln.pose;

import dev.kiln.Internal;
import dev.kiln.rig.Animation;
import dev.kiln.rig.JumpTimes;
import dev.kiln.rig.Timeline;
import java.util.Arrays;
import java.util.List;

/**
 * When to pose a continuous animation to show its frames. Editors round key times, so a key that was put on frame 2 of
 * 30 may stand at 0.0667 s. Posed at exactly 2/30 s, a jump there would come a frame late, and an image that was keyed
 * for that one frame would never show.
 */
@Internal
public final class FrameTimes {
    /** In seconds: what rounding to four decimals can add, and some more. */
    private static final double ROUNDING = 6e-5;

    private FrameTimes() {}

    /** Each frame's own time, or that of a jump which lies no more than a rounding after it. */
    public static double[] of(Animation animation, double rate, int count) {
        double[] times = new double[count];
        Arrays.setAll(times, frame -> frame / rate);
        for (Timeline timeline : animation.isFrameBased() ? List.<Timeline>of() : animation.timelines()) {
            for (int key = 0; key < timeline.keys().size(); key++) {
                double seconds = timeline.keys().get(key).seconds();
                long frame = Math.round(seconds * rate);
                if (frame < count && seconds - frame / rate <= ROUNDING && JumpTimes.at(timeline, key)) {
                    times[(int) frame] = Math.max(times[(int) frame], seconds);
                }
            }
        }
        return times;
    }
}
