package dev.kiln.pipeline.preview;

import dev.kiln.Internal;
import dev.kiln.diagnostic.AssetException;
import dev.kiln.diagnostic.Location;
import dev.kiln.io.Limit;
import dev.kiln.pose.Wrap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The frame rate, speed and range at which an animation is drawn.
 *
 * @param fps null for the source's own rate, or else 30
 * @param speed seconds of animation for each second of the result
 */
@Internal
public record FrameTiming(@Nullable Double fps, double speed, Wrap wrap) {
    /** With {@link #MOST_FPS}, the range in which every animated format can state a delay. */
    public static final double LEAST_FPS = 0.01;

    public static final int MOST_FPS = 1000;
    private static final double DEFAULT_FPS = 30;

    public FrameTiming withFps(double other) {
        return new FrameTiming(other, speed, wrap);
    }

    public double fpsFor(PoseSource poses) {
        if (fps != null) {
            return fps;
        }
        return poses.frameRate() > 0 ? Math.max(LEAST_FPS, Math.min(poses.frameRate() * speed, MOST_FPS)) : DEFAULT_FPS;
    }

    /** The time within the animation that each frame shows. Too many are an {@link AssetException}. */
    public double[] times(PoseSource poses, Location where) {
        double rate = fpsFor(poses) / speed;
        long forward = Math.max(1, Math.round(poses.duration() * rate));
        Limit.FRAMES.check(forward, where);
        int last = (int) forward - 1;
        // Ping-pong turns at the very end; a source of whole frames ends with its last frame.
        int turn = poses.frameRate() > 0 || poses.duration() == 0 ? last : last + 1;
        IntStream frames =
                switch (wrap) {
                    case FORWARD -> IntStream.rangeClosed(0, last);
                    case REVERSE -> IntStream.rangeClosed(0, last).map(frame -> last - frame);
                    case PINGPONG ->
                        IntStream.range(0, Math.max(1, 2 * turn)).map(frame -> turn - Math.abs(turn - frame));
                };
        return frames.mapToDouble(frame -> frame / rate).toArray();
    }
}
