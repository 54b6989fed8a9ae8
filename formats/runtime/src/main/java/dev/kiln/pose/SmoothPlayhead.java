package dev.kiln.pose;

import dev.kiln.rig.Animation;
import dev.kiln.rig.Floats;

/** Runs through continuous time. */
final class SmoothPlayhead extends Playhead {
    private final float duration;
    private double position;

    SmoothPlayhead(Animation animation, Wrap wrap, boolean loops, Track.KeyListener listener) {
        super(wrap, loops, listener);
        duration = animation.duration();
    }

    @Override
    void begin(float startSeconds) {
        position = backwards && startSeconds == 0 ? duration : Math.min(startSeconds, duration);
        listener.reached(keyTime(), keyTime(), backwards);
    }

    @Override
    void advance(double seconds) {
        double left = seconds;
        if (duration > 0 && left > MOST_PASSES * (double) duration) {
            left = MOST_PASSES * (double) duration + left % (2.0 * duration);
        }
        while (!finished && left >= secondsLeft()) {
            left -= secondsLeft();
            moveTo(backwards ? 0 : duration);
            listener.completed();
            finished = !loops || duration == 0;
            if (!finished && wrap == Wrap.PINGPONG) {
                backwards = !backwards;
            } else if (!finished) {
                begin(0);
            }
        }
        if (!finished) {
            moveTo(backwards ? position - left : position + left);
        }
    }

    private void moveTo(double next) {
        float from = keyTime();
        position = next;
        if (backwards) {
            listener.reached(keyTime(), Math.nextDown(from), true);
        } else {
            listener.reached(Math.nextUp(from), keyTime(), false);
        }
    }

    @Override
    float keyTime() {
        return Floats.round(position);
    }

    @Override
    double secondsLeft() {
        return backwards ? position : duration - position;
    }
}
